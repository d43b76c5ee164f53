import { blocksOf, fieldsOf } from "@deep/core/kit";
import type { BaseMessage, ContentBlock } from "@langchain/core/messages";
import { eachReply, isReply, type Rule, withMessages, withoutBlocks } from "../rule.js";
import { isClaude, speaks } from "../target.js";
import { isBlank, isReasoning } from "./history.js";

/** Claude takes thinking back only with its signature, and never as the end of a message. */
export const signedThinking: Rule = {
  name: "signed-thinking",
  appliesTo: isClaude,
  request: eachReply((reply) => {
    const blocks = blocksOf(reply);
    const lastSaid = blocks.findLastIndex((block) => !isReasoning(block) && !isBlank(block));
    const end = reply.tool_calls?.length ? blocks.length : lastSaid;
    return withoutBlocks(reply, (block, index) => isUnsigned(block) || (index > end && isReasoning(block)));
  }),
};

function isUnsigned({ type, signature }: ContentBlock): boolean {
  return (type === "thinking" || type === "reasoning") && !signature;
}

/** A paused turn may end in a search that has yet to run. If the user speaks first, it never gets its result. */
export const unansweredServerTools: Rule = {
  name: "unanswered-server-tools",
  appliesTo: speaks("anthropic"),
  request(request) {
    const { messages } = request;
    const lastFromUser = messages.findLastIndex(({ type }) => type === "human");
    const replies = messages.slice(0, Math.max(0, lastFromUser)).filter(isReply);
    if (!replies.some((reply) => blocksOf(reply).some(isServerCall))) return request;

    const answered = new Set(replies.flatMap(blocksOf).map(answeredId));
    const isUnanswered = (block: ContentBlock): boolean => isServerCall(block) && !answered.has(block.id);
    const mend = (message: BaseMessage, index: number): BaseMessage =>
      index < lastFromUser ? withoutBlocks(message, isUnanswered) : message;
    return withMessages(request, messages.map(mend));
  },
};

function isServerCall({ type }: ContentBlock): boolean {
  return type === "server_tool_use" || type === "server_tool_call";
}

function answeredId({ tool_use_id, toolCallId, value }: ContentBlock): unknown {
  return tool_use_id ?? toolCallId ?? fieldsOf(value).tool_use_id;
}
