import { classifyModelError, DeepError } from "@deep/core";
import type { RunError } from "../types.js";

/** Our errors that say nothing about the run itself, or whose cause may pass. The rest would come again. */
const PASSING_CODES = new Set([
  "worker_lost",
  "lock_lost",
  "thread_busy",
  // An undo closed the question while its answer was on the way. The next try starts from the thread as it is then.
  "nothing_to_resume",
  "checkpointer_timeout",
  "database_unavailable",
  "database_failed",
  "middleware_failed",
  "unavailable",
]);

export function isWorthRetrying(error: unknown): boolean {
  const { kind } = classifyModelError(error);
  if (kind === "rate_limit" || kind === "transient") return true;
  return error instanceof DeepError ? PASSING_CODES.has(error.code) : kind === "other";
}

/** An error's own text may hold a key, a path or a prompt, so the user gets words of ours. */
export function safeErrorOf(error: unknown): RunError {
  const { kind } = classifyModelError(error);
  if (kind === "rate_limit") return { code: "rate_limited", message: "The model is busy. Resume the run in a while." };
  if (kind === "overflow") {
    return { code: "too_long", message: "The conversation is too long for the model. Start a new one." };
  }
  return { code: "run_failed", message: "The run failed. Resume it to go on from its last saved step." };
}
