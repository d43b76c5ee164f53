import { z } from "zod";
import type { ModelUsage } from "../state/usage-by-model.js";

/** For a million tokens, in a currency of your choice. */
export interface Price {
  inputPerMillion: number;
  outputPerMillion: number;
  /** Input that is read from the provider's cache. Default `inputPerMillion`. */
  cacheReadPerMillion?: number;
  /** Input that is written to it. Default `inputPerMillion`. */
  cacheWritePerMillion?: number;
}

const amount = z.number().nonnegative();

/** Prices by the model's name, with or without its date. "*" stands for any other model. */
export const pricesSchema: z.ZodType<Record<string, Price>> = z.record(
  z.string(),
  z.strictObject({
    inputPerMillion: amount,
    outputPerMillion: amount,
    cacheReadPerMillion: amount.optional(),
    cacheWritePerMillion: amount.optional(),
  }),
);

/** Providers answer with a dated name. Any looser match would price "gpt-4o-mini" as "gpt-4o". */
const DATE_SUFFIX = /[-@]\d{4}-?\d{2}-?\d{2}$/;

/** `undefined` if the model has no price. */
export function costOf(usage: ModelUsage, model: string, prices: ReadonlyMap<string, Price>): number | undefined {
  const price = prices.get(model) ?? prices.get(model.replace(DATE_SUFFIX, "")) ?? prices.get("*");
  if (!price) return undefined;
  const { inputPerMillion, cacheReadPerMillion = inputPerMillion, cacheWritePerMillion = inputPerMillion } = price;
  const { cacheReadTokens: read, cacheWriteTokens: written } = usage;
  const uncached = Math.max(0, usage.inputTokens - read - written);
  const inputCost = uncached * inputPerMillion + read * cacheReadPerMillion + written * cacheWritePerMillion;
  return (inputCost + usage.outputTokens * price.outputPerMillion) / 1_000_000;
}
