import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { AIMessage, ToolCall } from "@langchain/core/messages";
import { withToolCalls } from "./edit-calls.js";
import { newCallId, parseArguments } from "./reply.js";

/**
 * A provider may send each of its parallel calls whole, in a chunk of its own. In a v3 stream, some clients number the
 * calls anew in each chunk, so that each overwrites the one before. The events still show them all.
 */
export class OverwrittenCalls {
  readonly #calls: ToolCall[] = [];
  readonly #latestText = new Map<number, string>();

  follow(event: ChatModelStreamEvent): void {
    if (event.event !== "content-block-delta" || event.delta.type !== "block-delta") return;
    const { type, id, name, args: text } = event.delta.fields;
    if (type !== "tool_call_chunk" || typeof name !== "string" || typeof text !== "string") return;
    const earlier = this.#latestText.get(event.index);
    this.#latestText.set(event.index, text);
    // Other clients send one call again and again as it grows.
    if (earlier !== undefined && text !== earlier && text.startsWith(earlier)) return;
    const args = text.endsWith("}") ? parseArguments(text) : undefined;
    const isOwnId = typeof id === "string" && earlier === undefined;
    if (args) this.#calls.push({ type: "tool_call", id: isOwnId ? id : undefined, name, args });
  }

  /** Changes the reply in place, because the client is about to return that very object. */
  restore(reply: AIMessage): void {
    if (this.#calls.length <= this.#latestText.size) return;
    const calls = this.#calls.map((call) => ({ ...call, id: call.id ?? newCallId() }));
    const { content, tool_calls } = withToolCalls(reply, calls);
    Object.assign(reply, { content, tool_calls });
    this.#calls.length = 0;
  }
}
