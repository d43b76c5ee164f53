import { createLocalLock, defineMiddleware, type Middleware, type ModelUsage } from "@deep/core";
import { addUsageByModel, costOf, usageByModelOf } from "@deep/core/kit";
import type { BaseStore } from "@langchain/langgraph";
import type { Settings } from "./settings.js";

export type UsageByModel = Record<string, ModelUsage>;

const NAMESPACE = ["usage"];
const LOCK_TIMEOUT_MS = 60_000;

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
        await store.put(NAMESPACE, threadId, addUsageByModel(await usageOf(store, threadId), usageByModelOf(reply)));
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

/** One line for each model. Money is shown only where the user has given a price. */
export function describeCost(usage: UsageByModel, prices: Settings["prices"]): string {
  const rows = Object.entries(usage).map(([model, tokens]) => ({
    text: `${model}: ${describeTokens(tokens)}`,
    dollars: costOf(tokens, model, new Map(Object.entries(prices))),
  }));
  if (rows.length === 0) return "This thread has used no tokens yet.";

  const lines = rows.map(({ text, dollars }) => (dollars === undefined ? text : `${text}, $${dollars.toFixed(4)}`));
  const total = rows.reduce((sum, { dollars = 0 }) => sum + dollars, 0);
  const ending = rows.some(({ dollars }) => dollars === undefined)
    ? 'A price is missing, so there is no total. Give each model\'s under "prices" in settings.json.'
    : `This thread has cost $${total.toFixed(4)}, at the prices in settings.json.`;
  return [...lines, ending].join("\n");
}

function describeTokens({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: ModelUsage): string {
  const count = (tokens: number): string => tokens.toLocaleString("en");
  const cache = ` (${count(cacheReadTokens)} read from the cache, ${count(cacheWriteTokens)} written to it)`;
  return `${count(inputTokens)} tokens in${cacheReadTokens + cacheWriteTokens > 0 ? cache : ""}, ${count(outputTokens)} out`;
}
