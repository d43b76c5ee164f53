import type { ModelRequest } from "@deep/core";
import { describeModel } from "@deep/core/kit";

/** The models that cache only where a request tells them to. */
export type Provider = "anthropic" | "bedrock-claude" | "bedrock-nova";

/** Bedrock refuses a request with cache points for the older ones. */
const CACHING_CLAUDE = /anthropic\.claude-(?!v\d|instant|3-(haiku|sonnet|opus)|3-5-sonnet)/;

/** `undefined` for any other model. */
export async function providerOf({ model, runtime }: ModelRequest): Promise<Provider | undefined> {
  const { type, name = "" } = await describeModel(model, runtime);
  if (type === "anthropic") return "anthropic";
  const id = type === "chat_bedrock_converse" ? name : "";
  if (id.includes("amazon.nova")) return "bedrock-nova";
  return CACHING_CLAUDE.test(id) ? "bedrock-claude" : undefined;
}
