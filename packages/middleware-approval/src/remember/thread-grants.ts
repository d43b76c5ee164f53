import { growingValue, type Invocation, type Runtime } from "@deep/core";
import { z } from "zod";

const MAX_GRANTS = 1000;

const keys = z.array(z.string());

/** The keys of a thread's grants, oldest first. */
export const rememberedField = growingValue<string[], string[]>(
  keys.default(() => []),
  { updateSchema: keys, reducer: (known, added) => [...new Set([...known, ...added])].slice(-MAX_GRANTS) },
);

/** What an agent and its subagents share for one invocation. Each has a state of its own, and siblings run at once. */
interface Shared {
  grants: Set<string>;
  /** The tool calls that are under way, outermost first. */
  openCalls: Set<Runtime>;
}

/** By thread, since a tool may run another thread within the invocation. */
const shared = new WeakMap<Invocation, Map<string | undefined, Shared>>();

/** Lets the other agents of the invocation know of the grants in this one's state. */
export function shareThreadGrants(runtime: Runtime): void {
  // `rememberedField` is declared under this key.
  for (const key of (runtime.readState("_remembered") ?? []) as string[]) sharedBy(runtime).grants.add(key);
}

/** Runs a tool call. A subagent that it starts finds this agent's grants, and can add to them. */
export async function withThreadGrants<Result>(runtime: Runtime, call: () => Promise<Result>): Promise<Result> {
  shareThreadGrants(runtime);
  const { openCalls } = sharedBy(runtime);
  openCalls.add(runtime);
  try {
    return await call();
  } finally {
    openCalls.delete(runtime);
  }
}

export function hasThreadGrant(runtime: Runtime, key: string): boolean {
  return sharedBy(runtime).grants.has(key);
}

/** Saves it at once, and in the top agent's state: a subagent's state ends with its task, which may be abandoned. */
export async function addThreadGrant(runtime: Runtime, key: string): Promise<void> {
  const { grants, openCalls } = sharedBy(runtime);
  grants.add(key);
  const [outermost] = openCalls;
  const keeper = outermost && outermost.agent.depth < runtime.agent.depth ? outermost : runtime;
  await keeper.saveState({ _remembered: [key] });
}

function sharedBy({ invocation, threadId }: Runtime): Shared {
  const threads = shared.get(invocation) ?? new Map<string | undefined, Shared>();
  const own = threads.get(threadId) ?? { grants: new Set(), openCalls: new Set() };
  shared.set(invocation, threads.set(threadId, own));
  return own;
}
