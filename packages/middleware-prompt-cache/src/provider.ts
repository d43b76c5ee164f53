import { type ModelRequest, unwrapModel } from "@deep/core";

/** The models that cache only where a request tells them to. */
export type Provider = "anthropic" | "bedrock-claude" | "bedrock-nova";

/** Bedrock refuses a request with cache points for the older ones. */
const CACHING_CLAUDE = /anthropic\.claude-(?!v\d|instant|3-(haiku|sonnet|opus)|3-5-sonnet)/;

/** `undefined` for any other model. */
export async function providerOf({ model, runtime }: ModelRequest): Promise<Provider | undefined> {
  const client = await unwrapModel(model, runtime.configurable);
  const type: unknown = "_llmType" in client && typeof client._llmType === "function" && client._llmType();
  if (type === "anthropic") return "anthropic";
  const id = type === "chat_bedrock_converse" && "model" in client ? String(client.model) : "";
  if (id.includes("amazon.nova")) return "bedrock-nova";
  return CACHING_CLAUDE.test(id) ? "bedrock-claude" : undefined;
}
