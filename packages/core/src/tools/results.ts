import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";

/** A result that tells the model that its call failed. */
export function errorResult({ id = "", name }: Pick<ToolCall, "id" | "name">, content: string): ToolMessage {
  return new ToolMessage({ tool_call_id: id, name, content, status: "error" });
}

export function lastReply(messages: readonly BaseMessage[]): AIMessage | undefined {
  return messages.findLast((message) => AIMessage.isInstance(message));
}

/** The calls of `reply` that nothing after it answers, in the model's order. */
export function unansweredCalls(messages: readonly BaseMessage[], reply: AIMessage | undefined): ToolCall[] {
  const index = messages.findLastIndex(({ id }) => id === reply?.id);
  const [logged, ...later] = index < 0 ? [] : messages.slice(index);
  if (!AIMessage.isInstance(logged)) return [];
  const answered = new Set(later.map((message) => (ToolMessage.isInstance(message) ? message.tool_call_id : null)));
  return (logged.tool_calls ?? []).filter(({ id = "" }) => !answered.has(id));
}

/** The call with this id, unless it has a result. */
export function openCall(messages: readonly BaseMessage[], callId: string): ToolCall | undefined {
  const found = messages.findLast((message) => callIn(message, callId) ?? isResultOf(message, callId));
  return found && callIn(found, callId);
}

export function callIn(message: BaseMessage, callId: string): ToolCall | undefined {
  return AIMessage.isInstance(message) ? message.tool_calls?.find(({ id }) => id === callId) : undefined;
}

export function isResultOf(message: BaseMessage, callId: string): boolean {
  return ToolMessage.isInstance(message) && message.tool_call_id === callId;
}
