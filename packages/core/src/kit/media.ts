import { type BaseMessage, type ContentBlock, HumanMessage } from "@langchain/core/messages";
import { errorMessage } from "../errors.js";
import { withFields } from "../langgraph/serialization.js";
import { classifyModelError } from "../model/classify-error.js";
import { blocksOf } from "./messages.js";
import { MEDIA_FOLLOWS, mediaFrom } from "./prompt.js";
import { sliceWhole } from "./text.js";

const MEDIA_BLOCK = /^((input_)?(image|audio|video|file)|(image|document)_url|document|media)$/;
/** How providers word a complaint about an attachment. */
const ABOUT_MEDIA = /image|pdf|document|media|mime|audio|video|multi-?modal|vision|\bfile|too[ _]large/i;
const MAX_LABEL_LENGTH = 200;

/** Whether a block is an image, a document, a recording or a film, in any client's form. */
export function isMediaBlock({ type }: ContentBlock): boolean {
  return MEDIA_BLOCK.test(type);
}

/** Whether a model's client threw because of an attachment, as far as its words tell. */
export function isMediaRefusal(error: unknown): boolean {
  return classifyModelError(error).kind === "other" && ABOUT_MEDIA.test(errorMessage(error));
}

/** Takes the blocks that `mustMove` picks out of tool results, and puts them in a user message after the turn's results. */
export function moveMediaAfterResults(
  messages: readonly BaseMessage[],
  mustMove: (block: ContentBlock, result: BaseMessage) => boolean,
): BaseMessage[] {
  let content: ContentBlock[] = [];
  return messages.flatMap((message, index) => {
    if (message.type !== "tool") return [message];
    const moved = Array.isArray(message.content) ? message.content.filter((block) => mustMove(block, message)) : [];
    const sent = [moved.length > 0 ? without(moved, message) : message];
    if (moved.length > 0) content.push({ type: "text", text: mediaFrom(message.name, labelOf(message)) }, ...moved);
    if (content.length > 0 && messages[index + 1]?.type !== "tool") {
      // The version tells clients that the blocks may be LangChain's standard ones.
      sent.push(new HumanMessage({ id: `${message.id}-media`, content, response_metadata: { output_version: "v1" } }));
      content = [];
    }
    return sent;
  });
}

function without(moved: ContentBlock[], result: BaseMessage): BaseMessage {
  const kept = [...blocksOf(result).filter((block) => !moved.includes(block)), { type: "text", text: MEDIA_FOLLOWS }];
  const isText = kept.every(({ type }) => type === "text");
  return withFields(result, { content: isText ? kept.map(({ text }) => text).join("\n") : kept });
}

function labelOf({ text }: BaseMessage): string {
  return sliceWhole(text, 0, MAX_LABEL_LENGTH).toWellFormed() || "an attachment";
}
