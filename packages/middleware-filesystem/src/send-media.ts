import { classifyModelError, errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  HumanMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { canView } from "./media.js";
import * as prompt from "./prompt.js";

/** How providers word a complaint about an attachment. */
const ABOUT_MEDIA = /image|pdf|document|media|multi-?modal|vision|\bfile|too[ _]large/i;

/**
 * Calls the model with the images and PDFs that `read_file` gave. One that the provider refuses would fail every later
 * call of the thread too, so the call is made again without it: first without the newest, then without any.
 */
export async function sendWithMedia<Request extends ModelRequest<unknown>>(
  request: Request,
  refused: readonly string[],
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { messages, runtime } = request;
  const idsFrom = (start: number): string[] =>
    messages
      .slice(start)
      .filter((message): message is ToolMessage => canSend(request, mediaIn(message)))
      .flatMap(({ tool_call_id: id }) => (refused.includes(id) ? [] : [id]));
  const all = idsFrom(0);
  const newest = idsFrom(messages.findLastIndex(({ type }) => type === "ai") + 1);

  async function send(dropped: string[], reason?: unknown): Promise<AIMessage> {
    try {
      const reply = await handler({ ...request, messages: attachMedia(request, [...refused, ...dropped]) });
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
function attachMedia(request: ModelRequest<unknown>, refused: readonly string[]): BaseMessage[] {
  const sent: BaseMessage[] = [];
  let contentBlocks: ContentBlock.Standard[] = [];
  for (const [index, message] of request.messages.entries()) {
    const media = mediaIn(message);
    if (media && ToolMessage.isInstance(message)) {
      const { id, name, tool_call_id, status, text } = message;
      const obstacle =
        (!canSend(request, media) && prompt.MEDIA_UNSUPPORTED) ||
        (refused.includes(tool_call_id) && prompt.MEDIA_REFUSED);
      sent.push(
        new ToolMessage({ id, name, tool_call_id, status, content: `${text}\n${obstacle || prompt.MEDIA_FOLLOWS}` }),
      );
      if (!obstacle) contentBlocks.push({ type: "text", text: prompt.mediaOf(text) }, media);
    } else {
      sent.push(message);
    }
    if (contentBlocks.length > 0 && request.messages[index + 1]?.type !== "tool") {
      sent.push(new HumanMessage({ id: `${message.id}-media`, contentBlocks }));
      contentBlocks = [];
    }
  }
  return sent;
}

type Media = ContentBlock.Multimodal.Image | ContentBlock.Multimodal.File;

function mediaIn({ type, name, content }: BaseMessage): Media | undefined {
  if (type !== "tool" || name !== "read_file" || typeof content === "string") return undefined;
  return content.find((block): block is Media => block.type === "image" || block.type === "file");
}

function canSend({ model }: ModelRequest<unknown>, media: Media | undefined): boolean {
  return media !== undefined && canView(model, media.mimeType);
}

function isAboutMedia(error: unknown): boolean {
  const { kind } = classifyModelError(error);
  return kind === "overflow" || (kind === "other" && ABOUT_MEDIA.test(errorMessage(error)));
}
