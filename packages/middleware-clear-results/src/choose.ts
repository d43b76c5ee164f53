import type { BaseMessage } from "@langchain/core/messages";
import { repeatedReadsIn } from "./repeated-reads.js";
import { type BulkyResult, pathOf, READER, tokensOf } from "./results.js";

/** With the cache gone, clearing costs nothing. It still waits for this much, so that short threads stay whole. */
const MIN_COLD_TOKENS = 5000;
/**
 * Clearing makes the provider write all that stays to its cache again, at 12.5 times the price of reading it. If what
 * goes is this share of what stays, that is paid back within 25 turns.
 */
const MIN_SHARE_OF_REST = 0.5;

/** What the model goes by, and could not get back by repeating a call. */
const KEPT_TOOLS = ["task", "check_async_task", "ask_user", "read_skill"];
const INSTRUCTIONS_FILE = /(^|\/)(SKILL|AGENTS|CLAUDE)\.md$/i;

export interface Policy {
  keepTokens: number;
  batchTokens: number;
  keepTools: readonly string[];
}

export interface Batch {
  ids: string[];
  tokens: number;
}

/** A request, which already has notes for the results that were cleared before. */
export interface Situation {
  messages: BaseMessage[];
  results: BulkyResult[];
  isCacheCold: boolean;
}

/** The results to clear now, if clearing pays. */
export function chooseBatch({ messages, results, isCacheCold }: Situation, policy: Policy): Batch | undefined {
  const lastReply = messages.findLastIndex(({ type }) => type === "ai");
  const batch: Batch = { ids: [], tokens: 0 };
  let recentTokens = 0;
  const counted = new Set<unknown>();
  for (const result of results.toReversed()) {
    const { index, message } = result;
    // Of a file that was read twice, the request has one copy.
    const tokens = counted.has(message.content) ? 0 : tokensOf(message);
    if (result.call.name === READER) counted.add(message.content);
    // The model has yet to see the results after its last reply.
    if (index > lastReply || recentTokens < policy.keepTokens) {
      recentTokens += tokens;
    } else if (!isKept(result, policy)) {
      batch.ids.push(message.id);
      batch.tokens += tokens;
    }
  }

  if (isCacheCold) return batch.tokens >= Math.min(MIN_COLD_TOKENS, policy.batchTokens) ? batch : undefined;
  if (batch.tokens < policy.batchTokens) return undefined;
  const repeats = repeatedReadsIn(results).map(({ message }) => message);
  const restTokens = sumOf(messages) - sumOf(repeats) - batch.tokens;
  return batch.tokens >= restTokens * MIN_SHARE_OF_REST ? batch : undefined;
}

function isKept({ call, message }: BulkyResult, { keepTools }: Policy): boolean {
  // OpenAI takes only a screenshot for the result of its computer tool, and would read a note as an image's address.
  if (message.additional_kwargs.type === "computer_call_output") return true;
  return KEPT_TOOLS.includes(call.name) || keepTools.includes(call.name) || INSTRUCTIONS_FILE.test(pathOf(call));
}

function sumOf(messages: BaseMessage[]): number {
  return messages.reduce((total, message) => total + tokensOf(message), 0);
}
