import { DeepError, type Lock } from "@deep/core";
import type { Transaction, WorkerDatabase } from "@deep/core/kit";

const FORMAT = 1;
const SETUP_TIMEOUT_MS = 120_000;

/**
 * The same SQL serves both databases. Times are milliseconds, in a type that both drivers give as a number, and any text
 * that a user or a model wrote is JSON, which has no NUL.
 */
const TABLES = [
  "create table run_users (user_id text primary key, is_deleting integer not null default 0)",
  `create table run_threads (
    key text primary key, id text not null unique, user_id text not null, thread_id text not null,
    status text not null, job text unique, worker text, attempts integer not null default 0,
    last_seq integer not null default 0, updated_at double precision not null, details text not null
  )`,
  "create index threads_of_user on run_threads (user_id, updated_at)",
  "create index threads_with_work on run_threads (user_id) where status = 'queued' or worker is not null",
  "create index threads_being_deleted on run_threads (user_id) where status = 'deleting'",
  `create table run_messages (
    thread text not null, id text not null, user_id text not null, position integer not null,
    stage text not null, content text, primary key (thread, id)
  )`,
  "create index messages_that_wait on run_messages (user_id) where stage = 'waiting'",
  `create table run_events (
    thread text not null, first_seq integer not null, last_seq integer not null, is_status integer not null,
    created_at double precision not null, events text not null, primary key (thread, last_seq)
  )`,
  "create index events_of_status on run_events (created_at) where is_status = 1",
  "create table run_tasks (thread text not null, task_key text not null, primary key (thread, task_key))",
  `create table run_usage (
    user_id text not null references run_users on delete cascade, day text not null, thread text not null,
    model text not null, input_tokens double precision not null, output_tokens double precision not null,
    cache_read_tokens double precision not null, cache_write_tokens double precision not null,
    cost double precision not null, primary key (user_id, day, thread, model)
  )`,
  "create table run_format (version integer not null)",
  `insert into run_format values (${FORMAT})`,
];

/** Makes the tables if they are missing. Through the result, SQL can name them without their schema. */
export async function openTables(connection: WorkerDatabase, lock: Lock): Promise<WorkerDatabase> {
  const database = withQualifiedNames(connection);
  const lease = await lock.acquire("setup", { timeoutMs: SETUP_TIMEOUT_MS });
  if (!lease) throw new DeepError("database_unavailable", "Another worker is still setting up the tables of runs.");
  try {
    const format = await formatOf(database);
    if (format === undefined) {
      await database.transaction(function* (transaction) {
        for (const statement of TABLES) yield* transaction.query(statement);
      });
    } else if (format > FORMAT) {
      const versions = `have format ${format}, and this version reads up to ${FORMAT}`;
      throw new DeepError("unsupported_format", `The tables of runs ${versions}. Upgrade @deep/runs.`);
    }
    return database;
  } finally {
    await lease.release();
  }
}

export function isOutage(error: unknown): boolean {
  return error instanceof DeepError && error.code === "database_unavailable";
}

/** It asks before it creates, so that a role which may create nothing can use the tables that another made. */
async function formatOf(database: WorkerDatabase): Promise<number | undefined> {
  try {
    return (await database.query<{ version: number }>("select version from run_format"))[0]?.version;
  } catch (error) {
    if (error instanceof DeepError && error.code === "database_failed") return undefined;
    throw error;
  }
}

function withQualifiedNames(database: WorkerDatabase): WorkerDatabase {
  const qualify = (sql: string): string => sql.replaceAll(/\brun_[a-z]+\b/g, (name) => database.tablePrefix + name);
  const qualified = (transaction: Transaction): Transaction => ({
    ...transaction,
    query: (sql, values) => transaction.query(qualify(sql), values),
  });
  return {
    ...database,
    query: (sql, values) => database.query(qualify(sql), values),
    transaction: (work) => database.transaction((transaction) => work(qualified(transaction))),
  };
}
