import { checkOptions, type Lock } from "@deep/core";
import type { BaseCheckpointSaver, BaseStore } from "@langchain/langgraph-checkpoint";
import pg from "pg";
import { z } from "zod";
import { PostgresCheckpointer } from "./checkpointer.js";
import { Database } from "./database.js";
import { PostgresLock } from "./lock.js";
import type { PruneOptions } from "./prune.js";
import { setUp } from "./schema.js";
import { PostgresStore } from "./store.js";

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
};

export interface PostgresStorage {
  checkpointer: BaseCheckpointSaver & {
    readonly lock: Lock;
    /** Deletes a thread's older checkpoints, and resolves to how many. Waits for a run on the thread to end. */
    prune(threadId: string, options?: PruneOptions): Promise<number>;
  };
  store: BaseStore & { readonly lock: Lock };
  lock: Lock;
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

const optionsSchema = z
  .strictObject({
    // The driver would take other text for a database's name on a host called "base", and repeat it in its errors.
    connectionString: z
      .string()
      .regex(/^(postgres(ql)?:\/\/|socket:|\/)/, "Expected a postgresql:// URL")
      .optional(),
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
  })
  .refine(({ connectionString, pool }) => !connectionString !== !pool, "Give either connectionString or pool");

/** Opens threads, store records and locks on one pool, and makes their tables. Any number of workers may do so at once. */
export async function openPostgres(options: PostgresOptions): Promise<PostgresStorage> {
  checkOptions("openPostgres", optionsSchema, options);
  const { connectionString, schema = "public", transactionPooling = false } = options;
  const pool = options.pool ?? new pg.Pool({ ...POOL_DEFAULTS, connectionString });
  const database = new Database(pool, { schema, transactionPooling, ownsPool: !options.pool });
  const lock = new PostgresLock(database);
  const checkpointer = new PostgresCheckpointer(database, lock);

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    lock.close();
    return (closing ??= database.close());
  };
  try {
    await setUp(database, lock, checkpointer);
  } catch (error) {
    await close();
    throw error;
  }
  return { checkpointer, store: new PostgresStore(database, lock), lock, close };
}
