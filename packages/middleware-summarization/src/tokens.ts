import type { ModelRequest, Tool } from "@deep/core";
import { estimateTokens, isMediaBlock, lengthWithinTokens } from "@deep/core/kit";
import { AIMessage, type BaseMessage, type ContentBlock } from "@langchain/core/messages";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { OMISSION } from "./prompt.js";

const TOKENS_PER_MESSAGE = 4;
/** Providers scale an image down to about this, however many bytes it has. */
const TOKENS_PER_IMAGE = 1600;
/** A rough rate for documents and recordings. */
const ENCODED_CHARACTERS_PER_TOKEN = 40;

/** These repeat what `tool_calls` has. */
const CALL_BLOCK = /^(tool_use|tool_call|tool_call_chunk|input_json_delta|functionCall)$/;

const estimates = new WeakMap<object, number>();

/** `text`, with its middle left out if it is over `tokens`. */
export function clipToTokens(text: string, tokens: number): string {
  const head = lengthWithinTokens(text, tokens / 2);
  const tail = text.length - lengthWithinTokens(text, tokens / 2, "end");
  return head >= tail ? text : text.slice(0, head) + OMISSION + text.slice(tail);
}

export function isCall({ type }: ContentBlock): boolean {
  return CALL_BLOCK.test(type);
}

export function estimateMessages(messages: readonly BaseMessage[]): number {
  return sum(messages.map((message) => remembered(message, messageTokens)));
}

/** The system prompt and the tools, as far as they are known at this place in the stack. */
export function estimateOverhead({ systemMessage, tools, messages }: ModelRequest): number {
  const toolsTokens = sum(tools.map((tool) => remembered(tool, toolTokens)));
  // Middleware further in may leave most tools out. They cannot have been more than a whole request was.
  const reply = messages.findLast(({ type }) => type === "ai");
  return messageTokens(systemMessage) + Math.min(toolsTokens, (reply && reportedTokens(reply)) || Infinity);
}

/** The size of a request and its reply, as the provider counted it. 0 if it did not say. */
export function reportedTokens(message: BaseMessage): number {
  const usage = AIMessage.isInstance(message) ? message.usage_metadata : undefined;
  return usage?.input_tokens ? usage.input_tokens + usage.output_tokens : 0;
}

function messageTokens(message: BaseMessage): number {
  const { content } = message;
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const contentTokens = typeof content === "string" ? estimateTokens(content) : sum(content.map(blockTokens));
  return TOKENS_PER_MESSAGE + contentTokens + sum(calls.map(({ name, args }) => jsonTokens([name, args])));
}

function blockTokens(block: ContentBlock): number {
  const text = block.text ?? block.thinking ?? block.reasoning;
  if (typeof text === "string") return estimateTokens(text);
  if (!isMediaBlock(block)) return isCall(block) ? 0 : jsonTokens(block);
  if (block.type.includes("image")) return TOKENS_PER_IMAGE;
  const length = ArrayBuffer.isView(block.data) ? block.data.byteLength : JSON.stringify(block).length;
  return Math.max(TOKENS_PER_IMAGE, Math.ceil(length / ENCODED_CHARACTERS_PER_TOKEN));
}

function toolTokens(tool: Tool): number {
  return jsonTokens(convertToOpenAITool(tool));
}

function jsonTokens(value: unknown): number {
  return estimateTokens(JSON.stringify(value));
}

function remembered<Subject extends object>(subject: Subject, estimate: (subject: Subject) => number): number {
  const tokens = estimates.get(subject) ?? estimate(subject);
  estimates.set(subject, tokens);
  return tokens;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
