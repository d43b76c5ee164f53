import { blocksOf, fieldsOf } from "@deep/core/kit";
import type { BaseMessage, ContentBlock } from "@langchain/core/messages";
import { eachReply, isReply, type Rule, withMessages, withoutBlocks } from "../rule.js";
import { isClaude, speaks } from "../target.js";
import { nameOf } from "../tool-specs.js";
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

/** A model that thinks cannot be made to call a tool. Offering it that tool alone comes nearest. */
export const freeToolChoice: Rule = {
  name: "free-tool-choice",
  appliesTo: () => false,
  refusal: /tool_choice.{0,60}not supported|tool_choice forces/i,
  warning: "The model cannot be made to call a tool, so it may now answer in text",
  request(request) {
    const { toolChoice = "auto", tools } = request;
    if (toolChoice === "auto" || toolChoice === "none") return request;
    const chosen =
      toolChoice === "required" ? tools : tools.filter((tool) => nameOf(tool) === toolChoice.function.name);
    return { ...request, tools: chosen, toolChoice: undefined };
  },
};
