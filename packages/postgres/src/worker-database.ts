import { createHash } from "node:crypto";
import { DeepError } from "@deep/core";
import type { ConnectWorker, Steps, Transaction } from "@deep/core/kit";
import pg from "pg";
import type { Database, Query } from "./database.js";
import { unescapeText } from "./encoding.js";
import { type JobQueue, openJobQueue } from "./job-queue.js";
import type { PostgresLock } from "./lock.js";
import { listen } from "./notices.js";

/** Otherwise a machine that vanished in a transaction would keep its rows locked for hours. */
const BEGIN = "begin isolation level read committed; set local idle_in_transaction_session_timeout = '10s'";
/** One for the locks, one to listen and one to work. */
const MIN_CONNECTIONS = 3;

interface Storage {
  database: Database;
  /** The way past a pooler, if there is one. */
  direct: Database | undefined;
  lock: PostgresLock;
  /** Aborts when the storage is closed. */
  signal: AbortSignal;
}

export function workerConnector({ database, direct, lock, signal: storageClosed }: Storage): ConnectWorker {
  // It names the queue's schema and the channel, neither of which may hold every character that our schema can.
  const name = `deep_runs_${createHash("sha256").update(database.schema).digest("hex").slice(0, 12)}`;

  return async (onNotice) => {
    if (!direct && database.maxConnections < MIN_CONNECTIONS) {
      const problem = `Runs need a pool of ${MIN_CONNECTIONS} connections or more, not ${database.maxConnections}.`;
      throw new DeepError("invalid_options", `${problem} Raise its max.`);
    }
    const queue = await openJobQueue(database, lock, name);
    const closed = new AbortController();
    const signal = AbortSignal.any([storageClosed, closed.signal]);
    lock.expireSooner();
    void listen(direct ?? database, { channel: name, onNotice, signal });

    return {
      tablePrefix: `${database.schema}.`,
      signal,
      query: database.prepared,
      transaction: (work) =>
        inTransaction(database, name, (query, topics) => work(transactionOn(query, queue, topics))),
      removeJob: (id) => queue.remove(id),
      async threadIds(prefix) {
        const select = `select distinct thread_id from ${database.schema}.checkpoints where starts_with(thread_id, $1)`;
        const rows = await database.query<{ thread_id: string }>(select, [prefix]);
        return rows.map(({ thread_id }) => unescapeText(thread_id));
      },
      close: () => closed.abort(),
    };
  };
}

function transactionOn(query: Query, queue: JobQueue, topics: Set<string>): Transaction {
  return {
    query: (sql, values) => waitFor(query(sql, values)),
    addJob: (id, options) => waitFor(queue.add(query, id, options)),
    takeJob: () => waitFor(queue.take(query)),
    *notify(topic) {
      yield topics.add(topic);
    },
  };
}

function* waitFor<Result>(promise: Promise<Result>): Steps<Result> {
  // `inTransaction` sends back what the promise resolves to.
  return (yield promise) as Result;
}

/** Work may throw to refuse a request, which is too common to cost a connection each time. */
async function inTransaction<Result>(
  database: Database,
  channel: string,
  work: (query: Query, topics: Set<string>) => Steps<Result>,
): Promise<Result> {
  const { query, prepared, release } = await database.connect();
  const topics = new Set<string>();
  let isClean = true;
  try {
    await query(BEGIN);
    const steps = work(prepared, topics);
    let step = steps.next();
    while (!step.done) step = steps.next(await step.value);
    // Notices go out at the commit anyway, so they need no trips of their own.
    await query([...[...topics].map((topic) => `notify ${channel}, ${pg.escapeLiteral(topic)}`), "commit"].join("; "));
    return step.value;
  } catch (error) {
    if (error instanceof DeepError && error.code === "database_unavailable") isClean = false;
    else await query("rollback").catch(() => (isClean = false));
    throw error;
  } finally {
    release(!isClean);
  }
}
