import { type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import type { Runtime } from "../middleware/types.js";

type Values = Readonly<Record<string, unknown>>;

/** What a subagent has to say, from the state that it ended in. `undefined` if it said nothing. */
export function answerOf({ structuredResponse, messages, stopReason = "done" }: Values): string | undefined {
  if (structuredResponse != null) return JSON.stringify(structuredResponse);
  const log = Array.isArray(messages) ? messages.map((each: BaseMessageLike) => coerceMessageLikeToMessage(each)) : [];
  // A tool with `returnDirect` ends the run with its result, and with those of the calls beside it.
  const results = stopReason === "done" ? log.slice(log.findLastIndex(({ type }) => type !== "tool") + 1) : [];
  const direct = results.map(({ text }) => text).join("\n\n");
  return direct.trim() || log.findLast(({ type, text }) => type === "ai" && text.trim() !== "")?.text;
}

/**
 * Brings a subagent's changes to shared state into its parent's, and returns notes on clashes for the parent's model.
 * It does not wait, so no sibling can cut in.
 */
export function mergeBack(runtime: Runtime, { before, after }: { before: Values; after: Values }): string[] {
  return Object.entries(runtime.agent.sharedState).flatMap(([key, { merge }]) => {
    if (!merge || before[key] === undefined || after[key] === undefined) return [];
    const { update, notes = [] } = merge({ before: before[key], after: after[key], current: runtime.readState(key) });
    if (update !== undefined) runtime.updateState({ [key]: update });
    return notes;
  });
}
