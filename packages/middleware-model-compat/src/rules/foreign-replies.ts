import { classifyReply } from "@deep/core";
import { fieldsOf, plainReply, withFields } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import { eachReply, isStandard, type Rule } from "../rule.js";
import { type Api, isMistral, isRealModel, type Target } from "../target.js";

export const GENAI_SIGNATURES = "__gemini_function_call_thought_signatures__";

/** By the `model_provider` that each client puts on its replies. */
const ORIGINS: Record<string, Api> = {
  anthropic: "anthropic",
  "bedrock-converse": "bedrock",
  google: "google",
  "google-genai": "google-genai",
  ollama: "ollama",
  openai: "openai-chat",
};

/**
 * The blocks that each client can send back, in its own form and in LangChain's standard one. Several cannot send all
 * that they themselves have made, above all in a v3 stream.
 */
const BLOCKS: Record<Api, { own: RegExp; standard: RegExp }> = {
  anthropic: { own: /./, standard: /./ },
  bedrock: { own: /^(text|reasoning|reasoning_content|cache_point)$/, standard: /./ },
  google: { own: /^(?!thinking|reasoning|tool_use|tool_call)/, standard: /./ },
  "google-genai": { own: /^(text|thinking|functionCall|executableCode|codeExecutionResult)$/, standard: /^text$/ },
  mistral: { own: /^text$/, standard: /^text$/ },
  ollama: { own: /^$/, standard: /^$/ },
  "openai-chat": { own: /^(text|refusal)$/, standard: /./ },
  // A v3 stream loses the id of a reasoning item, without which it is refused.
  "openai-responses": { own: /./, standard: /^(?!reasoning)/ },
  other: { own: /./, standard: /./ },
};

/** Reasoning, signatures and a provider's own tools mean nothing to another, so it gets a reply's text and calls. */
export const foreignReplies: Rule = {
  name: "foreign-replies",
  appliesTo: isRealModel,
  request: eachReply((reply, target) => itemsOf(reply, target) ?? (canTake(reply, target) ? reply : plainReply(reply))),
};

/** With `outputVersion: "v1"`, the client would send the blocks, which have no ids, and not the items that came. */
function itemsOf(reply: AIMessage, { api }: Target): AIMessage | undefined {
  const { output_version, ...response_metadata } = fieldsOf(reply.response_metadata);
  const hasItems = api === "openai-responses" && output_version === "v1" && Array.isArray(response_metadata.output);
  return hasItems ? withFields(reply, { response_metadata }) : undefined;
}

function canTake(reply: AIMessage, target: Target): boolean {
  if (isForeign(reply, target) || hasBrokenOff(reply)) return false;
  // OpenAI's client sends a refusal back in a field that Mistral does not know.
  if (isMistral(target) && classifyReply(reply) === "refused") return false;
  if (typeof reply.content === "string") return true;
  const { own, standard } = BLOCKS[target.api];
  const known = isStandard(reply) ? standard : own;
  return reply.content.length > 0 ? reply.content.every(({ type }) => known.test(type)) : target.api !== "ollama";
}

function isForeign(reply: AIMessage, { api, provider = "", type = "" }: Target): boolean {
  const origin = originOf(reply);
  if (origin === undefined || origin === api) return false;
  // A client that we do not know may be another way to the same provider, as one for Claude on Vertex is.
  const [vendor = ""] = origin.split("-");
  return api !== "other" || !`${provider} ${type}`.toLowerCase().includes(vendor);
}

/** Unset for a reply that says nothing of its client, as Mistral's and hand-written ones do not. */
function originOf({ response_metadata, additional_kwargs }: AIMessage): Api | undefined {
  const { model_provider, status } = fieldsOf(response_metadata);
  if (GENAI_SIGNATURES in additional_kwargs) return "google-genai";
  return model_provider === "openai" && status !== undefined ? "openai-responses" : ORIGINS[String(model_provider)];
}

/** Half a reply may hold half a signature, or an item that was never stored. */
function hasBrokenOff(reply: AIMessage): boolean {
  return typeof reply.content !== "string" && classifyReply(reply) === "failed";
}
