import { AIMessage, type BaseMessage, type ContentBlock, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { withFields } from "../langgraph/serialization.js";
import { withToolCalls } from "../model/edit-calls.js";

/** A message's own blocks, untranslated. Text that is a string counts as one. */
export function blocksOf({ content }: BaseMessage): ContentBlock[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

/** A reply as any client can take it: its text and its calls, without reasoning, signatures or the provider's tools. */
export function plainReply(reply: AIMessage): AIMessage {
  const texts = blocksOf(reply).flatMap(({ type, text, thought }) => (type === "text" && !thought ? [text] : []));
  const calls = (reply.tool_calls ?? []).map(({ id, name, args }): ToolCall => ({ type: "tool_call", id, name, args }));
  const { id, invalid_tool_calls } = reply;
  return new AIMessage({ id, content: texts.join("").trim(), tool_calls: calls, invalid_tool_calls });
}

/** Gives calls other ids or names, and their results with them. `rename` returns the call itself to keep it. */
export function renameCalls(
  messages: readonly BaseMessage[],
  rename: (call: ToolCall, reply: AIMessage) => ToolCall,
): BaseMessage[] {
  const renamed = new Map<string | undefined, ToolCall>();
  return messages.map((message) => {
    if (renamed.size > 0 && ToolMessage.isInstance(message)) {
      const call = renamed.get(message.tool_call_id);
      return call ? withFields(message, { tool_call_id: call.id, name: call.name }) : message;
    }
    if (message.type !== "ai" || !AIMessage.isInstance(message)) return message;
    const asked = message.tool_calls ?? [];
    const calls = asked.map((call) => {
      const changed = rename(call, message);
      if (changed === call) renamed.delete(call.id);
      else renamed.set(call.id, changed);
      return changed;
    });
    const isSame = calls.every((call, index) => call === asked[index]);
    return isSame ? message : withToolCalls(message, calls, message.invalid_tool_calls);
  });
}

/** Whether the user wrote it. Middleware that writes in the user's role marks its messages with `lc_source`. */
export function isFromUser({ type, additional_kwargs }: BaseMessage): boolean {
  return type === "human" && !additional_kwargs.lc_source;
}

/** The model that wrote a reply, as its provider names it. Each client puts that in a place of its own. */
export function modelNameOf({ response_metadata, additional_kwargs }: AIMessage): string | undefined {
  const name = response_metadata.model_name ?? response_metadata.model ?? additional_kwargs.model;
  return typeof name === "string" ? name : undefined;
}
