import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";

export const METER_KEY = "deep_task_id";

/**
 * Hears the replies to the model calls that a task's hooks and tools make for themselves. A subagent's tasks have
 * meters of their own, and the metadata of a call says which meter is the nearest.
 */
export class UsageMeter extends BaseCallbackHandler {
  name = "deep_usage_meter";
  override awaitHandlers = true;
  readonly #taskId: string;
  readonly #onReply: (reply: AIMessage) => void;
  readonly #ownCalls = new Set<string>();

  constructor(taskId: string, onReply: (reply: AIMessage) => void) {
    super();
    this.#taskId = taskId;
    this.#onReply = onReply;
  }

  override handleChatModelStart(
    ...[, , callId, , , , metadata]: Parameters<NonNullable<BaseCallbackHandler["handleChatModelStart"]>>
  ): void {
    if (metadata?.[METER_KEY] === this.#taskId) this.#ownCalls.add(callId);
  }

  override handleLLMEnd({ generations }: LLMResult, callId: string): void {
    const generation = generations[0]?.[0];
    if (!this.#ownCalls.delete(callId) || !generation || !("message" in generation)) return;
    if (AIMessage.isInstance(generation.message)) this.#onReply(generation.message);
  }
}
