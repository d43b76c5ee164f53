import { classifyModelError, errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import { isMediaBlock, isMediaRefusal, moveMediaAfterResults, withFields } from "@deep/core/kit";
import { type AIMessage, type BaseMessage, type ContentBlock, ToolMessage } from "@langchain/core/messages";
import { viewableBy } from "./media.js";
import * as prompt from "./prompt.js";

/**
 * Lets `read_file` show images and PDFs in an agent that has no "model-compat", which otherwise sees to all media. They
 * go where every provider takes them. If one is refused, the call is made again without the newest, then without any.
 */
export async function sendWithMedia<Request extends ModelRequest<unknown>>(
  request: Request,
  refused: readonly string[],
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { messages, model, runtime } = request;
  const hasCompat = runtime.agent.middleware.some(({ name }) => name === "model-compat");
  if (hasCompat || !messages.some(mediaOf)) return handler(request);
  const canView = await viewableBy(model, runtime);

  function withNote(message: BaseMessage, dropped: string[] = []): BaseMessage {
    const media = mediaOf(message);
    const noted = (note: string): BaseMessage => withFields(message, { content: `${message.text}\n${note}` });
    if (media && !canView(media.mimeType)) return noted(prompt.MEDIA_UNSUPPORTED);
    return media && [...refused, ...dropped].includes(callIdOf(message)) ? noted(prompt.MEDIA_REFUSED) : message;
  }
  const sentFrom = (start: number): string[] =>
    messages.slice(start).flatMap((message) => (mediaOf(withNote(message)) ? [callIdOf(message)] : []));
  const all = sentFrom(0);
  const newest = sentFrom(messages.findLastIndex(({ type }) => type === "ai") + 1);

  async function send(dropped: string[], reason?: unknown): Promise<AIMessage> {
    try {
      const noted = messages.map((message) => withNote(message, dropped));
      const moved = moveMediaAfterResults(noted, (block, result) => block === mediaOf(result));
      const reply = await handler({ ...request, messages: moved });
      if (dropped.length > 0) {
        runtime.updateState({ _refusedMedia: dropped });
        const message = `The model refused an image or a PDF, which is now left out: ${errorMessage(reason)}`;
        runtime.emit({ type: "warning", source: "filesystem", message });
      }
      return reply;
    } catch (error) {
      const isAboutMedia = isMediaRefusal(error) || classifyModelError(error).kind === "overflow";
      if (dropped.length === all.length || isControlFlow(error, runtime.signal) || !isAboutMedia) throw error;
      return send(dropped.length < newest.length ? newest : all, error);
    }
  }
  return send([]);
}

function mediaOf({ name, content }: BaseMessage): ContentBlock | undefined {
  return name === "read_file" && Array.isArray(content) ? content.find(isMediaBlock) : undefined;
}

function callIdOf(message: BaseMessage): string {
  return ToolMessage.isInstance(message) ? message.tool_call_id : "";
}
