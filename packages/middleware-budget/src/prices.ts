import type { UsageMetadata } from "@langchain/core/messages";

/** For a million tokens, in the currency of `maxCost`. */
export interface Price {
  inputPerMillion: number;
  outputPerMillion: number;
  /** Input that is read from the provider's cache. Default `inputPerMillion`. */
  cacheReadPerMillion?: number;
  /** Input that is written to it. Default `inputPerMillion`. */
  cacheWritePerMillion?: number;
}

/** Providers answer with a dated name. Any looser match would price "gpt-4o-mini" as "gpt-4o". */
const DATE_SUFFIX = /[-@]\d{4}-?\d{2}-?\d{2}$/;

/** `undefined` if the model has no price. */
export function costOf(usage: UsageMetadata, model: string, prices: ReadonlyMap<string, Price>): number | undefined {
  const price = prices.get(model) ?? prices.get(model.replace(DATE_SUFFIX, "")) ?? prices.get("*");
  if (!price) return undefined;
  const { inputPerMillion, cacheReadPerMillion = inputPerMillion, cacheWritePerMillion = inputPerMillion } = price;
  const read = usage.input_token_details?.cache_read ?? 0;
  const written = usage.input_token_details?.cache_creation ?? 0;
  // LangChain's input count includes both.
  const uncached = Math.max(0, (usage.input_tokens ?? 0) - read - written);
  const inputCost = uncached * inputPerMillion + read * cacheReadPerMillion + written * cacheWritePerMillion;
  return (inputCost + (usage.output_tokens ?? 0) * price.outputPerMillion) / 1_000_000;
}
