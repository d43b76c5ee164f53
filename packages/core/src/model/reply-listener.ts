import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import { AIMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import { fieldsOf } from "../fields-of.js";
import { reasonsOf } from "./classify-reply.js";

type StartArguments = Parameters<NonNullable<BaseCallbackHandler["handleChatModelStart"]>>;

/** What is known of one model call. All but its metadata comes from a v3 stream's events. */
interface Call {
  metadata: Record<string, unknown>;
  provider?: string;
  finish?: Extract<ChatModelStreamEvent, { event: "message-finish" }>;
}

/**
 * Follows model calls, and puts back on a streamed reply what some clients report only beside it: why it ended, without
 * which a reply that was cut off looks whole; its provider, without which the client drops its reasoning on the next
 * call; and its model, without which it has no price.
 */
export class ReplyListener extends BaseCallbackHandler {
  name = "deep_reply_listener";
  override awaitHandlers = true;
  readonly #calls = new Map<string, Call>();
  readonly #onReply: ((reply: AIMessage, metadata: Record<string, unknown>) => void) | undefined;

  constructor(onReply?: (reply: AIMessage, metadata: Record<string, unknown>) => void) {
    super();
    this.#onReply = onReply;
  }

  override handleChatModelStart(...[, , callId, , , , metadata = {}]: StartArguments): void {
    this.#calls.set(callId, { metadata });
  }

  override handleChatModelStreamEvent(event: ChatModelStreamEvent, callId: string): void {
    const call = this.#calls.get(callId);
    if (!call) return;
    if (event.event === "message-finish") call.finish = event;
    if (event.event === "provider") call.provider = event.provider;
  }

  override handleLLMEnd({ generations }: LLMResult, callId: string): void {
    const [call, generation] = [this.#calls.get(callId), generations[0]?.[0]];
    this.#calls.delete(callId);
    if (!call || !generation || !("message" in generation) || !AIMessage.isInstance(generation.message)) return;
    const { message, generationInfo } = generation;
    const { ls_model_name: model_name } = call.metadata;
    message.response_metadata = {
      ...(typeof model_name === "string" && { model_name }),
      ...(call.provider !== undefined && { model_provider: call.provider }),
      ...fieldsOf(fieldsOf(call.finish).metadata),
      ...generationInfo,
      ...message.response_metadata,
    };
    if (hasBrokenOff(message, call)) message.response_metadata.normalized_finish_reason = "error";
    this.#onReply?.(message, call.metadata);
  }
}

/**
 * A client takes a stream that just stops for a whole reply. A provider ends a sound one with a reason, or at least with
 * its usage. Of a client that names no provider and no model, as in a test, silence proves nothing.
 */
function hasBrokenOff(reply: AIMessage, { metadata, provider, finish }: Call): boolean {
  const isChunk = "tool_call_chunks" in reply;
  const isProviderStream = provider !== undefined || (isChunk && reply.response_metadata.model_provider !== undefined);
  const usage = isChunk ? reply.usage_metadata : finish?.usage;
  return isProviderStream && metadata.ls_model_name !== undefined && !usage && reasonsOf(reply).length === 0;
}
