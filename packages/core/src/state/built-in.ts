import type { BaseMessage } from "@langchain/core/messages";
import type { Spending } from "../loop/spending.js";

/** Why a run can end. A middleware adds a reason of its own by merging into this interface. */
export interface StopReasons {
  done: true;
  max_turns: true;
  length: true;
  budget: true;
  stopped: true;
  refused: true;
  no_answer: true;
}

export type StopReason = keyof StopReasons;

/** After these, a hook may send the run back to the model. */
const OPEN_REASONS: readonly StopReason[] = ["done", "length", "stopped", "refused", "no_answer"];

/** Whether a run has met a limit, the loop's or a middleware's. No hook can lift one. */
export function isLimit(reason: StopReason | undefined): boolean {
  return reason !== undefined && !OPEN_REASONS.includes(reason);
}

/** The tokens of one run: its own model calls, and those of its middleware, tools and subagents. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
}

export interface BuiltInState {
  messages: BaseMessage[];
  usage: Usage;
  /** Why the run ended. Unset while it goes on or waits on an interrupt. A hook or a tool that sets it ends the run. */
  stopReason?: StopReason;
}

/** The loop's own bookkeeping, reset at the start of each run. */
export interface RunRecord {
  id: string;
  turns: number;
  /** Replies in a row that were cut off in a tool call. */
  cutOffs: number;
  /** Whether the latest reply was empty or failed, so that the model is being asked again. */
  isAskingAgain?: boolean;
  /** Answers that did not fit the response format. */
  badAnswers: number;
  /** The agent's tools that the latest request did not offer. */
  hiddenTools: string[];
  /** In place of `hiddenTools`, when it is the shorter list: those that it did offer. */
  shownTools?: string[];
  /** The tools that middleware added to it. */
  addedTools: string[];
  /** The idempotency keys of the calls that were open when the state was updated from outside, by call. */
  callKeys?: Record<string, string>;
}

export type LoopState = BuiltInState & { _run: RunRecord; _lateUsage?: Spending[] } & Record<string, unknown>;

export function newRunRecord(): RunRecord {
  return { id: crypto.randomUUID(), turns: 0, cutOffs: 0, badAnswers: 0, hiddenTools: [], addedTools: [] };
}

export function noUsage(): Usage {
  return { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    totalTokens: a.totalTokens + b.totalTokens,
  };
}
