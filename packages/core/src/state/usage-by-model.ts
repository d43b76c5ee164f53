import type { AIMessage } from "@langchain/core/messages";
import { ReducedValue } from "@langchain/langgraph";
import { z } from "zod";
import { modelNameOf } from "../kit/messages.js";

export interface ModelUsage {
  /** All input, also what was read from a cache or written to one. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

/** By the model's name, as its provider reports it. */
export type UsageByModel = Record<string, ModelUsage>;

const count = z.number();
const schema = z.record(
  z.string(),
  z.object({ inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count }),
);

export const usageByModelField = new ReducedValue(
  schema.default(() => ({})),
  { reducer: addUsageByModel },
);

export function usageByModelOf(reply: AIMessage): UsageByModel {
  const usage = reply.usage_metadata;
  const name = modelNameOf(reply) ?? "unknown";
  // Some servers report a count as `null`.
  const { cache_read, cache_creation } = usage?.input_token_details ?? {};
  const { input_tokens: inputTokens = 0, output_tokens: outputTokens = 0 } = usage ?? {};
  return {
    [name]: { inputTokens, outputTokens, cacheReadTokens: cache_read ?? 0, cacheWriteTokens: cache_creation ?? 0 },
  };
}

export function addUsageByModel(a: UsageByModel, b: UsageByModel): UsageByModel {
  const sums = new Map(Object.entries(a));
  for (const [name, added] of Object.entries(b)) {
    const known = sums.get(name);
    sums.set(name, known ? add(known, added) : added);
  }
  return Object.fromEntries(sums);
}

function add(a: ModelUsage, b: ModelUsage): ModelUsage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  };
}
