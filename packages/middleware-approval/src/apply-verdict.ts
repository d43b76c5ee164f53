import { errorMessage, errorResult, isControlFlow, type ToolCallRequest, type ToolResult } from "@deep/core";
import { ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { type Gate, needsApproval } from "./gate.js";
import * as prompt from "./prompt.js";
import { type ApprovalState, digestOf, stopsCall, verdictsOn } from "./verdicts.js";

/** Runs a call only if it needs no approval, or has one for exactly this tool and these arguments. */
export async function applyVerdict(
  gate: Gate,
  request: ToolCallRequest<ApprovalState>,
  run: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const { toolCall, state, runtime } = request;
  const { id = "", name } = toolCall;
  const verdicts = verdictsOn(toolCall, state);

  const stop = verdicts.find(stopsCall);
  if (stop?.type === "reject") return errorResult(toolCall, prompt.rejected(name, stop.message));
  if (stop) return new ToolMessage({ tool_call_id: id, name, content: stop.message ?? "", status: "success" });

  const own = verdicts.filter((verdict) => verdict.gate === gate.name);
  const isApproved = own.some(({ digest }) => digest === digestOf(toolCall));
  if (!isApproved && (await needsApproval(gate, request))) {
    return errorResult(toolCall, runtime.isOffered(name) ? prompt.notApproved(name) : prompt.notOffered(name));
  }
  if (!own.some(({ type }) => type === "edit")) return run();

  const result = await run().catch((error: unknown) => {
    if (isControlFlow(error, runtime.signal)) throw error;
    return errorResult(toolCall, `Error: ${errorMessage(error)}`);
  });
  return withNotice(result, id, prompt.edited(toolCall));
}

function withNotice(result: ToolResult, callId: string, notice: string): ToolResult {
  if (ToolMessage.isInstance(result)) return prepend(notice, result);
  const { update = {}, goto, graph, resume } = result;
  const mark = (message: unknown): unknown =>
    ToolMessage.isInstance(message) && message.tool_call_id === callId ? prepend(notice, message) : message;
  const writes = (Array.isArray(update) ? update : Object.entries(update)).map(([key, value]): [string, unknown] => [
    key,
    key === "messages" ? [value].flat().map(mark) : value,
  ]);
  return new Command({ update: Array.isArray(update) ? writes : Object.fromEntries(writes), goto, graph, resume });
}

function prepend(text: string, message: ToolMessage): ToolMessage {
  const { content, tool_call_id, name, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const fields = { tool_call_id, name, status, artifact, metadata, additional_kwargs, response_metadata };
  const longer = typeof content === "string" ? text + content : [{ type: "text", text }, ...content];
  return new ToolMessage({ ...fields, content: longer });
}
