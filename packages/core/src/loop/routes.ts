import {
  type AIMessage,
  type BaseMessage,
  RemoveMessage,
  type ToolCall,
  type ToolMessage,
} from "@langchain/core/messages";
import { END, Send } from "@langchain/langgraph";
import type { JumpTarget, Tool } from "../middleware/types.js";
import { classifyReply } from "../model/classify-reply.js";
import type { LoopState } from "../state/built-in.js";
import { callIn, errorResult, lastReply, unansweredCalls } from "../tools/results.js";
import { firstWave } from "../tools/schedule.js";
import { isReminder } from "./accept-reply.js";
import { NOT_RUN } from "./prompt.js";
import type { Run } from "./run.js";
import type { Task } from "./task.js";

export type Next = "model_request" | "review" | "finish" | typeof END | Send[];

/** The input of a `tools` task. The call itself is in the log, and is not stored again. */
export interface ToolTask {
  callId: string;
  /** Set on the last task of a wave, which sends the next one. */
  isLast?: true;
  /** What stands for `isLast` in a thread in format 1. */
  laterWaves?: unknown;
}

type Toolbox = Pick<Run, "plan" | "addedTools">;

/** Stands for a tool that middleware added before the run was resumed. It might touch anything. */
const UNKNOWN_TOOL: Tool = { access: () => ({ writes: ["/"] }) };

/** To the tools, if the latest reply has calls without results; otherwise to the model. */
export function toTools(state: LoopState, toolbox: Toolbox): Next {
  return sendWave(unansweredCalls(state.messages, lastReply(state.messages)), state, toolbox);
}

export function endsWave({ isLast, laterWaves }: Omit<ToolTask, "callId">): boolean {
  return Boolean(isLast ?? laterWaves);
}

/** To the calls that come after this one in its reply; or to the model, if there are none. */
export function waveAfter(callId: string, state: LoopState, toolbox: Toolbox): Next {
  return sendWave(openCallsAfter(callId, state), state, toolbox);
}

export function openCallsAfter(callId: string, { messages }: LoopState): ToolCall[] {
  const reply = messages.findLast((message): message is AIMessage => callIn(message, callId) !== undefined);
  const calls = reply?.tool_calls ?? [];
  const later = new Set(calls.slice(calls.findIndex(({ id }) => id === callId) + 1));
  return unansweredCalls(messages, reply).filter((call) => later.has(call));
}

function sendWave(calls: ToolCall[], { _run }: LoopState, { plan, addedTools }: Toolbox): Next {
  const toolNamed = (name: string): Tool | undefined =>
    plan.clientTools.get(name) ?? addedTools?.get(name) ?? (_run.addedTools.includes(name) ? UNKNOWN_TOOL : undefined);
  const wave = firstWave(calls, toolNamed);
  if (wave.length === 0) return "model_request";
  return wave.map(({ id: callId = "" }, index) => {
    const input: ToolTask = index === wave.length - 1 ? { callId, isLast: true } : { callId };
    return new Send("tools", input);
  });
}

/** Where a reply leads once it has been reviewed. */
export function afterReply(state: LoopState, toolbox: Toolbox): Next {
  if (state.stopReason) return "finish";
  const reply = lastReply(state.messages);
  const isPaused = reply !== undefined && classifyReply(reply) === "paused";
  const goesOn = reply?.tool_calls?.length || isPaused || messagesAfter(state, reply).some(isReminder);
  return goesOn ? toTools(state, toolbox) : "finish";
}

/** Follows a hook's jump. */
export function jump(task: Task, target: JumpTarget): Next {
  if (target === "tools") return toTools(task.state, task.run);
  if (target === "model") return "model_request";
  task.update({ stopReason: task.state.stopReason ?? "stopped" });
  return "finish";
}

/** Gives a result to each call of `reply` that the run is about to leave behind. */
export function closeCalls(task: Task, reply: AIMessage | undefined): void {
  const results = unansweredCalls(task.state.messages, reply).map((call) => errorResult(call, NOT_RUN));
  if (reply && results.length > 0) insertResults(task, reply, results);
}

/** Logs results directly after their reply, as providers demand. What came in between moves behind them. */
export function insertResults(task: Task, reply: AIMessage, results: ToolMessage[]): void {
  const moved = messagesAfter(task.state, reply).filter(({ type }) => type !== "tool");
  task.update({ messages: [...moved.map(({ id = "" }) => new RemoveMessage({ id })), ...results, ...moved] });
}

/** A tool may add other messages beside its result, and so part it from the results of parallel calls. */
export function gatherResults(task: Task): void {
  const reply = lastReply(task.state.messages);
  const isResult = messagesAfter(task.state, reply).map(({ type }) => type === "tool");
  if (reply && isResult.includes(false) && isResult.indexOf(false) < isResult.lastIndexOf(true))
    insertResults(task, reply, []);
}

function messagesAfter({ messages }: LoopState, reply: AIMessage | undefined): BaseMessage[] {
  return reply ? messages.slice(messages.findLastIndex(({ id }) => id === reply.id) + 1) : [];
}
