import type { Job, JobEnding, Runtime } from "@deep/core";
import { untilAborted, withTimeLimit } from "@deep/core/kit";
import type { JobOutput } from "./job-output.js";
import { ownerOf } from "./owner.js";

/** Of all threads. Past this, the oldest jobs that have ended are forgotten. */
const MAX_HELD = 1000;
const STATUS_TIMEOUT_MS = 10_000;

export interface LiveJob {
  readonly id: string;
  readonly owner: string;
  /** Its first characters. */
  readonly command: string;
  /** The key of the call that started it. */
  readonly startedBy: string;
  readonly handle: Job;
  readonly output: JobOutput;
  /** By this time its backend has killed it. */
  readonly deadline: number;
  ending?: JobEnding;
  /** Whether any agent of the thread has been told of its end. */
  isHeard?: boolean;
}

// A handle cannot be saved, and must outlast an agent that is built again for each request. So the process holds the
// handles, and the thread's state holds what its model knows of them. The two differ when a job has ended or is lost.
const held = new Set<LiveJob>();

export function jobsOf(runtime: Runtime): LiveJob[] {
  const owner = ownerOf(runtime);
  return [...held].filter((job) => job.owner === owner);
}

/** The thread's jobs, each with its `ending` if it has one by now. One whose backend does not answer counts as running. */
export async function refreshJobs(runtime: Runtime): Promise<LiveJob[]> {
  const jobs = jobsOf(runtime);
  const looks = jobs.filter(isRunning).map(async (job) => {
    const ending = await withTimeLimit({ timeoutMs: STATUS_TIMEOUT_MS }, (signal) =>
      job.handle.wait({ timeoutMs: 0, signal }),
    );
    job.ending ??= ending;
  });
  if (looks.length > 0) await untilAborted(Promise.allSettled(looks), runtime.signal);
  return jobs;
}

export function isRunning({ ending }: LiveJob): boolean {
  return ending === undefined;
}

export function jobStartedBy(callKey: string): LiveJob | undefined {
  return [...held].find(({ startedBy }) => startedBy === callKey);
}

export function forgetJob(job: LiveJob): void {
  held.delete(job);
}

export function holdJob(job: LiveJob): void {
  held.add(job);
  for (const oldest of held) {
    if (held.size <= MAX_HELD) return;
    if (oldest.ending || oldest.deadline < Date.now()) held.delete(oldest);
  }
}
