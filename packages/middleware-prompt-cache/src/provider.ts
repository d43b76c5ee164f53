import type { ChatModel } from "@deep/core";
import { RunnableBinding } from "@langchain/core/runnables";

/** The models that cache only where a request tells them to. */
export type Provider = "anthropic" | "bedrock-claude" | "bedrock-nova";

/** Bedrock refuses a request with cache points for the older ones. */
const CACHING_CLAUDE = /anthropic\.claude-(?!v\d|instant|3-(haiku|sonnet|opus)|3-5-sonnet)/;
/** The keys by which a run picks the model of an `initChatModel` wrapper, with or without a prefix. */
const MODEL_KEY = /(^|_)model(Provider)?$/;

/** Looks through bindings and `initChatModel`'s wrapper. `undefined` for any other model. */
export async function providerOf(
  model: ChatModel,
  configurable: Readonly<Record<string, unknown>>,
): Promise<Provider | undefined> {
  if (RunnableBinding.isRunnableBinding(model)) {
    return providerOf(model.bound, { ...model.config?.configurable, ...configurable });
  }
  if ("_getModelInstance" in model && typeof model._getModelInstance === "function") {
    // The wrapper keeps a client for each config that it sees, so it must not see what differs from step to step.
    const choice = Object.entries(configurable).filter(([key]) => MODEL_KEY.test(key));
    const config = choice.length > 0 ? { configurable: Object.fromEntries(choice) } : undefined;
    return providerOf(await model._getModelInstance(config), {});
  }
  const type: unknown = "_llmType" in model && typeof model._llmType === "function" && model._llmType();
  if (type === "anthropic") return "anthropic";
  const id = type === "chat_bedrock_converse" && "model" in model ? String(model.model) : "";
  if (id.includes("amazon.nova")) return "bedrock-nova";
  return CACHING_CLAUDE.test(id) ? "bedrock-claude" : undefined;
}
