import { classifyReply, type ModelRequest, type Tool, withToolCalls } from "@deep/core";
import { AIMessage, type InvalidToolCall, type ToolCall } from "@langchain/core/messages";
import { isStructuredTool } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { fitToSchema, isObject, type JsonSchema } from "./fit-to-schema.js";
import { parseLeniently } from "./lenient-json.js";

/** The reply with its malformed arguments repaired, or the same object if there is nothing to repair. */
export function repairCalls(reply: AIMessage, { tools, runtime }: Pick<ModelRequest, "tools" | "runtime">): AIMessage {
  // The handler gives other things too: a `Command`, or LangChain's structured response.
  if (!AIMessage.isInstance(reply)) return reply;
  const { tool_calls: asked = [], invalid_tool_calls: malformed = [] } = reply;

  const calls = asked.map((call) => fitCall(call, tools));
  const beyondRepair: InvalidToolCall[] = [];
  for (const call of malformed) {
    const parsed = parseCall(call);
    // Calls that conflict run in order, so this one goes back to its place.
    if (parsed) calls.splice(typeof call.index === "number" ? call.index : calls.length, 0, fitCall(parsed, tools));
    else beyondRepair.push(call);
  }

  const repaired = calls.filter((call) => !asked.includes(call));
  if (repaired.length === 0 || classifyReply(reply) !== "complete") return reply;
  for (const { id = "", name } of repaired) runtime.emit({ type: "tool_call_repaired", tool: name, toolCallId: id });
  return withToolCalls(reply, calls, beyondRepair);
}

function parseCall({ id, name, args: text = "" }: InvalidToolCall): ToolCall | undefined {
  const value = parseLeniently(text);
  const args = typeof value === "string" ? parseLeniently(value) : value;
  return name && isObject(args) ? { type: "tool_call", id, name, args } : undefined;
}

function fitCall(call: ToolCall, tools: Tool[]): ToolCall {
  const schema = schemaOf(tools.find(({ name }) => name === call.name));
  const args = schema && fitToSchema(call.args, schema);
  return args !== call.args && isObject(args) ? { ...call, args } : call;
}

function schemaOf(tool: Tool | undefined): JsonSchema | undefined {
  try {
    // LangChain caches the conversion.
    return isStructuredTool(tool) ? toJsonSchema(tool.schema) : undefined;
  } catch {
    // Some Zod types have no JSON Schema.
    return undefined;
  }
}
