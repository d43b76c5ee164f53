import { type ChatModel, type ModelRequest, type Runtime, unwrapModel } from "@deep/core";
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
  return { window: window ?? Infinity, trigger: amountOf([trigger].flat()), keep: amountOf([keep]) };
}

export async function windowOf(model: ChatModel, { configurable }: Runtime): Promise<number | undefined> {
  // `initChatModel` keeps a profile that the user gave it on its wrapper.
  const profile: unknown =
    Reflect.get(model, "_profile") ?? Reflect.get(await unwrapModel(model, configurable), "profile");
  const tokens: unknown = Reflect.get(Object(profile), "maxInputTokens");
  return typeof tokens === "number" && tokens > 0 ? tokens : undefined;
}
