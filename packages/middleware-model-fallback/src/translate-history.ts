import { blocksOf, plainReply, renameCalls, withFields } from "@deep/core/kit";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { providerKey } from "./identify-model.js";
import { blockLeftOut } from "./prompt.js";

/** What most providers take. */
const PORTABLE_ID = /^[\w-]{1,40}$/;

/**
 * Lets an agent that has no "model-compat" change providers: the turns that others made are reduced to text and tool
 * calls. The same history always gives the same result, so caches still hit.
 */
export function translateHistory(messages: BaseMessage[], providers: string[]): BaseMessage[] {
  if (providers.length === 0) return messages;
  const foreignIds = new Set<string | undefined>();
  const plain = messages.flatMap((message): BaseMessage[] => {
    if (ToolMessage.isInstance(message) && foreignIds.has(message.tool_call_id)) return [withTextOnly(message)];
    if (!AIMessage.isInstance(message) || !isForeign(message, providers)) return [message];
    for (const { id } of message.tool_calls ?? []) foreignIds.add(id);
    const reply = plainReply(message);
    return reply.content || reply.tool_calls?.length ? [reply] : [];
  });
  return renameCalls(plain, (call) => {
    const { id = "" } = call;
    return foreignIds.has(id) && !PORTABLE_ID.test(id) ? { ...call, id: `call_${sha256(id).slice(0, 24)}` } : call;
  });
}

function isForeign({ response_metadata: { model_provider: provider } }: AIMessage, providers: string[]): boolean {
  return typeof provider === "string" && !providers.includes(providerKey(provider));
}

function withTextOnly(result: ToolMessage): ToolMessage {
  const texts = blocksOf(result).map(({ type, text }) => (typeof text === "string" ? text : blockLeftOut(type)));
  return withFields(result, { content: texts.join("\n") });
}
