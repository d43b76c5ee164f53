import { randomBytes } from "node:crypto";
import { DeepError, type Job, type Runtime } from "@deep/core";
import { clip, untilAborted, withTimeLimit } from "@deep/core/kit";
import { callKeyOf } from "../call-key.js";
import { readOwn } from "../state.js";
import { JobOutput } from "./job-output.js";
import { forgetJob, holdJob, isRunning, jobsOf, jobStartedBy, type LiveJob, refreshJobs } from "./live-jobs.js";
import { ownerClaim, ownerOf } from "./owner.js";
import * as prompt from "./prompt.js";

const MAX_RUNNING_PER_THREAD = 10;
const MAX_COMMAND_LENGTH = 200;
const KILL_TIMEOUT_MS = 30_000;

interface JobRequest {
  command: string;
  timeoutMs: number;
  spawn: () => Promise<Job>;
}

/** The starts that have no handle yet, by their calls' keys. One may outlast the run that was stopped during it. */
const starting = new Map<string, { owner: string; done: Promise<unknown> }>();

/** Starts a job, and gives the call's result. Throws `too_many_jobs` if the thread has no room for another. */
export async function startJob(runtime: Runtime, request: JobRequest): Promise<string> {
  const claim = ownerClaim(runtime);
  if (claim) await runtime.saveState(claim);
  await refreshJobs(runtime);
  const key = callKeyOf(runtime);
  const owner = ownerOf(runtime);
  const running = jobsOf(runtime).filter(isRunning);
  // Parallel subagents may be starting others.
  const taken = running.length + [...starting.values()].filter((each) => each.owner === owner).length;
  if (taken >= MAX_RUNNING_PER_THREAD) throw new DeepError("too_many_jobs", prompt.tooManyJobs(running));

  const done = saveAndSpawn(runtime, request).finally(() => starting.delete(key));
  starting.set(key, { owner, done });
  if (runtime.threadId === undefined) runtime.invocation.onEnd(() => discard(done));
  return announce(runtime, await done);
}

/** With no thread, no later run could reach the job. The run may end while the job is still starting. */
function discard(start: Promise<LiveJob>): Promise<void> {
  return withTimeLimit({ timeoutMs: KILL_TIMEOUT_MS }, async () => {
    // A start that failed has been reported by its call.
    const job = await start.catch(() => undefined);
    if (!job) return;
    forgetJob(job);
    await job.handle.kill();
  });
}

/** For a call that was cut short after it began to start a job: what became of that. Otherwise `undefined`. */
export async function earlierStart(runtime: Runtime): Promise<{ text: string; isLost: boolean } | undefined> {
  const key = callKeyOf(runtime);
  await untilAborted(Promise.allSettled([starting.get(key)?.done]), runtime.signal);
  const job = jobStartedBy(key);
  if (job) return { text: announce(runtime, job), isLost: false };

  const saved = Object.entries(readOwn(runtime, "_jobs") ?? {}).find(([, { startedBy }]) => startedBy === key);
  if (!saved) return undefined;
  const [id, { command }] = saved;
  if (!runtime.callerKey) runtime.updateState({ _jobs: { [id]: { command, startedBy: key, status: "lost" } } });
  return { text: prompt.startWasCutShort({ id, command }), isLost: true };
}

/** The run can stop or crash once the job runs and before the call's result is saved. So the thread learns of it first. */
async function saveAndSpawn(runtime: Runtime, request: JobRequest): Promise<LiveJob> {
  // Random, so that an id from before a restart never names a new job.
  const id = `job-${randomBytes(3).toString("hex")}`;
  const known = { command: clip(request.command, MAX_COMMAND_LENGTH), startedBy: callKeyOf(runtime) };
  await runtime.saveState({ _jobs: { [id]: { ...known, status: "untold" } } });
  const handle = await request.spawn().catch(async (error: unknown) => {
    await runtime.saveState({ _jobs: { [id]: null } });
    throw error;
  });
  const job = {
    ...known,
    id,
    owner: ownerOf(runtime),
    handle,
    output: new JobOutput(),
    deadline: Date.now() + request.timeoutMs,
  };
  holdJob(job);
  return job;
}

function announce(runtime: Runtime, { id, command, startedBy }: LiveJob): string {
  // The model does not see a result that goes to code, so it learns of such a job as news.
  if (!runtime.callerKey) runtime.updateState({ _jobs: { [id]: { command, startedBy, status: "running" } } });
  if (runtime.threadId !== undefined) return prompt.started(id);
  // LangChain's `createAgent` does not tell when a run ends.
  return `${prompt.started(id)} ${runtime.agent.loop === "langchain" ? prompt.KILL_BEFORE_ANSWER : prompt.ENDS_WITH_RUN}`;
}
