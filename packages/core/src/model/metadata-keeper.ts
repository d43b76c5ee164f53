import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";

/**
 * Puts back on a streamed reply what some clients report only beside it: why it ended, without which a reply that was
 * cut off looks whole, and which provider it is from, without which the client drops its reasoning on the next call.
 */
export class MetadataKeeper extends BaseCallbackHandler {
  name = "deep_metadata_keeper";
  override awaitHandlers = true;
  #fromEvents: object | undefined;

  override handleChatModelStreamEvent(event: { event: string; metadata?: object }): void {
    if (event.event === "message-finish") this.#fromEvents = event.metadata;
  }

  override handleLLMEnd({ generations }: LLMResult): void {
    const generation = generations[0]?.[0];
    if (!generation || !("message" in generation) || !AIMessage.isInstance(generation.message)) return;
    const { message, generationInfo } = generation;
    message.response_metadata = { ...this.#fromEvents, ...generationInfo, ...message.response_metadata };
  }
}
