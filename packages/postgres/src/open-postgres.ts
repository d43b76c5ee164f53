import { checkOptions, DeepError, type Lock } from "@deep/core";
import type { ConnectWorker } from "@deep/core/kit";
import type { BaseCheckpointSaver, BaseStore } from "@langchain/langgraph-checkpoint";
import pg from "pg";
import { z } from "zod";
import { PostgresCheckpointer } from "./checkpointer.js";
import { Database } from "./database.js";
import { LARGE_VALUES } from "./large-values.js";
import { PostgresLock } from "./lock.js";
import { POOLER_ADVICE, refuseForeignLocks, refuseSharedConnections } from "./pooler.js";
import type { PruneOptions } from "./prune.js";
import { setUp } from "./schema.js";
import { PostgresStore } from "./store.js";
import { workerConnector } from "./worker-database.js";

export type PostgresOptions = (
  | {
      /** A `postgresql://` URL. Opens a pool of 10 connections. */
      connectionString: string;
      pool?: never;
    }
  | {
      /** Your own pool, of two connections or more. `close` leaves it open. */
      pool: pg.Pool;
      connectionString?: never;
    }
) & {
  /** Where the tables are. It is made if it is missing. Default "public". */
  schema?: string;
  /** Set this behind a pooler that shares connections between transactions, as PgBouncer can. Default `false`. */
  transactionPooling?: boolean;
  /**
   * A `postgresql://` URL of the same database that goes past the pooler. A worker's locks are then held there. Without
   * it each busy worker keeps one of the pooler's connections, and when they have them all, every run stalls.
   */
  lockConnectionString?: string;
  /**
   * `"once"` stores each string over 64 KB once for a thread, in format 2. `"inline"` writes format 1, which release 0.1
   * and LangGraph's own saver read. The default is `"once"`, unless the role can neither make nor use the table for it.
   */
  largeValues?: "once" | "inline";
};

export interface PostgresStorage {
  checkpointer: BaseCheckpointSaver & {
    readonly lock: Lock;
    /** Whether a string over 64 KB is stored once for a thread, however many checkpoints hold it. */
    readonly storesLargeValuesOnce: boolean;
    /** Deletes a thread's older checkpoints, and resolves to how many. Waits for a run on the thread to end. */
    prune(threadId: string, options?: PruneOptions): Promise<number>;
  };
  store: BaseStore & { readonly lock: Lock };
  lock: Lock;
  /** For `@deep/runs`, which keeps its tables in the same schema, and its queue in one beside it. */
  connectWorker: ConnectWorker;
  /** Stops the runs that still hold a lock, and closes the pool unless it is yours. May be called twice. */
  close: () => Promise<void>;
}

const POOL_DEFAULTS: pg.PoolConfig = {
  max: 10,
  connectionTimeoutMillis: 30_000,
  query_timeout: 120_000,
  keepAlive: true,
  allowExitOnIdle: true,
};
const MAX_NAME_BYTES = 63;

// The driver would take other text for a database's name on a host called "base", and repeat it in its errors.
const urlSchema = z.string().regex(/^(postgres(ql)?:\/\/|socket:|\/)/, "Expected a postgresql:// URL");

const optionsSchema = z
  .strictObject({
    connectionString: urlSchema.optional(),
    lockConnectionString: urlSchema.optional(),
    pool: z
      .custom<pg.Pool>((pool) => Object(pool).options?.max >= 2, "Expected a pg.Pool of two connections or more")
      .optional(),
    schema: z
      .string()
      .refine(
        (name) => /^[^\0]+$/.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES,
        `Expected a name of 1 to ${MAX_NAME_BYTES} bytes, with no NUL`,
      )
      .optional(),
    transactionPooling: z.boolean().optional(),
    largeValues: z.enum(["once", "inline"]).optional(),
  })
  .refine(({ connectionString, pool }) => !connectionString !== !pool, "Give either connectionString or pool");

/** Opens threads, store records and locks on one pool, and makes their tables. Any number of workers may do so at once. */
export async function openPostgres(options: PostgresOptions): Promise<PostgresStorage> {
  checkOptions("openPostgres", optionsSchema, options);
  const {
    connectionString,
    lockConnectionString,
    largeValues,
    schema = "public",
    transactionPooling = false,
  } = options;
  const pool = options.pool ?? new pg.Pool({ ...POOL_DEFAULTS, connectionString });
  const settings = { schema, transactionPooling, ownsPool: !options.pool, poolerAdvice: POOLER_ADVICE.main };
  const database = new Database(pool, settings);
  const direct = lockConnectionString === undefined ? undefined : openDirect(lockConnectionString, schema);
  const lock = new PostgresLock(database, direct ?? database);

  const closed = new AbortController();
  let closing: Promise<unknown> | undefined;
  const close = async (): Promise<void> => {
    closed.abort();
    lock.close();
    await (closing ??= Promise.all([database.close(), direct?.close()]));
  };
  try {
    if (!transactionPooling) await refuseSharedConnections(database);
    if (direct) {
      await refuseSharedConnections(direct);
      await refuseForeignLocks(database, lock);
    }
    const { hasLargeValues } = await setUp(database, lock);
    if (largeValues === "once" && !hasLargeValues) {
      const advice = "Call openPostgres once as a role that may create it, and grant select, insert and delete on it.";
      const need = `largeValues: "once" needs the table ${database.schema}.${LARGE_VALUES}, which this role cannot use.`;
      throw new DeepError("invalid_options", `${need} ${advice}`);
    }
    const storesLargeValuesOnce = hasLargeValues && largeValues !== "inline";
    const checkpointer = new PostgresCheckpointer(database, lock, { hasLargeValues, storesLargeValuesOnce });
    const connectWorker = workerConnector({ database, direct, lock, signal: closed.signal });
    return { checkpointer, store: new PostgresStore(database, lock), lock, connectWorker, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Three connections: one session may still be ending when the next begins, and a worker of runs listens on another. */
function openDirect(connectionString: string, schema: string): Database {
  const pool = new pg.Pool({ ...POOL_DEFAULTS, max: 3, connectionString });
  return new Database(pool, { schema, transactionPooling: false, ownsPool: true, poolerAdvice: POOLER_ADVICE.locks });
}
