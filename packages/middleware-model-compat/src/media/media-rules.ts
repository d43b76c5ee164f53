import type { ModelRequest } from "@deep/core";
import { blocksOf, isMediaBlock, isMediaRefusal, moveMediaAfterResults, withFields } from "@deep/core/kit";
import type { BaseMessage, ContentBlock } from "@langchain/core/messages";
import { MEDIA_OBSTACLES, mediaLeftOut, SEE_ATTACHMENT } from "../prompt.js";
import { eachMessage, isReply, isStandard, type Rule, withBlocks, withMessages } from "../rule.js";
import { speaks, type Target } from "../target.js";
import { type Attachment, attachmentsOf, shown } from "./attachments.js";
import { type Form, type Media, readMedia } from "./read-media.js";
import { type Support, supportOf } from "./support.js";

const TOO_MANY =
  /too many (images|documents)|number of images|at most \d+ image|more than \d+ (images|documents)|many-image|total image size|(request|payload|entity)[ _](size|too[ _]large|exceeds)|^413/i;
/** Local servers fail with a 500 on an image that they cannot decode. */
const UNREADABLE = /image: unknown format|failed to (load|decode|process) image/i;

/** A model may be blind although its profile does not say so. Then no later image is tried on it. */
export const noImages: Rule = {
  name: "no-images",
  appliesTo: () => false,
  refusal:
    /(not|n't) support (the )?(image|vision|multimodal)|image(_url| inputs?)?( modality)? (is|are) (not (supported|enabled)|only supported)|not a multimodal|missing data required for image/i,
  warning: "The model takes no images, so they are now left out",
  request: eachMessage((message) => {
    if (isReply(message) || typeof message.content === "string") return message;
    const isImage = (block: ContentBlock): boolean => isMediaBlock(block) && readMedia(block).kind === "image";
    return withBlocks(
      message,
      message.content.map((block) => (isImage(block) ? noteOn(readMedia(block), "unsupported") : block)),
    );
  }),
};

/** Each attachment goes in a form and to a place that the client takes, or a note stands in for it. */
export const media: Rule = {
  name: "media",
  warning: "The model refused an attachment, which is now left out",
  request(request, target) {
    const attachments = attachmentsOf(request.messages, target);
    return attachments.length > 0 ? withAttachments(request, attachments, target) : request;
  },
  learn({ error, kind, message, request }, target) {
    const sent = shown(attachmentsOf(request.messages, target));
    if (sent.length > 1 && TOO_MANY.test(message)) return { maxMedia: Math.floor(sent.length / 2) };

    const turns = request.messages.filter(isReply).length;
    const newest = sent.filter(({ turn }) => turn === turns);
    // In a request of one turn there is nothing to summarize, so what overflows is a document of many pages.
    const isTooLong = kind === "overflow" && turns <= 1;
    if (sent.length === 0 || !(isTooLong || isMediaRefusal(error) || UNREADABLE.test(message))) return undefined;
    // The older ones have been taken before, so they go only if the request is refused without the newest too.
    const suspects = newest.length > 0 ? newest : sent;
    return { refusedMedia: [...target.lessons.refusedMedia, ...suspects.map(({ key }) => key)] };
  },
};

function withAttachments(request: ModelRequest, attachments: Attachment[], target: Target): ModelRequest {
  const support = supportOf(target);
  let position = 0;
  const fitted = request.messages.map((message) => {
    if (attachments[position]?.message !== message) return message;
    const blocks = blocksOf(message).map((block) => {
      const attachment = attachments[position];
      if (attachment?.block !== block || attachment.message !== message) return block;
      return blockFor(attachment, position++, support);
    });
    return withBlocks(message, blocks);
  });
  const mustMove = (block: ContentBlock, { additional_kwargs }: BaseMessage): boolean =>
    isMediaBlock(block) &&
    !support.inResults.includes(readMedia(block).kind) &&
    additional_kwargs.type !== "computer_call_output";
  const moved = moveMediaAfterResults(fitted, mustMove);
  return withMessages(
    request,
    moved.map((message) => (message.type === "human" ? asClientReadsIt(message, target) : message)),
  );
}

function blockFor({ block, media: read, obstacle }: Attachment, position: number, support: Support): ContentBlock {
  if (obstacle) return noteOn(read, obstacle);
  const lacksName = read.form === "standard" && read.kind === "file" && read.data !== undefined && !read.filename;
  return isOpaque(read) || (support.forms.includes(read.form) && !lacksName) ? block : support.blockOf(read, position);
}

function noteOn({ kind, mimeType = kind, url }: Media, obstacle: keyof typeof MEDIA_OBSTACLES): ContentBlock {
  return { type: "text", text: mediaLeftOut(url ? `${mimeType} at ${url}` : mimeType, MEDIA_OBSTACLES[obstacle]) };
}

function asClientReadsIt(message: BaseMessage, target: Target): BaseMessage {
  const blocks = blocksOf(message);
  if (target.api === "bedrock" && blocks.some(({ type }) => type === "document") && message.text.trim() === "") {
    return withBlocks(message, [{ type: "text", text: SEE_ATTACHMENT }, ...blocks]);
  }
  if (!speaks("openai-chat", "openai-responses", "google")(target) || !blocks.some(isMediaBlock)) return message;
  // These clients read standard blocks only in a message that says that it has them, and then skip some of their own.
  const formOf = (block: ContentBlock): Form | undefined => (isMediaBlock(block) ? readMedia(block).form : undefined);
  if (!isStandard(message) && !blocks.some((block) => formOf(block) === "standard")) return message;
  const content = blocks.map((block, position) =>
    formOf(block) === target.api && !isOpaque(readMedia(block))
      ? supportOf(target).blockOf(readMedia(block), position)
      : block,
  );
  return withFields(message, { content, response_metadata: { ...message.response_metadata, output_version: "v1" } });
}

function isOpaque({ data, url }: Media): boolean {
  return data === undefined && url === undefined;
}
