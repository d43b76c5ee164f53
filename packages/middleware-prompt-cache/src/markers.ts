import type { Tool } from "@deep/core";
import { isRecord, withFields } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";

/** Anthropic's marker is a field of a block. Bedrock's is a block of its own, with this one field. */
export type MarkerKey = "cache_control" | "cachePoint";

type Fields = Record<string, unknown>;

/** Gives the marker to put in place of one, or `undefined` to remove it. */
export type Rewrite = (marker: Fields, key: MarkerKey) => Fields | undefined;

/** The message with each of its markers rewritten, in order. A copy, unless it has none. */
export function rewriteMarkers<Message extends BaseMessage>(message: Message, rewrite: Rewrite): Message {
  if (typeof message.content === "string") return message;
  const blocks = rewriteAll(message.content, rewrite);
  return blocks === message.content ? message : withFields(message, { content: blocks });
}

/** The same for tools. A LangChain tool has its marker in `extras`, which only Anthropic's client reads. */
export function rewriteToolMarkers(tools: Tool[], rewrite: Rewrite): Tool[] {
  return tools.flatMap((tool): Tool[] => (Runnable.isRunnable(tool) ? [tool] : rewriteAll([tool], rewrite)));
}

export function markersInExtras(tools: Tool[]): Fields[] {
  return tools.flatMap((tool) =>
    "extras" in tool && isRecord(tool.extras) && isRecord(tool.extras.cache_control) ? [tool.extras.cache_control] : [],
  );
}

function rewriteAll<Block>(blocks: Block[], rewrite: Rewrite): Block[] {
  const rewritten = blocks.map((block) => (isRecord(block) ? rewriteBlock(block, rewrite) : block));
  if (rewritten.every((block, index) => block === blocks[index])) return blocks;
  // A block keeps its shape, apart from the marker.
  return rewritten.filter((block) => block !== undefined) as Block[];
}

function rewriteBlock(block: Fields, rewrite: Rewrite): Fields | undefined {
  if (isRecord(block.cachePoint)) {
    const cachePoint = rewrite(block.cachePoint, "cachePoint");
    return cachePoint && { ...block, cachePoint };
  }
  // A tool result has blocks of its own, and LangChain's standard blocks keep a marker in `metadata`.
  const content = Array.isArray(block.content) ? rewriteAll(block.content, rewrite) : block.content;
  const metadata = isRecord(block.metadata) ? rewriteBlock(block.metadata, rewrite) : block.metadata;
  let result = block;
  if (content !== block.content) result = { ...result, content };
  if (metadata !== block.metadata) result = { ...result, metadata };
  if (!isRecord(block.cache_control)) return result;

  const { cache_control: _old, ...unmarked } = result;
  const cache_control = rewrite(block.cache_control, "cache_control");
  return cache_control ? { ...unmarked, cache_control } : unmarked;
}
