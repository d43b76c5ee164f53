import type { Runtime } from "@deep/core";

/**
 * Names one tool call, and stays the same when the call is resumed. With `version: "v1"`, LangChain's `createAgent`
 * gives all the calls of a reply one idempotency key.
 */
export function callKeyOf({ agent, idempotencyKey, toolCallId }: Runtime): string {
  return agent.loop === "langchain" ? `${idempotencyKey}:${toolCallId}` : idempotencyKey;
}
