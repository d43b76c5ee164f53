import { type Agent, defineMiddleware, type Invocation, type Middleware, type Runtime } from "@deep/core";
import { carryOver, pairToolCalls, savedStateOf } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { currentHandover, type Handover, type Values } from "../handover.js";
import { MAX_RECORDS, type TaskRecord } from "./records.js";

/** Without a checkpointer, tasks last as long as their invocation does. */
const unsaved = new WeakMap<Invocation, Map<string, Values>>();

/** The state that a task ended in, if it is still there. */
export async function historyOf(
  { id, namespace }: Pick<TaskRecord, "id" | "namespace">,
  child: Agent | undefined,
  runtime: Runtime,
): Promise<Values | undefined> {
  if (!child || !namespace) return undefined;
  return runtime.checkpointer ? savedStateOf(child, namespace, runtime) : unsaved.get(runtime.invocation)?.get(id);
}

export function keeperOf(id: string, { checkpointer, invocation }: Runtime): Handover["keep"] {
  if (checkpointer) return undefined;
  const states = unsaved.get(invocation) ?? new Map<string, Values>();
  unsaved.set(invocation, states);
  return (state) => {
    states.delete(id);
    states.set(id, state);
    for (const oldest of [...states.keys()].slice(0, -MAX_RECORDS)) states.delete(oldest);
  };
}

export function logOf({ messages }: Values): BaseMessage[] {
  return Array.isArray(messages) ? messages : [];
}

/**
 * Starts a resumed task from the state that it had ended in, so that to every middleware it is one more run on the same
 * thread. The state is copied, since the earlier checkpoints may be pruned while this run waits for a person.
 */
export function createHistory(): Middleware {
  const keep = (state: object): void => currentHandover()?.keep?.({ ...state });
  return defineMiddleware({
    name: "subagent-history",
    inherit: false,
    beforeAgent({ messages }, runtime) {
      const earlier = currentHandover()?.earlier;
      // A task that failed between a reply and its calls has left those open.
      return earlier && carryOver({ ...earlier, messages: [...closed(logOf(earlier)), ...messages] }, runtime);
    },
    beforeModel: keep,
    afterAgent: keep,
  });
}

function closed(log: BaseMessage[]): BaseMessage[] {
  const last = Math.max(
    0,
    log.findLastIndex(({ type }) => type === "ai"),
  );
  return [...log.slice(0, last), ...pairToolCalls(log.slice(last))];
}
