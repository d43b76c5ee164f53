import { blocksOf, fieldsOf, isMediaBlock, withFields } from "@deep/core/kit";
import type { ContentBlock } from "@langchain/core/messages";
import * as prompt from "../prompt.js";
import { eachResult, type Rule, withBlocks } from "../rule.js";
import { speaks } from "../target.js";
import { isBlank } from "./history.js";

/** An artifact has passed no limit on the size of results. */
const MAX_ARTIFACT_LENGTH = 40_000;

/** Blocks other than text and media that some client sends in a result. */
const KNOWN_BLOCK = /^(text|text-plain|input_text|search_result|tool_reference|cache_point|computer_screenshot)$/;

/**
 * LangChain's MCP adapter puts resources and structured content in the artifact, which no model sees, and makes a file
 * of a link that no provider can open.
 */
export const mcpResults: Rule = {
  name: "mcp-results",
  request: eachResult((result) => {
    if (!Array.isArray(result.artifact)) return result;
    const parts = result.artifact.map(fieldsOf);
    const given = blocksOf(result);
    const blocks = given.filter((block) => !isBlank(block)).map(withoutResourceFields);
    const texts = parts
      .filter(({ type }) => type === "resource")
      .map(({ resource }) => resourceText(fieldsOf(resource)));
    const structured = parts.find(({ type }) => type === "mcp_structured_content");
    if (structured && blocks.length === 0) texts.push(JSON.stringify(structured.data));
    if (texts.length > 0) return withBlocks(result, [...blocks, { type: "text", text: bounded(texts.join("\n\n")) }]);
    return typeof result.content === "string" ? result : withBlocks(result, given.map(withoutResourceFields));
  }),
};

function withoutResourceFields(block: ContentBlock): ContentBlock {
  const { uri } = fieldsOf(block.metadata);
  if (typeof uri !== "string") return block;
  if (typeof block.text === "string") return { type: "text", text: prompt.resource(uri, block.text) };
  return block.url === uri ? { type: "text", text: prompt.resourceLink(uri) } : block;
}

function resourceText({ uri, text, mimeType = "binary" }: Record<string, unknown>): string {
  return typeof text === "string"
    ? prompt.resource(String(uri), text)
    : prompt.resourceLeftOut(String(uri), String(mimeType));
}

function bounded(text: string): string {
  return text.length > MAX_ARTIFACT_LENGTH
    ? text.slice(0, MAX_ARTIFACT_LENGTH) + prompt.cutAt(MAX_ARTIFACT_LENGTH)
    : text;
}

/** LangChain takes any list of objects with a `type` for blocks, such as rows of data. Clients drop or refuse those. */
export const unknownResultBlocks: Rule = {
  name: "unknown-result-blocks",
  appliesTo: speaks("anthropic", "google-genai", "mistral", "ollama", "openai-chat"),
  request: eachResult((result) => {
    if (typeof result.content === "string") return result;
    const mend = (block: ContentBlock): ContentBlock =>
      KNOWN_BLOCK.test(block.type) || isMediaBlock(block) ? block : { type: "text", text: JSON.stringify(block) };
    return withBlocks(result, result.content.map(mend));
  }),
};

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
