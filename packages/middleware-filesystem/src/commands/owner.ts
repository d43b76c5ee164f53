import { randomUUID } from "node:crypto";
import type { Invocation, Runtime } from "@deep/core";
import { readOwn } from "../state.js";

/** A subagent has a state of its own, but its jobs are its thread's. */
const parentOwners = new WeakMap<Invocation, string | undefined>();

function ownerIdOf(runtime: Runtime): string | undefined {
  const lent = runtime.agent.depth > 0 ? parentOwners.get(runtime.invocation) : undefined;
  return lent ?? readOwn(runtime, "_jobOwner");
}

/** The key under which this process holds the thread's jobs. */
export function ownerOf(runtime: Runtime): string {
  return JSON.stringify([runtime.userId, runtime.threadId, ownerIdOf(runtime)]);
}

/**
 * The update that gives the thread an owner's id, or `undefined` if it has one. A thread that nothing saves gets
 * `unsavedId`, the same for each run.
 */
export function ownerClaim(runtime: Runtime, unsavedId: string = randomUUID()): { _jobOwner: string } | undefined {
  if (ownerIdOf(runtime) !== undefined) return undefined;
  const isUnsaved = runtime.threadId !== undefined && !runtime.checkpointer;
  return { _jobOwner: isUnsaved ? unsavedId : randomUUID() };
}

/** Before each tool call, since any may start a subagent. */
export function lendOwner(runtime: Runtime): void {
  if (runtime.agent.depth === 0) parentOwners.set(runtime.invocation, readOwn(runtime, "_jobOwner"));
}
