import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";

type StartArguments = Parameters<NonNullable<BaseCallbackHandler["handleChatModelStart"]>>;

/**
 * Follows model calls, and puts back on a streamed reply what some clients report only beside it: why it ended, without
 * which a reply that was cut off looks whole; its provider, without which the client drops its reasoning on the next
 * call; and its model, without which it has no price.
 */
export class ReplyListener extends BaseCallbackHandler {
  name = "deep_reply_listener";
  override awaitHandlers = true;
  readonly #calls = new Map<string, { metadata: Record<string, unknown>; reported?: object }>();
  readonly #onReply: ((reply: AIMessage, metadata: Record<string, unknown>) => void) | undefined;

  constructor(onReply?: (reply: AIMessage, metadata: Record<string, unknown>) => void) {
    super();
    this.#onReply = onReply;
  }

  override handleChatModelStart(...[, , callId, , , , metadata = {}]: StartArguments): void {
    this.#calls.set(callId, { metadata });
  }

  override handleChatModelStreamEvent(event: { event: string; metadata?: object }, callId: string): void {
    const call = this.#calls.get(callId);
    if (call && event.event === "message-finish") call.reported = event.metadata;
  }

  override handleLLMEnd({ generations }: LLMResult, callId: string): void {
    const [call, generation] = [this.#calls.get(callId), generations[0]?.[0]];
    this.#calls.delete(callId);
    if (!call || !generation || !("message" in generation) || !AIMessage.isInstance(generation.message)) return;
    const { message, generationInfo } = generation;
    const { ls_model_name: model_name } = call.metadata;
    const known = { ...(typeof model_name === "string" && { model_name }), ...call.reported, ...generationInfo };
    message.response_metadata = { ...known, ...message.response_metadata };
    this.#onReply?.(message, call.metadata);
  }
}
