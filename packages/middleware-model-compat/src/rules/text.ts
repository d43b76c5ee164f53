import type { Tool } from "@deep/core";
import { blocksOf, isRecord, withFields } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { EMPTY_MESSAGE, EMPTY_RESULT } from "../prompt.js";
import { isReply, isResult, isSameList, type Rule, withMessages, withoutBlocks } from "../rule.js";
import { isRealModel, speaks, type Target } from "../target.js";
import { specOf, withSpec, withTools } from "../tool-specs.js";
import { isBlank } from "./history.js";

/** Deeper than any call's arguments go. */
const MAX_DEPTH = 64;

const refusesBlankBlocks = speaks("anthropic", "bedrock");

/** Claude refuses a block of blank text, and most providers a message or a result with nothing in it. */
export const blankText: Rule = {
  name: "blank-text",
  appliesTo: isRealModel,
  request(request, target) {
    const mended = withMessages(
      request,
      request.messages.map((message) => withoutBlankText(message, target)),
    );
    if (!refusesBlankBlocks(target) || !blocksOf(request.systemMessage).some(isBlank)) return mended;
    const content = blocksOf(request.systemMessage).filter((block) => !isBlank(block));
    return { ...mended, systemMessage: withFields(request.systemMessage, { content }) };
  },
};

function withoutBlankText(given: BaseMessage, target: Target): BaseMessage {
  const message = refusesBlankBlocks(target) ? withoutBlocks(given, isBlank) : given;
  const { content } = message;
  const others = blocksOf(message).filter((block) => !isBlank(block));
  // A cache point is no content.
  if (others.some((block) => !("cachePoint" in block))) return message;
  if (isReply(message))
    return refusesBlankBlocks(target) && content.length > 0 ? withFields(message, { content: "" }) : message;

  const takesBlankString = isResult(message)
    ? target.api !== "bedrock"
    : speaks("openai-chat", "openai-responses", "ollama", "other")(target);
  if (typeof content === "string" && takesBlankString) return message;
  const text = isResult(message) ? EMPTY_RESULT : EMPTY_MESSAGE;
  return withFields(message, { content: others.length > 0 ? [{ type: "text", text }, ...others] : text });
}

/** Half an emoji, as cutting a string leaves it, is not valid in JSON for most providers. It becomes U+FFFD. */
export const wholeCharacters: Rule = {
  name: "whole-characters",
  request(request) {
    const tools = request.tools.map(mendTool);
    const systemMessage = withWholeCharacters(request.systemMessage);
    const mended = withMessages(withTools(request, tools), request.messages.map(mendMessage));
    return systemMessage === request.systemMessage ? mended : { ...mended, systemMessage };
  },
};

const mendMessage = unlessSound<BaseMessage>(withWholeCharacters);

const mendTool = unlessSound<Tool>((tool) => {
  const spec = specOf(tool);
  const mended = wellFormed(spec);
  return mended && mended !== spec ? withSpec(tool, mended) : tool;
});

/** Every request of a thread holds the same objects again, so one that needed nothing is not read twice. */
function unlessSound<Subject extends object>(mend: (subject: Subject) => Subject): (subject: Subject) => Subject {
  const sound = new WeakSet<Subject>();
  return (subject) => {
    if (sound.has(subject)) return subject;
    const mended = mend(subject);
    if (mended === subject) sound.add(subject);
    return mended;
  };
}

function withWholeCharacters<Message extends BaseMessage>(message: Message): Message {
  const { content, additional_kwargs, response_metadata } = message;
  if (!isReply(message)) {
    const mended = wellFormed(content);
    return mended === content ? message : withFields(message, { content: mended });
  }
  // A client may resend its own copies of a reply's text and calls, so those are mended whenever these are.
  const said = { content, tool_calls: message.tool_calls };
  if (wellFormed(said) === said) return message;
  return withFields(message, wellFormed({ ...said, additional_kwargs, response_metadata }));
}

/** The data with each string in it made whole, or the data itself if they all are. */
function wellFormed<Data>(data: Data, depth?: number): Data;
function wellFormed(data: unknown, depth = 0): unknown {
  if (typeof data === "string") return data.toWellFormed();
  if (typeof data !== "object" || data === null || ArrayBuffer.isView(data) || depth > MAX_DEPTH) return data;
  const values = Object.values(data);
  const mended = values.map((value) => wellFormed(value, depth + 1));
  if (!isRecord(data)) return isSameList(mended, values) ? data : mended;
  const keys = Object.keys(data);
  if (isSameList(mended, values) && keys.every((key) => key.isWellFormed())) return data;
  return Object.fromEntries(keys.map((key, index) => [key.toWellFormed(), mended[index]]));
}
