import { randomBytes } from "node:crypto";
import { DeepError, type Job, type JobEnding, type Runtime } from "@deep/core";
import { clip, untilAborted, withTimeLimit } from "@deep/core/kit";
import * as prompt from "./prompt.js";
import { ownerOf } from "./state.js";

const MAX_RUNNING_PER_THREAD = 10;
/** Of all threads. Past this, the oldest jobs that have ended are forgotten. */
const MAX_HELD = 1000;
const MAX_COMMAND_LENGTH = 200;
const STATUS_TIMEOUT_MS = 10_000;

export interface LiveJob {
  readonly id: string;
  readonly owner: string;
  /** Its first characters. */
  readonly command: string;
  readonly handle: Job;
  /** By this time its backend has killed it. */
  readonly deadline: number;
  ending?: JobEnding;
  /** Whether any agent of the thread has been told of its end. */
  isHeard?: boolean;
  /** What a call took from the handle before it was stopped. */
  undelivered?: { output: string; truncated: boolean };
}

// A handle cannot be saved, and must outlast an agent that is built again for each request. So the process holds the
// handles, and the thread's state holds what its model knows of them. The two differ when a job has ended or is lost.
const held = new Set<LiveJob>();
const starting = new Set<{ owner: string }>();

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

/** Throws `too_many_jobs`, without calling `spawn`, if the thread has no room for another. */
export async function startJob(
  runtime: Runtime,
  { command, timeoutMs, spawn }: { command: string; timeoutMs: number; spawn: () => Promise<Job> },
): Promise<LiveJob> {
  await refreshJobs(runtime);
  const owner = ownerOf(runtime);
  const running = jobsOf(runtime).filter(isRunning);
  // Parallel subagents may be starting others.
  const taken = running.length + [...starting].filter((each) => each.owner === owner).length;
  if (taken >= MAX_RUNNING_PER_THREAD) throw new DeepError("too_many_jobs", prompt.tooManyJobs(running));

  const place = { owner };
  starting.add(place);
  try {
    const handle = await spawn();
    // Random, so that an id from before a restart never names a new job.
    const id = `job-${randomBytes(3).toString("hex")}`;
    const job = { id, owner, command: clip(command, MAX_COMMAND_LENGTH), handle, deadline: Date.now() + timeoutMs };
    held.add(job);
    forgetOldest();
    return job;
  } finally {
    starting.delete(place);
  }
}

function forgetOldest(): void {
  for (const job of held) {
    if (held.size <= MAX_HELD) return;
    if (job.ending || job.deadline < Date.now()) held.delete(job);
  }
}
