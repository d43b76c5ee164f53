import { DeepError } from "@deep/core";
import type { Host } from "../host.js";
import { HAS_WORK, SELECT_THREADS, threadOf, type ThreadRow } from "../threads.js";
import { release } from "./claims.js";

/** Far longer than a job that is due can wait beside an idle worker. */
const OVERDUE_MS = 120_000;

export function lockKeyOf(worker: string): string {
  return `runs-worker:${worker}`;
}

/**
 * Releases the threads of each worker whose lock can be taken, which means that it has died. It also releases those of
 * this worker that it is not running, as when a claim was saved and the answer to that was lost.
 */
export async function recoverLostRuns(host: Host, self: { id: string; running: ReadonlySet<string> }): Promise<void> {
  const { database, storage } = host;
  const claimed = await database.query<{ id: string; worker: string }>(
    `select id, worker from run_threads where ${HAS_WORK} and worker is not null`,
  );
  for (const worker of new Set(claimed.map((thread) => thread.worker))) {
    const isSelf = worker === self.id;
    const lease = isSelf ? undefined : await storage.lock.acquire(lockKeyOf(worker), { timeoutMs: 0 });
    if (!isSelf && !lease) continue;
    try {
      const lost = claimed.filter((thread) => thread.worker === worker && !self.running.has(thread.id));
      for (const { id } of lost) await releaseAsLost(host, id, worker);
    } finally {
      await lease?.release();
    }
  }
}

/** For when the queue is empty. A thread that still waits for its job has lost it, as in a restore without the queue. */
export async function restoreLostJobs({ database }: Host): Promise<void> {
  const overdue = await database.query<{ job: string }>(
    `select job from run_threads where ${HAS_WORK} and worker is null and job is not null and updated_at < $1 limit 100`,
    [Date.now() - OVERDUE_MS],
  );
  for (const { job } of overdue) await database.transaction((transaction) => transaction.addJob(job));
}

async function releaseAsLost(host: Host, id: string, worker: string): Promise<void> {
  const select = `${SELECT_THREADS} where id = $1 and worker = $2`;
  const [row] = await host.database.query<ThreadRow>(select, [id, worker]);
  if (!row) return;
  const error = new DeepError("worker_lost", "The worker that had this run ended without letting go of it.");
  const thread = threadOf(row);
  await release(host, { thread, messages: [] }, { status: "lost", error });
  host.onError(error, thread.where);
}
