import { randomBytes } from "node:crypto";
import { DeepError, errorMessage } from "@deep/core";
import type { Connection, Database } from "./database.js";

const HEARTBEAT_MS = 5000;
const ANSWER_TIMEOUT_MS = 30_000;
/** With these, the server frees the locks of a machine that vanished after about a minute, rather than two hours. */
const SETTINGS = [
  "tcp_keepalives_idle = 30",
  "tcp_keepalives_interval = 10",
  "tcp_keepalives_count = 3",
  "tcp_user_timeout = 60000",
];

/** The one connection on which a worker holds all of its advisory locks. It lasts until it is ended or it fails. */
export class LockSession {
  /** An advisory lock that the session holds all its life, so that other connections can tell whether it lives. */
  readonly token = String(randomBytes(8).readBigInt64BE());
  readonly #lost = new AbortController();
  readonly #connection: Promise<Connection>;
  readonly #inTransaction: boolean;
  readonly #heartbeat = setInterval(() => void this.ask("true").catch(() => {}), HEARTBEAT_MS).unref();
  #queue: Promise<unknown>;

  constructor(database: Database) {
    this.#inTransaction = database.transactionPooling;
    this.#connection = database.connect((error) => this.lose(error));
    this.#queue = this.#connection.catch(() => {});
    // An open transaction ties a pooler's connection to this client, and the pooler closes it if the client dies.
    const begin = "begin isolation level read committed; set local idle_in_transaction_session_timeout = 0";
    const setup = this.#inTransaction ? begin : SETTINGS.map((setting) => `set ${setting}`).join("; ");
    this.#send(`${setup}; select pg_advisory_lock('${this.token}'::bigint)`).catch(() => {});
  }

  /** Aborts, with `lock_lost`, when the session has failed and its locks are gone. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** The value of a boolean expression. */
  async ask(expression: string, values?: string[]): Promise<boolean> {
    const [row] = await this.#send(`select ${expression} as answer`, values);
    return row?.answer === true;
  }

  /** Frees every lock, and gives the connection back to the pool. Never rejects. */
  async end(): Promise<void> {
    clearInterval(this.#heartbeat);
    try {
      await this.#send(`select pg_advisory_unlock_all()${this.#inTransaction ? "; commit" : ""}`);
      if (!this.signal.aborted) void this.#release(false);
    } catch {
      // The connection has been closed, which frees them too.
    }
  }

  lose(cause: unknown): void {
    if (this.signal.aborted) return;
    clearInterval(this.#heartbeat);
    this.#lost.abort(new DeepError("lock_lost", `The connection that held the lock ended: ${errorMessage(cause)}`));
    void this.#release(true);
  }

  #release(destroy: boolean): Promise<void> {
    return this.#connection.then(({ release }) => release(destroy)).catch(() => {});
  }

  /** One query at a time. After any failure, nobody can say which locks the server counts as held. */
  #send(text: string, values?: string[]): Promise<{ answer?: boolean }[]> {
    const result = this.#queue.then(async () => {
      const timer = setTimeout(() => this.lose(`no answer in ${ANSWER_TIMEOUT_MS} ms`), ANSWER_TIMEOUT_MS);
      try {
        const { query } = await this.#connection;
        if (this.signal.aborted) throw new DeepError("database_unavailable", errorMessage(this.signal.reason));
        return await query(text, values);
      } catch (error) {
        this.lose(error);
        throw error;
      } finally {
        clearTimeout(timer);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}
