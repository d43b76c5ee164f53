import { type AgentInfo, type AgentOptions, answerOf, type Invocation, type Runtime } from "@deep/core";
import { isFromUser } from "@deep/core/kit";
import { type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { Spending } from "./spending.js";
import type { Status } from "./state.js";

export type Values = Record<string, unknown>;

/** What a task takes from the agent and the thread that own it. */
export interface Owner extends Pick<Runtime, "threadId" | "userId" | "configurable" | "context" | "store"> {
  agent: Pick<AgentInfo, "middleware" | "backend" | "tools" | "wholeCheckpoints" | "saveTimeoutMs"> &
    Partial<Pick<AgentOptions, "model">>;
  checkpointer: BaseCheckpointSaver;
  /** The parent's call, whose budget a run that is started now works under. */
  invocation: Invocation;
  /** Bounds the request, and never the task. */
  signal?: AbortSignal;
}

/** A task as it is now. */
export interface Progress {
  status: Status;
  /** What it asks of a person, if it is "waiting". */
  interrupts?: { id: string; value: unknown }[];
  result?: string;
  /** Set if it ended at a limit, and so may not have finished its work. */
  stopReason?: string;
  error?: string;
}

/** Runs the tasks of one subagent. The task's own thread is the one source of truth about it. */
export interface Runner {
  /** Starts a run with the message, in place of any that is going on, and gives its id. Does so once for each `id`. */
  send(taskId: string, message: { id: string; text: string; shared?: Values }, owner: Owner): Promise<string>;
  /** The id of the run that took the message with this `id`, if one did. */
  runFor(taskId: string, messageId: string, owner: Owner): Promise<string | undefined>;
  inspect(taskId: string, owner: Owner): Promise<Progress>;
  /** `answers` is keyed by interrupt id. */
  resume(taskId: string, answers: Values, owner: Owner): Promise<void>;
  cancel(taskId: string, owner: Owner): Promise<void>;
  /** The task's state at the checkpoint `since`, or else at its start, and now. */
  changes?(taskId: string, since: string | undefined, owner: Owner): Promise<Changes | undefined>;
}

export interface Changes {
  before: Values;
  after: Values;
  checkpointId: string;
  /** All that the task has spent, over all of its runs. */
  spent: Spending;
}

/** The progress of a task whose run has ended in this state. */
export function succeeded({ messages, structuredResponse, stopReason }: Values): Progress {
  const log = Array.isArray(messages) ? messages.map((each: BaseMessageLike) => coerceMessageLikeToMessage(each)) : [];
  const run = log.slice(log.findLastIndex(isFromUser) + 1);
  return {
    status: "success",
    result: answerOf({ messages: run, structuredResponse, stopReason }) ?? "",
    ...(typeof stopReason === "string" && stopReason !== "done" && { stopReason }),
  };
}

/** "waiting", if any step of a thread's state has an interrupt. */
export function waitingIn(steps: readonly { interrupts: { id?: string; value?: unknown }[] }[]): Progress | undefined {
  const interrupts = steps.flatMap((step) => step.interrupts).map(({ id = "", value }) => ({ id, value }));
  return interrupts.length > 0 ? { status: "waiting", interrupts } : undefined;
}
