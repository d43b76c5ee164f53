import type { ModelRequest, Tool } from "@deep/core";
import { fieldsOf, type JsonSchema } from "@deep/core/kit";
import { isLangChainTool } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isSameList } from "./rule.js";

/** What a model is told of a tool. */
export interface ToolSpec {
  name: string;
  description?: string;
  parameters: JsonSchema;
}

/** Unset for a tool that the provider defines itself, which is the provider's own business. */
export function nameOf(tool: Tool): string | undefined {
  if (isLangChainTool(tool)) return fieldsOf(fieldsOf(tool).extras).providerToolDefinition ? undefined : tool.name;
  const { name } = fieldsOf(fieldsOf(tool).function);
  return typeof name === "string" ? name : undefined;
}

export function specOf(tool: Tool): ToolSpec | undefined {
  const name = nameOf(tool);
  if (name === undefined) return undefined;
  const { description, parameters } = isLangChainTool(tool)
    ? { description: tool.description, parameters: toJsonSchema(tool.schema) }
    : fieldsOf(fieldsOf(tool).function);
  return { name, ...(typeof description === "string" && { description }), parameters: fieldsOf(parameters) };
}

/** A description of the tool for the client alone. The loop still runs the tool itself. */
export function withSpec(tool: Tool, changes: Partial<ToolSpec>): Tool {
  const fields = fieldsOf(tool);
  if (!isLangChainTool(tool)) return { ...fields, function: { ...fieldsOf(fields.function), ...changes } };
  const { name, description, parameters } = { ...specOf(tool), ...changes };
  const { extras, metadata } = fields;
  return { name, description, schema: { type: "object", ...parameters }, extras, metadata };
}

export function withTools(request: ModelRequest, tools: Tool[]): ModelRequest {
  return isSameList(tools, request.tools) ? request : { ...request, tools };
}

/** Rewrites a tool's schema, once for each tool. Gives the tool itself if that changes nothing. */
export function schemaRewriter(rewrite: (schema: JsonSchema) => JsonSchema): (tool: Tool) => Tool {
  const done = new WeakMap<Tool, Tool>();
  return (tool) => {
    const known = done.get(tool);
    if (known) return known;
    const { parameters: given } = specOf(tool) ?? {};
    const parameters = given && rewrite(given);
    const result = JSON.stringify(parameters) === JSON.stringify(given) ? tool : withSpec(tool, { parameters });
    done.set(tool, result);
    return result;
  };
}
