import { blocksOf, estimateTokens, isMediaBlock } from "@deep/core/kit";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";

export const READER = "read_file";

/** Below this, a note would save too little to be worth a second read. */
const BULKY_LENGTH = 1500;
const TOKENS_PER_ATTACHMENT = 1600;

/** A tool's result in a request, if it is large enough to matter. */
export interface BulkyResult {
  index: number;
  message: ToolMessage & { id: string };
  call: ToolCall;
}

export function bulkyResultsIn(messages: readonly BaseMessage[]): BulkyResult[] {
  const results: BulkyResult[] = [];
  messages.forEach((message, index) => {
    const call = isBulky(message) && callOf(message, messages, index);
    if (call) results.push({ index, message, call });
  });
  return results;
}

/** One with no id was added to this request alone, and could not be found again. */
function isBulky(message: BaseMessage): message is BulkyResult["message"] {
  if (message.type !== "tool") return false;
  const { content } = message;
  const length = typeof content === "string" ? content.length : tokensOf(message) * 4;
  return length >= BULKY_LENGTH && message.id !== undefined && ToolMessage.isInstance(message);
}

function callOf(result: ToolMessage, messages: readonly BaseMessage[], index: number): ToolCall | undefined {
  let reply = index;
  while (reply > 0 && messages[reply]?.type !== "ai") reply--;
  const message = messages[reply];
  return AIMessage.isInstance(message) ? message.tool_calls?.find(({ id }) => id === result.tool_call_id) : undefined;
}

/** The file that a call names, or "". A program's own `read_file` may have any name for its argument. */
export function pathOf({ name, args }: ToolCall): string {
  const candidates = name === READER ? [args.file_path, args.path, ...Object.values(args)] : [args.file_path];
  return candidates.find((value) => typeof value === "string") ?? "";
}

const estimates = new WeakMap<BaseMessage, number>();

export function tokensOf(message: BaseMessage): number {
  let tokens = estimates.get(message);
  if (tokens !== undefined) return tokens;
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const texts = blocksOf(message).map(({ text, thinking = "" }) => String(text ?? thinking));
  const attachments = blocksOf(message).filter(isMediaBlock).length;
  tokens = estimateTokens(texts.join("") + JSON.stringify(calls)) + attachments * TOKENS_PER_ATTACHMENT;
  estimates.set(message, tokens);
  return tokens;
}
