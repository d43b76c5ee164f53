import { Buffer } from "node:buffer";
import { isMediaBlock, withFields } from "@deep/core/kit";
import type { BaseMessage, ContentBlock } from "@langchain/core/messages";
import { eachMessage, eachResult, isReply, isResult, type Rule, withBlocks } from "../rule.js";
import { type Api, isRealModel, speaks } from "../target.js";

/**
 * The blocks, other than text and media, that each client sends in a user's message and in a result. Where a client
 * passes on what it does not know, some server behind it may know it.
 */
const KNOWN_BLOCKS: Record<Api, { user: RegExp; result: RegExp }> = {
  anthropic: { user: /./, result: /^(search_result|tool_reference)$/ },
  bedrock: { user: /^cache_point$/, result: /./ },
  google: { user: /^(?!search_result)/, result: /./ },
  "google-genai": { user: /\/|[cC]ode/, result: /^$/ },
  mistral: { user: /^$/, result: /^$/ },
  ollama: { user: /^$/, result: /^$/ },
  "openai-chat": { user: /^(?!search_result)/, result: /^$/ },
  "openai-responses": { user: /^(?!search_result)/, result: /./ },
  other: { user: /./, result: /./ },
};

/**
 * Few clients send LangChain's own block for a text file. And LangChain takes any list of objects with a `type` for
 * blocks, such as a tool's rows of data, which clients then drop or refuse.
 */
export const unknownBlocks: Rule = {
  name: "unknown-blocks",
  appliesTo: isRealModel,
  request: eachMessage((message, { api }) => {
    if (isReply(message) || message.type === "system" || typeof message.content === "string") return message;
    return withBlocks(
      message,
      message.content.map((block) => asKnownBlock(block, message, api)),
    );
  }),
};

function asKnownBlock(block: ContentBlock, message: BaseMessage, api: Api): ContentBlock {
  const { type, text, data, source_type } = block;
  const isTextFile = type === "text-plain" || (type === "file" && source_type === "text" && api !== "bedrock");
  if (isTextFile && typeof text === "string") return { type: "text", text };
  if (isTextFile && typeof data === "string") return { type: "text", text: Buffer.from(data, "base64").toString() };
  const known = KNOWN_BLOCKS[api][isResult(message) ? "result" : "user"];
  const isKnown = type === "text" || isMediaBlock(block) || known.test(type) || "cachePoint" in block;
  return isKnown ? block : { type: "text", text: JSON.stringify(block) };
}

/** Ollama's client throws on a result that is a list, and some servers behind OpenAI's refuse one. */
export const stringResults: Rule = {
  name: "string-results",
  appliesTo: speaks("ollama"),
  refusal: /content.{0,60}(must|should) be (a |a valid )?string|expected a string|cannot unmarshal array/i,
  request: eachResult((result) => {
    if (typeof result.content === "string") return result;
    const texts = result.content.map((block) => (typeof block.text === "string" ? block.text : JSON.stringify(block)));
    return withFields(result, { content: texts.join("\n") });
  }),
};
