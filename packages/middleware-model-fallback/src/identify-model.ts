import type { ChatModel, Runtime } from "@deep/core";
import { describeModel } from "@deep/core/kit";

export interface ModelIdentity {
  /** For events and errors, such as "openai:gpt-4o". */
  label: string;
  /** What its client calls its provider. A client for a compatible API has two names; an unknown runnable, none. */
  providers: string[];
}

export async function identifyModel(model: ChatModel, runtime: Runtime): Promise<ModelIdentity> {
  const { label, provider, type } = await describeModel(model, runtime);
  return { label, providers: [provider, type].filter((name) => name !== undefined).map(providerKey) };
}

/** One provider goes by several names, such as "amazon_bedrock" and "bedrock-converse". */
export function providerKey(name: string): string {
  const key = name.toLowerCase().replace("azure", "openai");
  return /bedrock|anthropic|google|openai|mistral/.exec(key)?.[0] ?? key.replace(/^chat|[^a-z]/g, "");
}
