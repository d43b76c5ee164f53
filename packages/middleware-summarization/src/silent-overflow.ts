import type { ModelRequest } from "@deep/core";
import { describeModel } from "@deep/core/kit";
import { AIMessage } from "@langchain/core/messages";
import { estimateMessages } from "./tokens.js";
import type { View } from "./view.js";
import { learnWindow } from "./window.js";

/** The smallest window that Ollama chooses by itself. */
const SMALLEST_DEFAULT_WINDOW = 4096;
/** Below this, a count that did not grow says too little. */
const MIN_TELLING_TOKENS = 500;
/** However wrong our estimate of new messages is, the server counts this share of it. */
const SURE_SHARE = 0.3;

/**
 * Whether the server dropped old messages without a word, as Ollama does past its window. It then counts fewer tokens
 * than the request before and what was added since must have. The window is learnt from that request.
 */
export async function hasDroppedMessages(
  { model, runtime }: ModelRequest,
  view: View,
  reply: AIMessage,
): Promise<boolean> {
  const sinceSummary = view.recent.slice(view.summary?.keptCount);
  const index = sinceSummary.findLastIndex((message) => AIMessage.isInstance(message));
  const previous = sinceSummary[index];
  if (!AIMessage.isInstance(previous) || ![previous, reply].every(isFromOllama)) return false;
  const before = inputOf(previous);
  if (before < MIN_TELLING_TOKENS || inputOf(reply) === 0) return false;
  if (inputOf(reply) >= before + estimateMessages(sinceSummary.slice(index + 1)) * SURE_SHARE) return false;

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
