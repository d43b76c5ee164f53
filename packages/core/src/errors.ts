import { getRetryable } from "@langchain/core/errors";
import { isGraphBubbleUp, isInvalidResume } from "@langchain/langgraph";
import { clip } from "./kit/text.js";

/** The codes that core raises. Other packages add their own. */
export type ErrorCode =
  | "invalid_options"
  | "invalid_input"
  | "invalid_response"
  | "middleware_failed"
  | "thread_busy"
  | "lock_lost"
  | "nothing_to_resume"
  | "checkpointer_timeout"
  | "history_missing"
  | "state_too_large"
  | "unsupported_langgraph"
  | (string & {});

export type BackendErrorCode =
  | "not_found"
  | "is_directory"
  | "not_directory"
  | "conflict"
  | "read_only"
  | "denied"
  | "invalid_path"
  | "too_large"
  | "unavailable";

const BRAND = Symbol.for("deep.error");
const BACKEND_BRAND = Symbol.for("deep.error.backend");

/** Every error of ours. Branch on `code`. `instanceof` holds across two installed copies of core. */
export class DeepError extends Error {
  override name = "DeepError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (typeof value !== "object" || value === null) return false;
    if (this === DeepError) return BRAND in value;
    if (this === BackendError) return BACKEND_BRAND in value;
    return Object.prototype.isPrototypeOf.call(this.prototype, value);
  }
}

const STOCK_MESSAGES: Record<BackendErrorCode, string> = {
  not_found: "does not exist",
  is_directory: "is a directory",
  not_directory: "is not a directory, or lies under a file",
  conflict: "changed after it was read, or already exists",
  read_only: "is read-only",
  denied: "may not be accessed",
  invalid_path: "is not a valid path",
  too_large: "is too large",
  unavailable: "cannot be reached right now",
};

/** A failed backend call. Models read the message, so it names virtual paths only. */
export class BackendError extends DeepError {
  override name = "BackendError";
  declare readonly code: BackendErrorCode;
  readonly path: string;

  constructor(code: BackendErrorCode, path: string, { message, cause }: { message?: string; cause?: unknown } = {}) {
    super(code, message ?? `${path} ${STOCK_MESSAGES[code]}.`, cause === undefined ? undefined : { cause });
    this.path = path;
    Object.defineProperty(this, BACKEND_BRAND, { value: true });
  }
}

/** Whether `error` is an abort, an interrupt or a fault in resuming one. A `catch` must throw these on unchanged. */
export function isControlFlow(error: unknown, signal: AbortSignal | undefined): boolean {
  if (signal?.aborted || (error != null && isGraphBubbleUp(error)) || isInvalidResume(error)) return true;
  return error instanceof Error && "lc_error_code" in error && error.lc_error_code === "MISSING_CHECKPOINTER";
}

/** Whether a middleware ended the run on purpose: with a `DeepError` that it marked by `stampRetryable(error, false)`. */
export function isFinalError(error: unknown): boolean {
  return error instanceof DeepError && getRetryable(error) === false;
}

const MAX_MESSAGE_LENGTH = 2000;

/** What was thrown, as short text with no stack trace. */
export function errorMessage(error: unknown): string {
  const message = typeof error === "object" && error !== null && "message" in error ? error.message : error;
  const text = textOf(message)
    .replace(/\n[ \t]+at .*(?::\d+\)?|<anonymous>\)?)$/gm, "")
    .trim();
  if (text === "") return error instanceof Error ? error.name : "unknown error";
  return clip(text, MAX_MESSAGE_LENGTH, "… (cut)");
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return "";
  }
}
