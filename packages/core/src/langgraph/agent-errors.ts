import { ModelRefusalError } from "@langchain/core/errors";
import type { ToolCall } from "@langchain/core/messages";
import { DeepError } from "../errors.js";

// LangChain 1.6 tells its agent's errors apart by this field. Core cannot import their classes, which are in `langchain`.
const BRAND = "~brand";

/** Marks an error about a call's arguments so that LangChain's `ToolInvocationError.isInstance` knows it too. */
export function asInvocationError(error: Error, toolCall: ToolCall): Error {
  const fields = { [BRAND]: "ToolInvocationError", toolCall, toolError: error };
  for (const [key, value] of Object.entries(fields)) Object.defineProperty(error, key, { value, configurable: true });
  return error;
}

/** What a tool threw, without the wrappers that LangChain's `createAgent` puts round it. */
export function originalError(error: unknown): unknown {
  if (!(error instanceof Error) || !(BRAND in error)) return error;
  if (error[BRAND] === "MiddlewareError") return originalError(error.cause ?? error.message);
  return error[BRAND] === "ToolInvocationError" && "toolError" in error ? error.toolError : error;
}

/**
 * A wrapper's failure, marked so that LangChain's middleware around it knows it too. LangChain 1.6 hands them a
 * `ModelRefusalError` as it was thrown, and anything else as a `MiddlewareError`. It knows both by their own fields.
 */
export function forOuterWrappers({ code, message, cause }: DeepError): DeepError {
  const marks = ModelRefusalError.isInstance(cause)
    ? Object.getOwnPropertyDescriptors<object>(cause)
    : { [BRAND]: { value: "MiddlewareError" } };
  return Object.defineProperties(new DeepError(code, message, { cause }), marks);
}
