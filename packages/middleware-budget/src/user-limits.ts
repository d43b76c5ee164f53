import { DeepError, type ModelUsage, type Runtime } from "@deep/core";
import { costOf, type Price } from "@deep/core/kit";
import { stampRetryable } from "@langchain/core/errors";
import type { Breach, Limits } from "./limits.js";

export interface UserLimits extends Pick<Limits, "maxTokens" | "maxCost"> {
  /** The count starts again each calendar day or month, in UTC. Default: never. */
  per?: "day" | "month";
}

/** The limit that forbids the user another model call, if there is one. */
export async function findUserBreach(
  { maxTokens = Infinity, maxCost, per }: UserLimits,
  prices: ReadonlyMap<string, Price>,
  runtime: Runtime,
): Promise<Breach | undefined> {
  let [tokens, cost] = [0, 0];
  for (const [model, usage] of Object.entries(await usageOf(runtime, per && startOf(per)))) {
    const used = usage.inputTokens + usage.outputTokens;
    const price = costOf(usage, model, prices);
    if (price === undefined && used > 0 && maxCost !== undefined) {
      const message = `The user has used the model "${model}", which has no price, so maxCost cannot be kept. Add it to prices.`;
      runtime.emit({ type: "warning", source: "budget", message });
      return { limit: "prices", scope: "user", spent: 1, max: 0 };
    }
    tokens += used;
    cost += price ?? 0;
  }
  if (tokens >= maxTokens) return { limit: "maxTokens", scope: "user", spent: tokens, max: maxTokens };
  if (maxCost !== undefined && cost >= maxCost) return { limit: "maxCost", scope: "user", spent: cost, max: maxCost };
  return undefined;
}

function usageOf({ configurable }: Runtime, since: Date | undefined): Promise<Record<string, ModelUsage>> {
  if (typeof configurable.user_usage === "function") return configurable.user_usage(since);
  const advice = "Run the agent through @deep/runs, or pass configurable.user_usage.";
  const error = new DeepError("invalid_options", `The budget's user limits need the user's usage. ${advice}`);
  throw stampRetryable(error, false);
}

function startOf(period: "day" | "month"): Date {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth(), period === "day" ? now.getUTCDate() : 1));
}
