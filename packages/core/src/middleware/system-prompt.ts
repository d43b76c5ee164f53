import { type ContentBlock, SystemMessage } from "@langchain/core/messages";
import type { ModelRequest } from "./types.js";

/**
 * The request with one more block at the end of its system message. Earlier blocks stay byte for byte as they were,
 * which is what lets a provider cache them. A block may carry a provider's own fields beside `text`.
 */
export function appendSystemPrompt<Request extends { systemMessage: SystemMessage }>(
  request: Request,
  block: string | ({ text: string } & Record<string, unknown>),
): Request {
  const { content, additional_kwargs, response_metadata } = request.systemMessage;
  const blocks: ContentBlock[] = typeof content === "string" ? textBlocks(content) : content;
  const { text, ...fields } = typeof block === "string" ? { text: block } : block;
  if (text === "") return request;
  const added = { ...fields, type: "text", text: blocks.length > 0 ? `\n\n${text}` : text };
  const systemMessage = new SystemMessage({ content: [...blocks, added], additional_kwargs, response_metadata });
  return { ...request, systemMessage };
}

export function toSystemMessage(prompt: string | SystemMessage): SystemMessage {
  return typeof prompt === "string" ? new SystemMessage({ content: textBlocks(prompt) }) : prompt;
}

/** A hook changes `systemMessage` or `systemPrompt`. The other follows. */
export function withOneSystemPrompt(request: ModelRequest, before: ModelRequest): ModelRequest {
  if (request.systemMessage === before.systemMessage && request.systemPrompt === before.systemPrompt) return request;
  // A hook may leave either out. As in LangChain, one that sets either to `undefined` takes the prompt away.
  const systemMessage = request.systemMessage ?? before.systemMessage;
  const systemPrompt = request.systemPrompt ?? (Object.hasOwn(request, "systemPrompt") ? "" : before.systemPrompt);
  if (systemMessage !== before.systemMessage) return { ...request, systemPrompt: systemMessage.text };
  if (systemPrompt !== before.systemPrompt) return withText(request, systemPrompt);
  const isRemoved = !request.systemMessage && Object.hasOwn(request, "systemMessage");
  return isRemoved ? withText(request, "") : { ...request, systemPrompt, systemMessage };
}

function withText(request: ModelRequest, systemPrompt: string): ModelRequest {
  return { ...request, systemPrompt, systemMessage: toSystemMessage(systemPrompt) };
}

function textBlocks(text: string): ContentBlock[] {
  return text === "" ? [] : [{ type: "text", text }];
}
