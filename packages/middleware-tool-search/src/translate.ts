import { type ModelRequest, type Tool, withToolCalls } from "@deep/core";
import { fieldsOf, isRecord, renameCalls } from "@deep/core/kit";
import type { AIMessage, ToolCall } from "@langchain/core/messages";
import type { Catalog } from "./catalog.js";
import { CALL, SEARCH, searchDescription } from "./prompt.js";

// The list of tools is the start of a provider's cached prefix, so adding one to it would cost the whole cache. The
// model gets a definition as a tool's result instead, and calls through `call_tool`. That form exists only on the wire:
// the log, the guards and the person see a plain call of the real tool.

/** The request as the provider gets it. */
export function toWire<Request extends ModelRequest>(request: Request, catalog: Catalog): Request {
  const { tools, toolChoice } = request;
  const forced = typeof toolChoice === "object" ? toolChoice.function.name : undefined;
  const names = tools.flatMap(({ name }) => (catalog.has(name) ? name : []));
  const shown = tools.filter(({ name }) => !catalog.has(name) || name === forced);
  return {
    ...request,
    tools: shown.map((tool) => (tool.name === SEARCH ? withDescription(tool, searchDescription(names)) : tool)),
    messages: renameCalls(request.messages, (call) => (catalog.has(call.name) ? wrapped(call) : call)),
  };
}

/** The reply with calls of the real tools. */
export function fromWire(reply: AIMessage): AIMessage {
  const calls = reply.tool_calls ?? [];
  if (!calls.some(({ name }) => name === CALL)) return reply;
  return withToolCalls(reply, calls.map(unwrapped), reply.invalid_tool_calls);
}

function withDescription(tool: Tool, description: string): Tool {
  const { name, schema } = fieldsOf(tool);
  return { name, description, schema };
}

function wrapped(call: ToolCall): ToolCall {
  return { ...call, name: CALL, args: { name: call.name, arguments: JSON.stringify(call.args) } };
}

/** A call that cannot be read stays as it is, and `call_tool` tells the model why. */
function unwrapped(call: ToolCall): ToolCall {
  if (call.name !== CALL) return call;
  const { name, arguments: given, ...stray } = call.args;
  // Some models write the arguments as an object, or beside the name.
  const args = given == null || given === "" ? stray : parsed(given);
  const isAmbiguous = args !== stray && Object.keys(stray).length > 0;
  return typeof name === "string" && name && isRecord(args) && !isAmbiguous ? { ...call, name, args } : call;
}

function parsed(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return undefined;
  }
}
