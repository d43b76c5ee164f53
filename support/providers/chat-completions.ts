import type { Schema } from "./checks.js";
import { imageAt } from "./images.js";
import { blocksOf, type CountedReply, dataEvent, newId, parseOr, type Piece, type WireMessage } from "./wire.js";

/** The format that OpenAI and Mistral have in common. */
export interface ChatBody {
  model: string;
  stream?: boolean;
  messages: WireMessage<ChatPart>[];
  tools?: { type: string; function?: FunctionTool }[];
}

export interface FunctionTool {
  name: string;
  parameters?: Schema;
  strict?: boolean | null;
}

export interface ChatPart {
  type: string;
  text?: string;
  image_url?: string | { url?: string };
  file?: { file_id?: string; file_data?: string; filename?: string };
  thinking?: unknown;
}

export function* readChat({ messages, tools = [] }: ChatBody): Iterable<Piece> {
  for (const tool of tools) yield { kind: "tool", name: tool.function?.name ?? tool.type, definition: tool };
  for (const [index, { role, content, tool_calls }] of messages.entries()) {
    const parts: ChatPart[] = blocksOf(content);
    const texts = parts.flatMap(({ text }) => text ?? []);
    if (role === "tool") yield { kind: "result", text: texts.join("\n") };
    else for (const text of texts) yield { kind: role === "system" || role === "developer" ? "system" : "text", text };

    for (const { type, image_url: image, thinking } of parts) {
      if (type === "image_url") yield imageAt(`messages[${index}]`, typeof image === "string" ? image : image?.url);
      if (type === "file" || type === "document_url") yield { kind: "document" };
      if (type === "thinking") yield { kind: "thinking", text: JSON.stringify(thinking ?? "") };
    }
    for (const { function: call } of tool_calls ?? []) {
      yield { kind: "call", name: call.name, args: parseOr(call.arguments, call.arguments) };
    }
  }
}

export function completionOf(model: string, reply: CountedReply, message: object, finish_reason: string): object {
  const choices = [{ index: 0, message: { role: "assistant", ...message }, finish_reason }];
  return { id: newId("chatcmpl-"), object: "chat.completion", created: 1, model, choices, usage: usageOf(reply) };
}

/** Writes the events of one streamed reply, which all have the same id. */
export function startChunks(model: string): (delta?: object, finishReason?: string, rest?: object) => string {
  const head = { id: newId("chatcmpl-"), object: "chat.completion.chunk", created: 1, model };
  return (delta, finishReason, rest) =>
    dataEvent({ ...head, choices: delta ? [{ index: 0, delta, finish_reason: finishReason ?? null }] : [], ...rest });
}

export function usageOf({ usage: { inputTokens, outputTokens } }: CountedReply): object {
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
}

export const DONE = "data: [DONE]\n\n";
