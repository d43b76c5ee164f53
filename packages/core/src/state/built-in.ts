import type { BaseMessage } from "@langchain/core/messages";

export const STOP_REASONS = ["done", "max_turns", "length", "budget", "stopped", "refused", "no_answer"] as const;

export type StopReason = (typeof STOP_REASONS)[number];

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
}

export type LoopState = BuiltInState & { _run: RunRecord } & Record<string, unknown>;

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
