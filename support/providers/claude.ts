import type { Schema } from "./checks.js";
import { blocksOf, type Piece } from "./wire.js";

/** A request to Claude in the Messages format, which Bedrock turns its own into. */
export interface ClaudeBody {
  model?: string;
  stream?: boolean;
  system?: string | ClaudeBlock[];
  messages: { role: string; content: string | ClaudeBlock[] }[];
  tools?: { type?: string; name: string; input_schema?: Schema; strict?: boolean; defer_loading?: boolean }[];
  tool_choice?: { type: string };
  thinking?: { type: string; block_binding?: { prefix_mismatch_behavior?: string } };
}

export interface ClaudeBlock {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  data?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: string | ClaudeBlock[];
  is_error?: boolean;
  source?: { type: string; media_type?: string; data?: string };
  cache_control?: unknown;
}

export interface PlacedBlock {
  block: ClaudeBlock;
  /** As errors write it: `messages.1.content.0`. */
  path: string;
}

export interface Turn {
  role: string;
  /** Of its first message. */
  index: number;
  blocks: PlacedBlock[];
}

/** Messages of one role that follow each other count as one turn. */
export function turnsOf({ messages }: ClaudeBody): Turn[] {
  const turns: Turn[] = [];
  for (const [index, { role, content }] of messages.entries()) {
    const blocks = place(content, `messages.${index}.content`);
    const last = turns.at(-1);
    if (last?.role === role) last.blocks.push(...blocks);
    else turns.push({ role, index, blocks });
  }
  return turns;
}

/** The blocks of every message, with those inside tool results. */
export function allBlocksOf(body: ClaudeBody): PlacedBlock[] {
  const withInner = (placed: PlacedBlock): PlacedBlock[] => {
    const { type, content } = placed.block;
    const hasBlocks = type === "tool_result" && Array.isArray(content);
    return hasBlocks ? [placed, ...place(content, `${placed.path}.tool_result.content`)] : [placed];
  };
  return turnsOf(body).flatMap(({ blocks }) => blocks.flatMap(withInner));
}

export function place(content: ClaudeBody["system"], path: string): PlacedBlock[] {
  return blocksOf(content).map((block, index) => ({ block, path: `${path}.${index}` }));
}

export function isThinking({ type }: ClaudeBlock): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

export function textIn(content: ClaudeBody["system"]): string {
  return blocksOf(content)
    .flatMap(({ text }) => text ?? [])
    .join("\n");
}

export function* readClaude(body: ClaudeBody): Iterable<Piece> {
  for (const { text = "" } of blocksOf(body.system)) yield { kind: "system", text };
  for (const tool of body.tools ?? []) yield { kind: "tool", name: tool.name, definition: tool };
  const replies = turnsOf(body).filter(({ role }) => role === "assistant");
  const continuing = replies.flatMap(({ blocks }) =>
    blocks.filter((_, index) => blocks[index - 1]?.block.type === "text").map(({ path }) => path),
  );
  for (const { block, path } of allBlocksOf(body)) {
    const { type, text = "", thinking = "", name = "", source } = block;
    if (type === "text" && !path.includes("tool_result"))
      yield { kind: "text", text, continues: continuing.includes(path) };
    if (isThinking(block)) yield { kind: "thinking", text: thinking };
    if (type === "tool_use") yield { kind: "call", name, args: block.input };
    if (type === "tool_result") yield { kind: "result", text: textIn(block.content) };
    if (type === "image") yield { kind: "image", path, data: source?.data, mediaType: source?.media_type };
    if (type === "document") yield { kind: "document" };
  }
}
