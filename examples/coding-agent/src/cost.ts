import { createLocalLock, defineMiddleware, type Middleware, type ModelUsage } from "@deep/core";
import { modelNameOf } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import type { BaseStore } from "@langchain/langgraph";
import type { Settings } from "./settings.js";

export type UsageByModel = Record<string, ModelUsage>;

const NAMESPACE = ["usage"];
const LOCK_TIMEOUT_MS = 60_000;
const DATE_SUFFIX = /[-@]\d{4}-?\d{2}-?\d{2}$/;

/** The state has the tokens of one run. This adds up a whole thread's: stopped runs, subagents and summaries too. */
export function createUsageMiddleware(store: BaseStore): Middleware {
  const lock = createLocalLock();
  return defineMiddleware({
    name: "thread-usage",
    onError: "warn",
    async wrapProviderCall(request, handler) {
      const reply = await handler(request);
      const { threadId = "" } = request.runtime;
      // Parallel subagents add to one record.
      const lease = await lock.acquire(threadId, { timeoutMs: LOCK_TIMEOUT_MS });
      try {
        await store.put(NAMESPACE, threadId, withReply(await usageOf(store, threadId), reply));
      } finally {
        await lease?.release();
      }
      return reply;
    },
  });
}

export async function usageOf(store: BaseStore, threadId: string): Promise<UsageByModel> {
  return (await store.get(NAMESPACE, threadId))?.value ?? {};
}

function withReply(usage: UsageByModel, reply: AIMessage): UsageByModel {
  const model = modelNameOf(reply) ?? "unknown";
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage[model] ?? {};
  const added = reply.usage_metadata;
  return {
    ...usage,
    [model]: {
      inputTokens: inputTokens + (added?.input_tokens ?? 0),
      outputTokens: outputTokens + (added?.output_tokens ?? 0),
      cacheReadTokens: cacheReadTokens + (added?.input_token_details?.cache_read ?? 0),
      cacheWriteTokens: cacheWriteTokens + (added?.input_token_details?.cache_creation ?? 0),
    },
  };
}

/** One line for each model. Money is shown only where every kind of token that was used has a price. */
export function describeCost(usage: UsageByModel, prices: Settings["prices"]): string {
  const rows = Object.entries(usage).map(([model, tokens]) => ({
    text: `${model}: ${describeTokens(tokens)}`,
    dollars: dollarsOf(tokens, prices[model] ?? prices[model.replace(DATE_SUFFIX, "")]),
  }));
  if (rows.length === 0) return "This thread has used no tokens yet.";

  const lines = rows.map(({ text, dollars }) => (dollars === undefined ? text : `${text}, $${dollars.toFixed(4)}`));
  const total = rows.reduce((sum, { dollars = 0 }) => sum + dollars, 0);
  const ending = rows.some(({ dollars }) => dollars === undefined)
    ? 'A price is missing, so there is no total. Give each model\'s, with those of its cache, under "prices" in settings.json.'
    : `This thread has cost $${total.toFixed(4)}, at the prices in settings.json.`;
  return [...lines, ending].join("\n");
}

function describeTokens({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: ModelUsage): string {
  const count = (tokens: number): string => tokens.toLocaleString("en");
  const cache = ` (${count(cacheReadTokens)} read from the cache, ${count(cacheWriteTokens)} written to it)`;
  return `${count(inputTokens)} tokens in${cacheReadTokens + cacheWriteTokens > 0 ? cache : ""}, ${count(outputTokens)} out`;
}

function dollarsOf(tokens: ModelUsage, price: Settings["prices"][string] | undefined): number | undefined {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = tokens;
  const parts = [
    { count: Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens), perMillion: price?.inputPerMillion },
    { count: outputTokens, perMillion: price?.outputPerMillion },
    { count: cacheReadTokens, perMillion: price?.cacheReadPerMillion },
    { count: cacheWriteTokens, perMillion: price?.cacheWritePerMillion },
  ];
  if (!price || parts.some(({ count, perMillion }) => count > 0 && perMillion === undefined)) return undefined;
  return parts.reduce((sum, { count, perMillion = 0 }) => sum + (count * perMillion) / 1_000_000, 0);
}
