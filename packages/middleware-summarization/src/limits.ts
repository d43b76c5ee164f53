import type { ChatModel } from "@deep/core";
import { RunnableBinding } from "@langchain/core/runnables";
import type { ContextSize, SummarizationOptions } from "./options.js";

/** For a model whose profile gives none. If the true one is smaller, the first overflow error makes up for it. */
export const ASSUMED_WINDOW = 200_000;

const DEFAULT_TRIGGER: ContextSize = { type: "fraction", value: 0.85 };
const DEFAULT_KEEP: ContextSize = { type: "fraction", value: 0.1 };

/** `Infinity` stands for no limit. */
export interface Amount {
  tokens: number;
  messages: number;
}

export interface Limits {
  /** `Infinity` if the model does not say. */
  window: number;
  trigger: Amount;
  keep: Amount;
}

/** The options as plain numbers, for one model. */
export function limitsFor(
  model: ChatModel,
  { trigger = DEFAULT_TRIGGER, keep = DEFAULT_KEEP }: SummarizationOptions,
): Limits {
  const window = windowOf(model);
  const amountOf = (sizes: ContextSize[]): Amount => {
    const amount = { tokens: Infinity, messages: Infinity };
    for (const { type, value } of sizes) {
      const unit = type === "messages" ? type : "tokens";
      amount[unit] = Math.min(amount[unit], type === "fraction" ? value * (window ?? ASSUMED_WINDOW) : value);
    }
    return amount;
  };
  return { window: window ?? Infinity, trigger: amountOf([trigger].flat()), keep: amountOf([keep]) };
}

export function windowOf(model: ChatModel): number | undefined {
  if (RunnableBinding.isRunnableBinding(model)) return windowOf(model.bound);
  const tokens: unknown = Reflect.get(Object(Reflect.get(model, "profile")), "maxInputTokens");
  return typeof tokens === "number" && tokens > 0 ? tokens : undefined;
}
