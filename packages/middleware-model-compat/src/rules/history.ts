import { withToolCalls } from "@deep/core";
import { blocksOf, fieldsOf, pairToolCalls, plainReply } from "@deep/core/kit";
import type { AIMessage, BaseMessage, ContentBlock } from "@langchain/core/messages";
import { eachReply, isReply, type Rule, withMessages, withoutBlocks } from "../rule.js";
import { isRealModel, speaks, type Target } from "../target.js";

const ABOUT_REASONING =
  /thinking`? block|thinking\.signature|thought.signature|reasoningContent|'reasoning'|Item with id|encrypted content/i;

/**
 * Signed or stored reasoning can go stale: Claude binds it to the very prompt, tools and messages that came before, so
 * a summary or a change of memory is enough. All of it so far is then left out for good, and what follows is signed anew.
 */
export const refusedReasoning: Rule = {
  name: "refused-reasoning",
  request(request, target) {
    const { reasoningUntil } = target.lessons;
    if (reasoningUntil === undefined) return request;
    const last = request.messages.findLastIndex(({ id }) => id === reasoningUntil);
    const mend = (message: BaseMessage, index: number): BaseMessage =>
      index <= last && isReply(message) ? withoutReasoning(message, target) : message;
    return withMessages(request, request.messages.map(mend));
  },
  learn({ kind, message, request }, { lessons }) {
    const reasoningUntil = request.messages.findLast(isReply)?.id;
    const isNew = reasoningUntil !== undefined && reasoningUntil !== lessons.reasoningUntil;
    return kind === "other" && isNew && ABOUT_REASONING.test(message) ? { reasoningUntil } : undefined;
  },
};

/** Elsewhere than at Anthropic, reasoning is tied to the calls and the items beside it. */
function withoutReasoning(reply: AIMessage, { api }: Target): AIMessage {
  return api === "anthropic" ? withoutBlocks(reply, isReasoning) : plainReply(reply);
}

export function isReasoning(block: ContentBlock): boolean {
  const { type, thought } = block.type === "non_standard" ? fieldsOf(block.value) : block;
  return thought === true || /thinking|reasoning/.test(String(type));
}

/** A middleware that takes a call out of `tool_calls` alone leaves its block behind, which then has no result. */
export const callBlocks: Rule = {
  name: "call-blocks",
  appliesTo: speaks("anthropic", "openai-responses"),
  request: eachReply((reply) => {
    const { tool_calls: calls = [], invalid_tool_calls, response_metadata } = reply;
    const copies = [...blocksOf(reply), ...[fieldsOf(response_metadata).output ?? []].flat().map(fieldsOf)];
    const isLeftBehind = ({ type, id, call_id = id }: Record<string, unknown>): boolean =>
      /^(tool_use|tool_call|function_call)$/.test(String(type)) && !calls.some((call) => call.id === call_id);
    return copies.some(isLeftBehind) ? withToolCalls(reply, calls, invalid_tool_calls) : reply;
  }),
};

/** A reply with nothing but thinking or blank text is refused, or leaves a reasoning item with nothing to follow it. */
export const hollowReplies: Rule = {
  name: "hollow-replies",
  appliesTo: isRealModel,
  request: (request) =>
    withMessages(
      request,
      request.messages.filter((message) => !isReply(message) || !isHollow(message)),
    ),
};

function isHollow(reply: AIMessage): boolean {
  if (reply.tool_calls?.length || reply.invalid_tool_calls?.length) return false;
  return blocksOf(reply).every((block) => isReasoning(block) || isBlank(block));
}

export function isBlank({ type, text }: ContentBlock): boolean {
  return type === "text" && (typeof text !== "string" || text.trim() === "");
}

export const pairedCalls: Rule = {
  name: "paired-calls",
  request: (request) => withMessages(request, pairToolCalls(request.messages)),
};
