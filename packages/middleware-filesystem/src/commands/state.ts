import { randomUUID } from "node:crypto";
import { growingValue, type Invocation, type Runtime } from "@deep/core";
import { z } from "zod";

const followedJob = z.object({ command: z.string(), isLost: z.boolean().optional() });
const followedJobs = z.record(z.string(), followedJob);

type FollowedJobs = z.infer<typeof followedJobs>;
export type JobChanges = Record<string, z.infer<typeof followedJob> | null>;

export const commandFields = {
  /** By id: the jobs that this agent's model believes to be running, and those that it was told are lost. */
  _jobs: growingValue<FollowedJobs, JobChanges>(
    followedJobs.default(() => ({})),
    { updateSchema: z.record(z.string(), followedJob.nullable()), reducer: applyChanges },
  ),
  /** Two agents in one process may each have a thread "1". This tells their commands apart. */
  _commandOwner: z.string().optional(),
};

function applyChanges(jobs: FollowedJobs, changes: JobChanges): FollowedJobs {
  const entries = Object.entries({ ...jobs, ...changes });
  return Object.fromEntries(entries.flatMap(([id, job]) => (job ? [[id, job] as const] : [])));
}

export function readFollowedJobs(value: unknown): FollowedJobs {
  return followedJobs.safeParse(value).data ?? {};
}

/** A subagent has a state of its own, but its commands are its thread's. */
const parentOwners = new WeakMap<Invocation, unknown>();

function ownerIdOf({ agent, invocation, readState }: Runtime): unknown {
  return (agent.depth > 0 ? parentOwners.get(invocation) : undefined) ?? readState("_commandOwner");
}

/** The key under which this process holds the thread's commands. */
export function ownerOf(runtime: Runtime): string {
  return JSON.stringify([runtime.userId, runtime.threadId, ownerIdOf(runtime)]);
}

/** Gives the thread an owner's id if it has none. A thread that nothing saves gets `unsavedId`, the same for each run. */
export function claimOwner(runtime: Runtime, unsavedId: string = randomUUID()): void {
  if (ownerIdOf(runtime) !== undefined) return;
  const isUnsaved = runtime.threadId !== undefined && !runtime.checkpointer;
  runtime.updateState({ _commandOwner: isUnsaved ? unsavedId : randomUUID() });
}

/** Before each tool call, since any may start a subagent. */
export function lendOwner({ agent, invocation, readState }: Runtime): void {
  if (agent.depth === 0) parentOwners.set(invocation, readState("_commandOwner"));
}
