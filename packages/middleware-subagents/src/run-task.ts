import { answerOf, errorMessage, errorResult, isControlFlow, mergeBack, type Runtime } from "@deep/core";
import { nextGraphNamespace } from "@deep/core/kit";
import type { ToolMessage } from "@langchain/core/messages";
import type { Child } from "./build-child.js";
import { ABANDONED, failed, NO_ANSWER, unfinished } from "./prompt.js";
import type { Values } from "./shared-state.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** A task began, or was resumed. What its subagent streams comes under `namespace`. */
    subagent_started: { subagent: string; callId: string; namespace: string[] };
    /** A task ended. `error` is set if its subagent threw. */
    subagent_ended: { subagent: string; callId: string; error?: string };
  }
}

export interface TaskCall {
  id: string;
  /** The parent's state as its step began. */
  state: Values;
  subagent: string;
  description: string;
}

/** Runs a subagent to its end. Its changes come back even if it fails, as they would on a disk. */
export async function runTask(child: Child, call: TaskCall, runtime: Runtime): Promise<string | ToolMessage> {
  const { id: callId, subagent, description } = call;
  const { configurable, signal, emit } = runtime;
  signal?.throwIfAborted();
  const shared = sharedIn(call.state, runtime);
  emit({ type: "subagent_started", subagent, callId, namespace: nextGraphNamespace(runtime) });

  let state: Values = {};
  let error: string | undefined;
  try {
    for await (state of await child({ description, shared, configurable }));
  } catch (thrown) {
    if (isControlFlow(thrown, signal)) throw thrown;
    error = errorMessage(thrown);
  }
  const notes = mergeBack(runtime, { before: shared, after: state });
  emit({ type: "subagent_ended", subagent, callId, ...(error !== undefined && { error }) });

  const limit = unfinished(state.stopReason);
  const answer = error === undefined ? answerOf(state) : undefined;
  const outcome = error === undefined ? [answer ?? NO_ANSWER, limit] : [failed(subagent, error)];
  const text = [...outcome, ...notes].filter((part) => part !== undefined).join("\n\n");
  return answer === undefined ? errorResult({ id: callId, name: "task" }, text) : text;
}

/** Brings back the changes of a subagent that will never go on. It is started only to read where it had got to. */
export async function abandonTask(
  child: Child,
  call: Omit<TaskCall, "subagent">,
  runtime: Runtime,
): Promise<string | undefined> {
  const shared = sharedIn(call.state, runtime);
  let state: Values = {};
  for await (state of await child({ description: call.description, shared, configurable: runtime.configurable }));
  // Its log holds only its task.
  if (!Array.isArray(state.messages) || state.messages.length <= 1) return undefined;
  return [ABANDONED, ...mergeBack(runtime, { before: shared, after: state })].join("\n\n");
}

function sharedIn(state: Values, { agent }: Runtime): Values {
  return Object.fromEntries(Object.keys(agent.sharedState).map((key) => [key, state[key]]));
}
