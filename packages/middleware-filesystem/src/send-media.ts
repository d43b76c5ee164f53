import { classifyModelError, errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  HumanMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { viewableBy } from "./media.js";
import * as prompt from "./prompt.js";

/** How providers word a complaint about an attachment. */
const ABOUT_MEDIA = /image|pdf|document|media|multi-?modal|vision|\bfile|too[ _]large/i;

/** A result of `read_file` that holds an image or a PDF. */
interface Attachment {
  result: ToolMessage;
  media: ContentBlock.Multimodal.Image | ContentBlock.Multimodal.File;
}

/**
 * Calls the model with the images and PDFs that `read_file` gave. One that the provider refuses would fail every later
 * call of the thread too, so the call is made again without it: first without the newest, then without any.
 */
export async function sendWithMedia<Request extends ModelRequest<unknown>>(
  request: Request,
  refused: readonly string[],
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { messages, model, runtime } = request;
  if (!messages.some(attachmentOf)) return handler(request);
  const canView = await viewableBy(model, runtime);

  function obstacleTo({ result, media }: Attachment, dropped: string[] = []): string | undefined {
    if (!canView(media.mimeType)) return prompt.MEDIA_UNSUPPORTED;
    return [...refused, ...dropped].includes(result.tool_call_id) ? prompt.MEDIA_REFUSED : undefined;
  }
  const sentFrom = (start: number): string[] =>
    messages
      .slice(start)
      .map(attachmentOf)
      .flatMap((each) => (each && !obstacleTo(each) ? [each.result.tool_call_id] : []));
  const all = sentFrom(0);
  const newest = sentFrom(messages.findLastIndex(({ type }) => type === "ai") + 1);

  async function send(dropped: string[], reason?: unknown): Promise<AIMessage> {
    try {
      const reply = await handler({ ...request, messages: moveMedia(messages, (each) => obstacleTo(each, dropped)) });
      if (dropped.length > 0) {
        runtime.updateState({ _refusedMedia: dropped });
        const message = `The model refused an image or a PDF, which is now left out: ${errorMessage(reason)}`;
        runtime.emit({ type: "warning", source: "filesystem", message });
      }
      return reply;
    } catch (error) {
      if (dropped.length === all.length || isControlFlow(error, runtime.signal) || !isAboutMedia(error)) throw error;
      return send(dropped.length < newest.length ? newest : all, error);
    }
  }
  return send([]);
}

/** OpenAI's Chat Completions takes only text in a tool result, so media go in a user message after a turn's results. */
function moveMedia(messages: BaseMessage[], obstacleTo: (attachment: Attachment) => string | undefined): BaseMessage[] {
  const sent: BaseMessage[] = [];
  let contentBlocks: ContentBlock.Standard[] = [];
  for (const [index, message] of messages.entries()) {
    const attachment = attachmentOf(message);
    if (attachment) {
      const { id, name, tool_call_id, status, text } = attachment.result;
      const obstacle = obstacleTo(attachment);
      const content = `${text}\n${obstacle ?? prompt.MEDIA_FOLLOWS}`;
      sent.push(new ToolMessage({ id, name, tool_call_id, status, content }));
      if (!obstacle) contentBlocks.push({ type: "text", text: prompt.mediaOf(text) }, attachment.media);
    } else {
      sent.push(message);
    }
    if (contentBlocks.length > 0 && messages[index + 1]?.type !== "tool") {
      sent.push(new HumanMessage({ id: `${message.id}-media`, contentBlocks }));
      contentBlocks = [];
    }
  }
  return sent;
}

function attachmentOf(result: BaseMessage): Attachment | undefined {
  if (result.name !== "read_file" || !Array.isArray(result.content) || !ToolMessage.isInstance(result))
    return undefined;
  const media = result.contentBlocks.find((block) => block.type === "image" || block.type === "file");
  return media && { result, media };
}

function isAboutMedia(error: unknown): boolean {
  const { kind } = classifyModelError(error);
  const isRefusal = kind === "other" && ABOUT_MEDIA.test(errorMessage(error));
  return isRefusal || kind === "overflow";
}
