import type { ConnectWorker, SqlValue, Steps, Transaction } from "@deep/core/kit";
import { type Database, IN_MEMORY } from "./database.js";
import { unescapeText } from "./encoding.js";
import type { SqliteLock } from "./lock.js";

/** SQLite cannot wake another process, so each asks this often whether another has written. */
const POLL_MS = 50;

const JOBS_TABLE = `create table if not exists run_jobs (
  id text primary key, is_urgent integer not null, due_at integer not null
)`;
const TAKE_JOB = `delete from run_jobs
  where id = (select id from run_jobs where due_at <= ? order by is_urgent desc, rowid limit 1) returning id`;

type Listener = Parameters<ConnectWorker>[0];

/** The queue is a table. SQLite has one writer at a time, so taking a job needs nothing more. */
export function workerConnector(database: Database, lock: SqliteLock, storageClosed: AbortSignal): ConnectWorker {
  const listeners = new Set<Listener>();

  return async (onNotice) => {
    database.script(JOBS_TABLE);
    // What a deleted user leaves is overwritten, and does not linger in free pages.
    database.script("pragma secure_delete = on");
    lock.expireSooner();
    const closed = new AbortController();
    const signal = AbortSignal.any([storageClosed, closed.signal]);
    const polling = database.path === IN_MEMORY ? undefined : pollForWrites(database, onNotice);
    listeners.add(onNotice);
    signal.addEventListener("abort", () => {
      clearInterval(polling);
      listeners.delete(onNotice);
    });

    return {
      tablePrefix: "",
      signal,
      query: async (sql, values) => query(database, sql, values),
      async transaction(work) {
        const topics = new Set<string>();
        const result = database.write(() => finish(work(transactionOn(database, topics))));
        for (const topic of topics) for (const listener of listeners) listener(topic);
        return result;
      },
      removeJob: async (id) => void database.run("delete from run_jobs where id = ?", id),
      async threadIds(prefix) {
        const select = "select distinct thread from checkpoints where thread >= ?1 and thread < ?1 || char(1114111)";
        return database.all<{ thread: string }>(select, prefix).map(({ thread }) => unescapeText(thread));
      },
      close: () => closed.abort(),
    };
  };
}

function transactionOn(database: Database, topics: Set<string>): Transaction {
  return {
    query: (sql, values) => done(query(database, sql, values)),
    addJob(id, { delayMs = 0, isUrgent = false } = {}) {
      const insert = "insert or ignore into run_jobs values (?, ?, ?)";
      return done(void database.run(insert, id, Number(isUrgent), delayMs && Date.now() + delayMs));
    },
    takeJob: () => done(database.all<{ id: string }>(TAKE_JOB, Date.now())[0]?.id),
    notify: (topic) => done(void topics.add(topic)),
  };
}

function query<Row>(database: Database, sql: string, values: SqlValue[] = []): Row[] {
  return database.all<Row>(sql.replaceAll(/\$(?=\d)/g, "?"), ...values);
}

/** A step whose work is over already. */
function* done<Result>(result: Result): Steps<Result> {
  yield;
  return result;
}

function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

function pollForWrites(database: Database, onNotice: Listener): NodeJS.Timeout {
  const read = (): unknown => database.all<{ data_version: number }>("pragma data_version")[0]?.data_version;
  let known = read();
  return setInterval(() => {
    try {
      const version = read();
      if (version !== known) onNotice(undefined);
      known = version;
    } catch {
      // The next look will tell, and the worker's own statements report a file that stays out of reach.
    }
  }, POLL_MS).unref();
}
