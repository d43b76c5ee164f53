import { blocksOf, plainReply } from "@deep/core/kit";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { calledTool, toolGave } from "../prompt.js";
import { isReply, isResult, type Rule, withMessages } from "../rule.js";
import { speaks } from "../target.js";

/** Bedrock refuses calls and results in a request that offers no tool, as a last request for an answer may. */
export const callsAsText: Rule = {
  name: "calls-as-text",
  appliesTo: speaks("bedrock"),
  refusal: /toolConfig field must be defined/,
  request: (request) => (request.tools.length > 0 ? request : withMessages(request, request.messages.map(asText))),
};

function asText(message: BaseMessage): BaseMessage {
  const { id, name } = message;
  if (isResult(message))
    return new HumanMessage({ id, content: [{ type: "text", text: toolGave(name) }, ...blocksOf(message)] });
  if (!isReply(message) || !message.tool_calls?.length) return message;
  const lines = [plainReply(message).text, ...message.tool_calls.map((call) => calledTool(call.name, call.args))];
  return new AIMessage({ id, content: lines.join("\n").trim() });
}
