import { DeepError, defineMiddleware } from "@deep/core";
import { MiddlewareError } from "langchain";

const thrownInModelCall = new WeakSet<Error>();

/** Goes before the program's middleware, so that `asTheirError` can tell which kind of hook has failed. */
export const noteModelCallErrors = defineMiddleware({
  name: "model-call-errors",
  async wrapModelCall(request, handler) {
    try {
      return await handler(request);
    } catch (error) {
      if (MiddlewareError.isInstance(error) && error.cause instanceof Error) thrownInModelCall.add(error.cause);
      throw error;
    }
  },
});

/**
 * A program catches what its middleware throws by class, as in `error instanceof PIIDetectionError`. Our loop wraps that
 * in `middleware_failed`. LangChain's throws it as it is, or from `wrapModelCall` as the cause of a `MiddlewareError`.
 */
export function asTheirError(error: unknown): unknown {
  if (!(error instanceof DeepError) || error.code !== "middleware_failed") return error;
  const { cause = error } = error;
  const isWrapped = cause instanceof Error && !(cause instanceof DeepError) && thrownInModelCall.has(cause);
  return isWrapped ? MiddlewareError.wrap(cause, "middleware") : cause;
}
