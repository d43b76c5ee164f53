import { DeepError, errorMessage } from "@deep/core";
import { untilAborted } from "@deep/core/kit";
import type { Connection, Database } from "./database.js";

const HEARTBEAT_MS = 2000;
const ANSWER_TIMEOUT_MS = 30_000;
/** With these, the server frees the locks of a machine that vanished after about a minute, rather than two hours. */
const SETTINGS = [
  "tcp_keepalives_idle = 30",
  "tcp_keepalives_interval = 10",
  "tcp_keepalives_count = 3",
  "tcp_user_timeout = 60000",
];
/** The system of a frozen process still answers those probes. Only a missing heartbeat gives it away. */
const SILENCE_LIMIT = "10s";
/** Holds the id of the session whose connection this is. Behind a pooler, a query may land on another's. */
const OWNER = "'deep.lock_session'";

/** The one connection on which a worker holds all of its advisory locks. It lasts until it is ended or it fails. */
export class LockSession {
  readonly #id = crypto.randomUUID();
  readonly #lost = new AbortController();
  readonly #connection: Promise<Connection>;
  readonly #inTransaction: boolean;
  readonly #poolerAdvice: string;
  readonly #heartbeat = setInterval(() => void this.ask("true").catch(() => {}), HEARTBEAT_MS).unref();
  /** What queries throw once the session is lost. */
  #failure: DeepError | undefined;
  #expiresSooner = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    this.#inTransaction = database.transactionPooling;
    this.#poolerAdvice = database.poolerAdvice;
    this.#connection = database.connect((error) => this.lose(error));
    // An open transaction ties a pooler's connection to this client, and the pooler closes it if the client dies.
    const begin = "begin isolation level read committed; set local idle_in_transaction_session_timeout = 0";
    const setup = this.#inTransaction ? begin : SETTINGS.map((setting) => `set ${setting}`).join("; ");
    const claim = `set_config(${OWNER}, '${this.#id}', ${this.#inTransaction})`;
    // Within a transaction the connection is ours, whatever a client without one has left on it.
    const isVacant = this.#inTransaction ? "true" : `coalesce(current_setting(${OWNER}, true), '') = ''`;
    this.#send(`${setup}; select case when ${isVacant} then ${claim} end as answer`).catch(() => {});
  }

  /** Aborts, with `lock_lost`, when the session has failed and its locks are gone. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** The value of an expression, which must not be null. */
  async ask(expression: string, values?: string[]): Promise<unknown> {
    const isOurs = `current_setting(${OWNER}, true) = '${this.#id}'`;
    const [row] = await this.#send(`select case when ${isOurs} then ${expression} end as answer`, values);
    return row?.answer;
  }

  /** Makes the server end this session, and so free its locks, when the heartbeat has stopped for ten seconds. */
  expireSooner(): void {
    this.#expiresSooner = true;
    this.#limitSilence(`'${SILENCE_LIMIT}'`).catch(() => {});
  }

  /** Frees every lock, and gives the connection back to the pool. Never rejects. */
  async end(): Promise<void> {
    clearInterval(this.#heartbeat);
    try {
      if (this.#expiresSooner) await this.#limitSilence("reset_val");
      await this.ask(`pg_advisory_unlock_all()::text || set_config(${OWNER}, '', false)`);
      if (this.#inTransaction) await this.#send("commit");
      if (!this.signal.aborted) void this.#release(false);
    } catch {
      // The connection has been closed, which frees them too.
    }
  }

  lose(cause: unknown): void {
    if (this.signal.aborted) return;
    clearInterval(this.#heartbeat);
    const message = `The connection that held the lock ended: ${errorMessage(cause)}`;
    this.#failure = cause instanceof DeepError ? cause : new DeepError("database_unavailable", message);
    this.#lost.abort(new DeepError("lock_lost", message));
    void this.#release(true);
  }

  /** Before version 14, Postgres has no limit for a session outside a transaction, and this does nothing there. */
  #limitSilence(value: string): Promise<unknown> {
    const name = this.#inTransaction ? "idle_in_transaction_session_timeout" : "idle_session_timeout";
    const change = `set_config(name, ${value}, ${this.#inTransaction})`;
    return this.ask(`(select count(${change}) from pg_settings where name = '${name}')`);
  }

  #release(destroy: boolean): Promise<void> {
    return this.#connection.then(({ release }) => release(destroy)).catch(() => {});
  }

  /** One query at a time. After any failure, nobody can say which locks the server counts as held. */
  #send(text: string, values?: string[]): Promise<{ answer?: unknown }[]> {
    const run = ({ query }: Connection): Promise<{ answer?: unknown }[]> => {
      this.signal.throwIfAborted();
      return query(text, values);
    };
    const result = this.#queue.then(async () => {
      const timer = setTimeout(() => this.lose(`no answer in ${ANSWER_TIMEOUT_MS} ms`), ANSWER_TIMEOUT_MS);
      try {
        const rows = await untilAborted(this.#connection.then(run), this.signal);
        if (rows[0]?.answer === null) throw new DeepError("invalid_options", this.#poolerAdvice);
        return rows;
      } catch (error) {
        this.lose(error);
        throw error === this.signal.reason ? this.#failure : error;
      } finally {
        clearTimeout(timer);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}
