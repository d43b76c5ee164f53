import { growingValue, type Invocation, type Runtime } from "@deep/core";
import { z } from "zod";

const MAX_GRANTS = 1000;

const keys = z.array(z.string());

/** The keys of a thread's grants, oldest first. */
export const rememberedField = growingValue<string[], string[]>(
  keys.default(() => []),
  { updateSchema: keys, reducer: (known, added) => [...new Set([...known, ...added])].slice(-MAX_GRANTS) },
);

/** The grants that the agents of one invocation know of, by thread. Each has a state of its own, and siblings run at once. */
const shared = new WeakMap<Invocation, Map<string | undefined, Set<string>>>();

/** Lets the other agents of the invocation know of the grants in this one's state. */
export function shareThreadGrants(runtime: Runtime): void {
  for (const key of savedGrants(runtime) ?? []) sharedGrants(runtime).add(key);
}

export function hasThreadGrant(runtime: Runtime, key: string): boolean {
  return sharedGrants(runtime).has(key);
}

/** Saves it at once, and in the top agent's state: a subagent's state ends with its task, which may be abandoned. */
export function addThreadGrant(runtime: Runtime, key: string): Promise<void> {
  sharedGrants(runtime).add(key);
  return keeperOf(runtime).saveState({ _remembered: [key] });
}

/** The outermost tool call above this agent that is on its thread and has a place for grants, or else the agent itself. */
function keeperOf(runtime: Runtime): Runtime {
  let keeper = runtime;
  for (let above = runtime.parent; above; above = above.parent) {
    if (above.toolCallId !== undefined && above.threadId === runtime.threadId && savedGrants(above)) keeper = above;
  }
  return keeper;
}

function savedGrants(runtime: Runtime): string[] | undefined {
  // `rememberedField` is declared under this key.
  return runtime.readState("_remembered") as string[] | undefined;
}

function sharedGrants({ invocation, threadId }: Runtime): Set<string> {
  const threads = shared.get(invocation) ?? new Map<string | undefined, Set<string>>();
  const grants = threads.get(threadId) ?? new Set();
  shared.set(invocation, threads.set(threadId, grants));
  return grants;
}
