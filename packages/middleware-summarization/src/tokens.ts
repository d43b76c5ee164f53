import type { ModelRequest, Tool } from "@deep/core";
import { isMediaBlock } from "@deep/core/kit";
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

/** What one UTF-16 unit costs: a quarter of a token in English words, and a whole one in Chinese. */
function costOf(code: number): number {
  const isLetterOrSpace = code === 0x20 || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
  return isLetterOrSpace ? 0.25 : code < 0x800 ? 0.5 : 1;
}

export function textTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += costOf(text.charCodeAt(index));
  return Math.ceil(tokens);
}

/** How many UTF-16 units at one end of `text` fit in `tokens`. Never half a character. */
export function lengthWithin(text: string, tokens: number, end: "start" | "end" = "start"): number {
  const codeAt = (offset: number): number => text.charCodeAt(end === "start" ? offset : text.length - 1 - offset);
  let length = 0;
  for (let spent = 0; length < text.length && spent < tokens; length++) spent += costOf(codeAt(length));
  const splitsPair = (codeAt(length) & 0xfc00) === (end === "start" ? 0xdc00 : 0xd800);
  return splitsPair ? length + 1 : length;
}

/** `text`, with its middle left out if it is over `tokens`. */
export function clip(text: string, tokens: number): string {
  const head = lengthWithin(text, tokens / 2);
  const tail = text.length - lengthWithin(text, tokens / 2, "end");
  return head >= tail ? text : text.slice(0, head) + OMISSION + text.slice(tail);
}

export function isCall({ type }: ContentBlock): boolean {
  return CALL_BLOCK.test(type);
}

export function estimateMessages(messages: readonly BaseMessage[]): number {
  return sum(messages.map((message) => remembered(message, messageTokens)));
}

/** The system prompt and the tools, as far as they are known at this place in the stack. */
export function estimateOverhead({ systemMessage, tools }: ModelRequest): number {
  return messageTokens(systemMessage) + sum(tools.map((tool) => remembered(tool, toolTokens)));
}

/** The size of a request and its reply, as the provider counted it. 0 if it did not say. */
export function reportedTokens(message: BaseMessage): number {
  const usage = AIMessage.isInstance(message) ? message.usage_metadata : undefined;
  return usage?.input_tokens ? usage.input_tokens + usage.output_tokens : 0;
}

function messageTokens(message: BaseMessage): number {
  const { content } = message;
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const contentTokens = typeof content === "string" ? textTokens(content) : sum(content.map(blockTokens));
  return TOKENS_PER_MESSAGE + contentTokens + sum(calls.map(({ name, args }) => jsonTokens([name, args])));
}

function blockTokens(block: ContentBlock): number {
  const text = block.text ?? block.thinking ?? block.reasoning;
  if (typeof text === "string") return textTokens(text);
  if (!isMediaBlock(block)) return isCall(block) ? 0 : jsonTokens(block);
  if (block.type.includes("image")) return TOKENS_PER_IMAGE;
  const length = ArrayBuffer.isView(block.data) ? block.data.byteLength : JSON.stringify(block).length;
  return Math.max(TOKENS_PER_IMAGE, Math.ceil(length / ENCODED_CHARACTERS_PER_TOKEN));
}

function toolTokens(tool: Tool): number {
  return jsonTokens(convertToOpenAITool(tool));
}

function jsonTokens(value: unknown): number {
  return textTokens(JSON.stringify(value));
}

function remembered<Subject extends object>(subject: Subject, estimate: (subject: Subject) => number): number {
  const tokens = estimates.get(subject) ?? estimate(subject);
  estimates.set(subject, tokens);
  return tokens;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
