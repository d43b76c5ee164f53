import { blocksOf, fieldsOf } from "@deep/core/kit";
import type { ContentBlock } from "@langchain/core/messages";
import * as prompt from "../prompt.js";
import { type Rule, withBlocks } from "../rule.js";
import { isBlank } from "./history.js";

/**
 * LangChain's MCP adapter puts resources and structured content in the artifact, which no model sees, and makes a file
 * of a link that no provider can open. They go into the result as the tool returns, so that guards, the limit on a
 * result's size and summaries all see them.
 */
export const mcpResults: Rule = {
  name: "mcp-results",
  result(result) {
    if (!Array.isArray(result.artifact)) return result;
    const parts = result.artifact.map(fieldsOf);
    const blocks = blocksOf(result).map(withoutResourceFields);
    const said = blocks.filter((block) => !isBlank(block));
    const texts = parts.flatMap(({ type, resource }) => (type === "resource" ? textsOf(fieldsOf(resource)) : []));
    const structured = parts.find(({ type }) => type === "mcp_structured_content");
    if (structured && said.length === 0) texts.push(JSON.stringify(structured.data));
    if (texts.length > 0) return withBlocks(result, [...said, { type: "text", text: texts.join("\n\n") }]);
    return typeof result.content === "string" ? result : withBlocks(result, blocks);
  },
};

function withoutResourceFields(block: ContentBlock): ContentBlock {
  const { uri } = fieldsOf(block.metadata);
  if (typeof uri !== "string") return block;
  if (typeof block.text === "string") return { type: "text", text: prompt.resource(uri, block.text) };
  return block.url === uri ? { type: "text", text: prompt.resourceLink(uri) } : block;
}

function textsOf({ uri, text, mimeType }: Record<string, unknown>): string[] {
  if (typeof uri !== "string") return [];
  if (typeof text === "string") return [prompt.resource(uri, text)];
  return [prompt.resourceLeftOut(uri, typeof mimeType === "string" ? mimeType : "binary")];
}
