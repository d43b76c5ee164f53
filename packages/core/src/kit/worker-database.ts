/**
 * Work inside a transaction, written with `yield*` where an async function would `await`. A driver whose calls are
 * synchronous runs it to the end without a pause, so nothing else on its connection can come between the statements.
 */
export type Steps<Result> = Generator<unknown, Result, unknown>;

export type SqlValue = string | number | null;

/** All that is done through it is saved together, or not at all. */
export interface Transaction {
  query<Row extends object>(sql: string, values?: SqlValue[]): Steps<Row[]>;
  /** Queues a job, which is only a UUID. An urgent one goes before the rest. Adding one twice does nothing. */
  addJob(id: string, options?: { delayMs?: number; isUrgent?: boolean }): Steps<void>;
  /** Removes the first job that is due, and gives its id. No other transaction gets the same one. */
  takeJob(): Steps<string | undefined>;
  /** Tells every worker, this one too, once the transaction is saved. */
  notify(topic: string): Steps<void>;
}

/**
 * What a storage gives the workers of `@deep/runs`: SQL with `$1` for values, a queue and a way to wake each other.
 * Each text of SQL is prepared once and kept, so put no value into it.
 */
export interface WorkerDatabase {
  /** What goes before the name of a table. */
  readonly tablePrefix: string;
  /** Aborts when this or the storage is closed. */
  readonly signal: AbortSignal;
  query<Row extends object>(sql: string, values?: SqlValue[]): Promise<Row[]>;
  transaction<Result>(work: (transaction: Transaction) => Steps<Result>): Promise<Result>;
  removeJob(id: string): Promise<void>;
  /** The ids of the checkpointer's threads that start with `prefix`, which is plain ASCII. */
  threadIds(prefix: string): Promise<string[]>;
  close(): void;
}

/** `onNotice` gets each topic that is notified, or `undefined` when any may have been missed. */
export type ConnectWorker = (onNotice: (topic: string | undefined) => void) => Promise<WorkerDatabase>;
