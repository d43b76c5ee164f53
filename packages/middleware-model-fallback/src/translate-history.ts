import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { providerKey } from "./identify-model.js";
import { blockLeftOut } from "./prompt.js";

/** What every provider takes. */
const PORTABLE_ID = /^[\w-]{1,40}$/;

/**
 * Reduces the turns that other providers made to text and tool calls. Their reasoning, server tools and ids mean
 * nothing to this one, which refuses them. The same history always gives the same result, so caches still hit.
 */
export function translateHistory(messages: BaseMessage[], providers: string[]): BaseMessage[] {
  if (providers.length === 0) return messages;
  const foreignIds = new Map<string, string>();

  return messages.flatMap((message, position): BaseMessage[] => {
    if (ToolMessage.isInstance(message)) {
      const id = foreignIds.get(message.tool_call_id);
      return [id === undefined ? message : plainResult(message, id)];
    }
    if (!AIMessage.isInstance(message) || !isForeign(message, providers)) return [message];

    const calls = (message.tool_calls ?? []).map(({ id = "", name, args }, index): ToolCall => {
      const portableId = PORTABLE_ID.test(id) ? id : `call_${position}_${index}`;
      foreignIds.set(id, portableId);
      return { type: "tool_call", id: portableId, name, args };
    });
    const content = message.text.trim();
    return content || calls.length > 0 ? [new AIMessage({ id: message.id, content, tool_calls: calls })] : [];
  });
}

function isForeign({ response_metadata: { model_provider: provider } }: AIMessage, providers: string[]): boolean {
  return typeof provider === "string" && !providers.includes(providerKey(provider));
}

/** Not every provider takes an image or a file as a result. */
function plainResult({ id, name, status, content }: ToolMessage, callId: string): ToolMessage {
  const texts =
    typeof content === "string"
      ? [content]
      : content.map(({ type, text }) => (typeof text === "string" ? text : blockLeftOut(type)));
  return new ToolMessage({ id, name, status, tool_call_id: callId, content: texts.join("\n") });
}
