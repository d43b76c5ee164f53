import type { ToolCall } from "@langchain/core/messages";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { END } from "@langchain/langgraph";
import { errorMessage } from "../errors.js";
import { OUTCOME_UNKNOWN } from "../kit/prompt.js";
import { errorResult, lastReply, openCall } from "../tools/results.js";
import { NOT_RUN } from "./prompt.js";
import { closeCalls, endsWave, gatherResults, type Next, openCallsAfter, type ToolTask } from "./routes.js";
import type { Task } from "./task.js";

// A run was stopped, or waits for an answer, and a new message comes. The run is first taken to its end by these nodes,
// which keep what it had finished and give every call a result.

/** Answers a call that may have begun. The last of a wave also answers the calls that were to follow. */
export async function closeCall(task: Task, { callId, ...place }: ToolTask): Promise<Next> {
  const call = openCall(task.state.messages, callId);
  if (call)
    task.update({ messages: [errorResult(call, [OUTCOME_UNKNOWN, ...(await salvage(task, call))].join("\n\n"))] });
  if (!endsWave(place)) return END;
  // Closing may be cut short too, and the run then resumed. It would go on to the model, past the later waves.
  const unsent = openCallsAfter(callId, task.state);
  if (unsent.length > 0) task.update({ messages: unsent.map((each) => errorResult(each, NOT_RUN)) });
  return "model_request";
}

/** Answers the calls that never began, and ends the run. */
export async function closeRun(task: Task): Promise<Next> {
  // Before the first turn, the latest reply is one that the caller wrote.
  if (task.state._run.turns > 0) {
    gatherResults(task);
    closeCalls(task, lastReply(task.state.messages));
  }
  task.update({ stopReason: task.state.stopReason ?? "stopped" });
  return END;
}

/** Lets a tool bring back what an earlier try of its call had finished. Gives its note for the model, if it has one. */
export async function salvage(task: Task, { id = "", name, args }: ToolCall): Promise<string[]> {
  const tool = task.plan.clientTools.get(name);
  if (!tool || !("onAbandoned" in tool) || typeof tool.onAbandoned !== "function") return [];
  const { onAbandoned } = tool;
  task.closesSubagents = true;
  try {
    const run = (): Promise<string | undefined> => onAbandoned(args, task.runtime, { id, state: task.state });
    const note = await AsyncLocalStorageProviderSingleton.runWithConfig(task.innerConfig, run);
    return note ? [note] : [];
  } catch (error) {
    task.config.signal?.throwIfAborted();
    task.warn(name, `onAbandoned failed: ${errorMessage(error)}`);
    return [];
  }
}
