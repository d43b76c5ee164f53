import type { AIMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import { addUsage, type LoopState, noUsage, type Usage } from "../state/built-in.js";
import { countsByModel, type Fields } from "../state/fields.js";
import { toWrites, type Update, type Write } from "../state/updates.js";
import { addUsageByModel, type UsageByModel, usageByModelOf } from "../state/usage-by-model.js";
import { overwritten } from "../langgraph/serialization.js";

/** Tokens, in both of the forms that a result has. */
export interface Spending {
  usage: Usage;
  usageByModel: UsageByModel;
}

export function spentOn(reply: AIMessage): Spending {
  const { input_tokens: inputTokens = 0, output_tokens: outputTokens = 0, total_tokens } = reply.usage_metadata ?? {};
  const usage = { inputTokens, outputTokens, totalTokens: total_tokens ?? inputTokens + outputTokens };
  return { usage, usageByModel: usageByModelOf(reply) };
}

export function spentSoFar({ usage, usageByModel }: LoopState, fields: Fields): Spending {
  // Where the loop counts by model, the field's schema has checked this.
  return { usage, usageByModel: countsByModel(fields) ? (usageByModel as UsageByModel) : {} };
}

export function sumOf(spent: readonly Spending[]): Spending {
  return {
    usage: spent.map((each) => each.usage).reduce(addUsage, noUsage()),
    usageByModel: spent.map((each) => each.usageByModel).reduce(addUsageByModel, {}),
  };
}

/** The writes that add this to the run's totals, if it comes to anything. */
export function addSpending({ usage, usageByModel }: Spending, fields: Fields): Write[] {
  if (usage.totalTokens === 0) return [];
  return toWrites(countsByModel(fields) ? { usage, usageByModel } : { usage });
}

/** What these writes, which have been parsed, add to the run's totals. */
export function spentBy(writes: Write[], fields: Fields): Spending[] {
  const none = sumOf([]);
  const isTotal = (key: string): boolean => key === "usage" || (key === "usageByModel" && countsByModel(fields));
  return writes.flatMap(([key, write]) => (isTotal(key) && !overwritten(write) ? [{ ...none, [key]: write }] : []));
}

/** The update that starts a new run's totals: from nothing, or from what the run before it left uncounted. */
export function resetSpending(state: LoopState, fields: Fields): Update {
  const before = spentSoFar(state, fields);
  const late = state._lateUsage ?? [];
  const { usage, usageByModel } = sumOf(late);
  const hasModels = Object.keys({ ...before.usageByModel, ...usageByModel }).length > 0;
  return {
    ...(before.usage.totalTokens + usage.totalTokens > 0 && { usage: new Overwrite(usage) }),
    ...(hasModels && countsByModel(fields) && { usageByModel: new Overwrite(usageByModel) }),
    ...(late.length > 0 && { _lateUsage: new Overwrite([]) }),
  };
}
