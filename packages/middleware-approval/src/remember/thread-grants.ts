import { growingValue, type Invocation, type Runtime } from "@deep/core";
import { z } from "zod";

const MAX_GRANTS = 1000;

const keys = z.array(z.string());

/** The keys of a thread's grants, oldest first. A subagent starts with its parent's, and brings its own back. */
export const rememberedField = growingValue<string[], string[]>(
  keys.default(() => []),
  {
    updateSchema: keys,
    reducer: (known, added) => [...new Set([...known, ...added])].slice(-MAX_GRANTS),
    merge({ before, after }) {
      const added = after.filter((key) => !before.includes(key));
      return { update: added.length > 0 ? added : undefined };
    },
  },
);

/** What the agents of one invocation know, by thread. Through the state alone, siblings would hear only as each ends. */
const live = new WeakMap<Invocation, Map<string | undefined, Set<string>>>();

/** Lets the other agents of the invocation know of the grants in this one's state. */
export function shareThreadGrants(runtime: Runtime): void {
  // `rememberedField` is declared under this key.
  for (const key of (runtime.readState("_remembered") ?? []) as string[]) liveGrants(runtime).add(key);
}

export function hasThreadGrant(runtime: Runtime, key: string): boolean {
  return liveGrants(runtime).has(key);
}

export function addThreadGrant(runtime: Runtime, key: string): Promise<void> {
  liveGrants(runtime).add(key);
  // At once, since a new message may close the step while it waits for another answer.
  return runtime.saveState({ _remembered: [key] });
}

function liveGrants({ invocation, threadId }: Runtime): Set<string> {
  const threads = live.get(invocation) ?? new Map<string | undefined, Set<string>>();
  const grants = threads.get(threadId) ?? new Set();
  live.set(invocation, threads.set(threadId, grants));
  return grants;
}
