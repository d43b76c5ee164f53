import { DeepError, errorMessage, type Lock } from "@deep/core";
import type PgBoss from "pg-boss";
import type { Database, Query } from "./database.js";

const QUEUE = "runs";
const SETUP_TIMEOUT_MS = 120_000;

export interface JobQueue {
  add(query: Query, id: string, options?: { delayMs?: number; isUrgent?: boolean }): Promise<void>;
  take(query: Query): Promise<string | undefined>;
  remove(id: string): Promise<void>;
}

/**
 * The queue is pg-boss, because it can add and take a job inside a transaction of ours, on our own pool. It would free a
 * dead worker's job only after a time limit on the whole job. So a job is removed by the transaction that takes it, and
 * from then on the worker's lock says whether the run is alive. That also leaves pg-boss no upkeep to do.
 */
export async function openJobQueue(database: Database, lock: Lock, schema: string): Promise<JobQueue> {
  // Most users of this package have no queue, and need not load one.
  const { default: Boss } = await import("pg-boss");
  const boss = new Boss({ db: through(database.query), schema, supervise: false, schedule: false });

  const lease = await lock.acquire("setup", { timeoutMs: SETUP_TIMEOUT_MS });
  if (!lease) throw new DeepError("database_unavailable", `Another worker is still setting up schema ${schema}.`);
  try {
    await boss.start();
    if (!(await boss.getQueue(QUEUE))) await boss.createQueue(QUEUE);
  } catch (error) {
    if (error instanceof DeepError) throw error;
    throw new DeepError("database_failed", `Could not set up the queue in schema ${schema}: ${errorMessage(error)}`);
  } finally {
    await lease.release();
  }

  return {
    async add(query, id, { delayMs = 0, isUrgent = false } = {}) {
      await boss.send(QUEUE, {}, { id, startAfter: delayMs / 1000, priority: Number(isUrgent), db: through(query) });
    },
    async take(query) {
      const [job] = await boss.fetch(QUEUE, { db: through(query) });
      if (job) await boss.deleteJob(QUEUE, job.id, { db: through(query) });
      return job?.id;
    },
    remove: (id) => boss.deleteJob(QUEUE, id),
  };
}

function through(query: Query): PgBoss.Db {
  return { executeSql: async (text, values) => ({ rows: await query(text, values) }) };
}
