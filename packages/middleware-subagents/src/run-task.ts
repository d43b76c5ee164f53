import { answerOf, errorMessage, errorResult, isControlFlow, mergeBack, type Runtime } from "@deep/core";
import { nextGraphNamespace } from "@deep/core/kit";
import type { ToolMessage } from "@langchain/core/messages";
import type { Child } from "./build-child.js";
import { failed, NO_ANSWER, unfinished } from "./prompt.js";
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
  const { agent, configurable, signal, emit } = runtime;
  signal?.throwIfAborted();
  const shared = Object.fromEntries(Object.keys(agent.sharedState).map((key) => [key, call.state[key]]));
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
