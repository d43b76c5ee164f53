import { type Runnable, RunnableBinding } from "@langchain/core/runnables";
import type { ChatModel } from "../middleware/types.js";

/** The keys of `configurable` by which a call chooses the model behind `initChatModel`, with or without a prefix. */
const MODEL_KEY = /(^|_)model(Provider)?$/;

/** The provider's client behind what `withConfig`, `withRetry`, `withFallbacks` and `initChatModel` return. */
export async function unwrapModel(
  model: ChatModel,
  configurable: Readonly<Record<string, unknown>> = {},
): Promise<ChatModel> {
  if (RunnableBinding.isRunnableBinding(model)) {
    return unwrapModel(model.bound, { ...model.config?.configurable, ...configurable });
  }
  if (hasFallbacks(model)) return unwrapModel(model.runnable, configurable);
  if (!("_getModelInstance" in model) || typeof model._getModelInstance !== "function") return model;
  // The wrapper keeps a client for each config that it sees, so it must not see what differs from step to step.
  const choice = Object.entries(configurable).filter(([key]) => MODEL_KEY.test(key));
  return unwrapModel(
    await model._getModelInstance(choice.length > 0 ? { configurable: Object.fromEntries(choice) } : undefined),
  );
}

export function hasFallbacks(model: ChatModel): model is ChatModel & { runnable: Runnable; fallbacks: Runnable[] } {
  return "runnable" in model && "fallbacks" in model;
}
