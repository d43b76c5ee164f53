import { classifyModelError, isControlFlow, type Runtime } from "@deep/core";
import { estimateTokens } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import { clipToTokens } from "./tokens.js";
import type { View } from "./view.js";

/** Cutting a summary below this frees too little to be worth what it loses. */
const MIN_SUMMARY_TOKENS = 100;
const SQUEEZE_FACTOR = 4;

export function isOverflow(error: unknown, { signal }: Runtime): boolean {
  return !isControlFlow(error, signal) && classifyModelError(error).kind === "overflow";
}

/**
 * Sends a view that has nothing left to drop. A summary is sized by an estimate, and digits can take twice the tokens
 * that it says. So while the request overflows, the summary loses more of its middle. That is kept only if it helped.
 */
export async function sendSqueezed(
  view: View,
  runtime: Runtime,
  send: (view: View) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { summary } = view;
  let tokens = estimateTokens(summary?.text ?? "");
  for (let sent = view; ;) {
    try {
      const reply = await send(sent);
      if (sent !== view) runtime.updateState({ _summary: sent.summary });
      return reply;
    } catch (error) {
      tokens /= SQUEEZE_FACTOR;
      if (!summary || tokens < MIN_SUMMARY_TOKENS || !isOverflow(error, runtime)) throw error;
      sent = { ...view, summary: { ...summary, text: clipToTokens(summary.text, tokens) } };
    }
  }
}
