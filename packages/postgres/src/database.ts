import { createHash } from "node:crypto";
import { DeepError, errorMessage } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import pg from "pg";

export type Query = <Row extends object>(text: string, values?: unknown[]) => Promise<Row[]>;

interface Settings {
  schema: string;
  transactionPooling: boolean;
  ownsPool: boolean;
  poolerAdvice: string;
}

/** SQLSTATEs for a lost connection, a lack of resources, a wait for a lock, and a server that is stopping or starting. */
const UNAVAILABLE = /^(08|53|55P03|57)/;

/** The pool, with errors of ours, and with no way for a dropped connection to end the process. */
export class Database {
  /** Quoted, for use in SQL. */
  readonly schema: string;
  readonly transactionPooling: boolean;
  /** What to say if its connections turn out to be shared. */
  readonly poolerAdvice: string;
  readonly #pool: pg.Pool;
  readonly #ownsPool: boolean;
  readonly #statementNames = new Map<string, string>();
  /** The pool drops an idle connection that fails, and a query on one that is in use rejects. Nothing is left to do. */
  readonly #ignore = (): void => {};
  #isClosed = false;

  constructor(pool: pg.Pool, { schema, transactionPooling, ownsPool, poolerAdvice }: Settings) {
    this.schema = pg.escapeIdentifier(schema);
    this.transactionPooling = transactionPooling;
    this.poolerAdvice = poolerAdvice;
    this.#pool = pool.on("error", this.#ignore);
    this.#ownsPool = ownsPool;
  }

  get maxConnections(): number {
    return this.#pool.options.max;
  }

  readonly query: Query = (text, values) => this.#send(this.#pool, { text, values });

  /** Like `query`, but planned once for each connection. Only for the few statements whose text never varies. */
  readonly prepared: Query = (text, values) => this.#send(this.#pool, { name: this.#nameOf(text), text, values });

  /** Takes a connection from the pool until `release`, which closes it if given `true`. */
  async connect(onError: (error: Error) => void = () => {}): Promise<Connection> {
    const client = await this.#attempt(() => this.#pool.connect());
    client.on("error", onError);
    return {
      announcedProcess: fieldsOf(client).processID,
      query: (text, values) => this.#send(client, { text, values }),
      prepared: (text, values) => this.#send(client, { name: this.#nameOf(text), text, values }),
      onNotification: (listener) => void client.on("notification", ({ payload }) => listener(payload)),
      release(destroy) {
        client.release(destroy);
        client.off("error", onError);
      },
    };
  }

  async transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    const { query, release } = await this.connect();
    let isCommitted = false;
    try {
      await query("begin isolation level read committed");
      const result = await work(query);
      await query("commit");
      isCommitted = true;
      return result;
    } finally {
      // Closing the connection rolls back, whatever state it is in.
      release(!isCommitted);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#ownsPool) await this.#pool.end();
    else this.#pool.off("error", this.#ignore);
  }

  /** Behind a pooler, a statement's name would mean nothing to the next connection. */
  #nameOf(text: string): string | undefined {
    if (this.transactionPooling) return undefined;
    const name =
      this.#statementNames.get(text) ?? `deep_${createHash("sha256").update(text).digest("hex").slice(0, 32)}`;
    this.#statementNames.set(text, name);
    return name;
  }

  async #send<Row extends object>(through: pg.Pool | pg.PoolClient, query: pg.QueryConfig): Promise<Row[]> {
    // Several statements in one text give one result each.
    return [await this.#attempt(() => through.query(query))].flat().at(-1)?.rows ?? [];
  }

  async #attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new DeepError("database_unavailable", "This Postgres storage has been closed.");
    try {
      return await work();
    } catch (error) {
      throw toDeepError(error);
    }
  }
}

export interface Connection {
  /** The id of the server's process, as given on connecting. A pooler makes one up. */
  announcedProcess: unknown;
  query: Query;
  prepared: Query;
  /** The listener stays, so such a connection must be destroyed. */
  onNotification: (listener: (payload: string | undefined) => void) => void;
  release: (destroy?: boolean) => void;
}

/** The driver's own error is left behind: it may hold the connection, or its URL, and so the password. */
function toDeepError(error: unknown): DeepError {
  const { code, severity, errors } = Object(error);
  const cause = Object.assign(new Error(errorMessage(errors?.[0] ?? error)), { code });
  return severity === undefined || UNAVAILABLE.test(code)
    ? new DeepError("database_unavailable", `Postgres is unavailable: ${cause.message}`, { cause })
    : new DeepError("database_failed", `Postgres refused: ${cause.message}`, { cause });
}

export function sqlStateOf(error: unknown): unknown {
  return Object(Object(error).cause).code;
}
