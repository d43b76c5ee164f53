import { ModelRefusalError } from "@langchain/core/errors";
import { DeepError } from "../errors.js";

/**
 * A wrapper's failure, marked so that LangChain's middleware around it knows it too. LangChain 1.6 hands them a
 * `ModelRefusalError` as it was thrown, and anything else as a `MiddlewareError`. It knows both by their own fields.
 */
export function forOuterWrappers({ code, message, cause }: DeepError): DeepError {
  const marks = ModelRefusalError.isInstance(cause)
    ? Object.getOwnPropertyDescriptors<object>(cause)
    : { "~brand": { value: "MiddlewareError" } };
  return Object.defineProperties(new DeepError(code, message, { cause }), marks);
}
