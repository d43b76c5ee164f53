import { type ChatModel, type Runtime, unwrapModel } from "@deep/core";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";

export interface ModelIdentity {
  /** For events and errors, such as "openai:gpt-4o". */
  label: string;
  /** What its client calls its provider. A client for a compatible API has two names; an unknown runnable, none. */
  providers: string[];
}

export async function identifyModel(given: ChatModel, { configurable }: Runtime): Promise<ModelIdentity> {
  const model = await unwrapModel(given, configurable);
  if (!isClient(model)) return { label: model.getName(), providers: [] };
  const { ls_provider: provider = model._llmType(), ls_model_name: name } = model.getLsParams({});
  return { label: name ? `${provider}:${name}` : provider, providers: [provider, model._llmType()].map(providerKey) };
}

/** One provider goes by several names, such as "amazon_bedrock" and "bedrock-converse". */
export function providerKey(name: string): string {
  const key = name.toLowerCase().replace("azure", "openai");
  return /bedrock|anthropic|google|openai|mistral/.exec(key)?.[0] ?? key.replace(/^chat|[^a-z]/g, "");
}

function isClient(model: ChatModel): model is BaseChatModel {
  return "getLsParams" in model && "_llmType" in model;
}
