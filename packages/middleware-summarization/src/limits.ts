import type { ModelRequest } from "@deep/core";
import type { ContextSize, SummarizationOptions } from "./options.js";
import { windowOf } from "./window.js";

/** For a model whose window is not known. If the true one is smaller, the first overflow teaches it. */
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
  /** Whether the trigger is a share of `ASSUMED_WINDOW`. */
  isGuess: boolean;
  trigger: Amount;
  keep: Amount;
}

/** The options as plain numbers, for one model. */
export async function limitsFor(
  { model, runtime }: ModelRequest,
  { trigger = DEFAULT_TRIGGER, keep = DEFAULT_KEEP }: SummarizationOptions,
): Promise<Limits> {
  const window = await windowOf(model, runtime);
  const amountOf = (sizes: ContextSize[]): Amount => {
    const amount = { tokens: Infinity, messages: Infinity };
    for (const { type, value } of sizes) {
      const unit = type === "messages" ? type : "tokens";
      amount[unit] = Math.min(amount[unit], type === "fraction" ? value * (window ?? ASSUMED_WINDOW) : value);
    }
    return amount;
  };
  const triggers = [trigger].flat();
  const isGuess = window === undefined && triggers.some(({ type }) => type === "fraction");
  return { window: window ?? Infinity, isGuess, trigger: amountOf(triggers), keep: amountOf([keep]) };
}
