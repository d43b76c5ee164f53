import type { ModelRequest } from "@deep/core";
import { describeModel, withFields } from "@deep/core/kit";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { estimateMessages } from "./tokens.js";
import type { View } from "./view.js";
import { learnWindow } from "./window.js";

/** The smallest window that Ollama chooses by itself. */
const SMALLEST_DEFAULT_WINDOW = 4096;
/** Below this, a count that did not grow says too little. */
const MIN_TELLING_TOKENS = 500;
/** However wrong our estimate of new messages is, the server counts this share of it. */
const SURE_SHARE = 0.3;

/** Our estimate of what the user and the tools had said in a request, before the model's last reply and after it. */
const sentSchema = z.object({ earlier: z.number(), added: z.number() });

/** Notes in Ollama's reply what was really sent, since other middleware may have taken old results out. */
export function withSentTokens(reply: AIMessage, messages: BaseMessage[]): AIMessage {
  if (!isFromOllama(reply)) return reply;
  const start = messages.findLastIndex(({ type }) => type === "ai") + 1;
  const reads = new Set<unknown>();
  const sent = { earlier: 0, added: 0 };
  for (const [index, message] of messages.entries()) {
    // A file that is read again unchanged may yet be sent as a short note.
    if (message.type === "ai" || reads.has(message.content)) continue;
    if (message.name === "read_file") reads.add(message.content);
    sent[index < start ? "earlier" : "added"] += estimateMessages([message]);
  }
  return withFields(reply, { response_metadata: { ...reply.response_metadata, sent_tokens: sent } });
}

/**
 * Whether the server dropped old messages without a word, as Ollama does past its window. It then counts fewer tokens
 * than the request before and what was added since must have. The window is learnt from that request.
 */
export async function hasDroppedMessages(
  { model, runtime }: ModelRequest,
  view: View,
  reply: AIMessage,
): Promise<boolean> {
  const previous = view.recent.slice(view.summary?.keptCount).findLast(({ type }) => type === "ai");
  if (!AIMessage.isInstance(previous) || !isFromOllama(previous) || !isFromOllama(reply)) return false;
  const [then, now] = [previous, reply].map((each) => sentSchema.safeParse(each.response_metadata.sent_tokens).data);
  const before = inputOf(previous);
  if (!then || !now || before < MIN_TELLING_TOKENS || inputOf(reply) === 0) return false;
  const removed = Math.max(0, then.earlier + then.added - now.earlier);
  if (inputOf(reply) >= before + now.added * SURE_SHARE - removed / SURE_SHARE) return false;

  const described = await describeModel(model, runtime);
  // A model that took over from the request's own is not known here.
  if (described.type !== "ollama") return false;
  learnWindow(described, Math.max(SMALLEST_DEFAULT_WINDOW, before), runtime);
  return true;
}

function isFromOllama({ response_metadata }: AIMessage): boolean {
  return response_metadata.model_provider === "ollama";
}

function inputOf({ usage_metadata }: AIMessage): number {
  return usage_metadata?.input_tokens ?? 0;
}
