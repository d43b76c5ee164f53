import type { AIMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import { addUsage, type LoopState, noUsage, type Usage } from "../state/built-in.js";
import { countsByModel, type Fields } from "../state/fields.js";
import type { Update } from "../state/updates.js";
import { addUsageByModel, type UsageByModel, usageByModelOf } from "../state/usage-by-model.js";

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

/** The update that adds all these to the run's totals, if they come to anything. */
export function addSpending(spent: Spending[], fields: Fields): Update | undefined {
  const usage = spent.map((each) => each.usage).reduce(addUsage, noUsage());
  if (usage.totalTokens === 0) return undefined;
  const usageByModel = spent.map((each) => each.usageByModel).reduce(addUsageByModel, {});
  return countsByModel(fields) ? { usage, usageByModel } : { usage };
}

/** The update that sets the totals back for a new run, if there are any. */
export function resetSpending(state: LoopState, fields: Fields): Update {
  const { usage, usageByModel } = spentSoFar(state, fields);
  return {
    ...(usage.totalTokens > 0 && { usage: new Overwrite(noUsage()) }),
    ...(Object.keys(usageByModel).length > 0 && { usageByModel: new Overwrite({}) }),
  };
}
