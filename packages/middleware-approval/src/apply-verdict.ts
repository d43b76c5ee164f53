import { errorMessage, errorResult, isControlFlow, type ToolCallRequest, type ToolResult } from "@deep/core";
import { mapToolMessages, toolMessageOf, unknownArgumentsError } from "@deep/core/kit";
import { ToolMessage } from "@langchain/core/messages";
import { askBeforeRunning } from "./ask-before-running.js";
import { type Gate, needsApproval } from "./gate.js";
import * as prompt from "./prompt.js";
import { isAlwaysAllowed } from "./remember/grants.js";
import { type ApprovalState, digestOf, resultInPlaceOf, stopsCall, verdictsOn } from "./verdicts.js";
import { withdrawIfStopped } from "./withdraw.js";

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
  if (stop) return resultInPlaceOf(toolCall, stop);

  const own = verdicts.filter((verdict) => verdict.gate === gate.name);
  const fitting = own.filter(({ digest }) => digest === digestOf(toolCall));
  const open = fitting.findLast(({ type, withdrawnIn }) => type === "unasked" || withdrawnIn !== undefined);
  if (open) {
    const result = await askBeforeRunning(gate, request, open);
    if (result) return result;
  } else if (fitting.length === 0 && (await needsApproval(gate, request)) && !(await isAlwaysAllowed(gate, request))) {
    if (!runtime.isOffered(name)) return errorResult(toolCall, prompt.notOffered(name));
    return errorResult(toolCall, unknownArgumentsError(toolCall, request.tool) ?? prompt.notApproved(name));
  }
  const runWatched = (): Promise<ToolResult> => withdrawIfStopped(gate, request, run);
  if (!own.some(({ type }) => type === "edit")) return runWatched();

  const result = await runWatched().catch((error: unknown) => {
    if (isControlFlow(error, runtime.signal)) throw error;
    return errorResult(toolCall, `Error: ${errorMessage(error)}`);
  });
  const answer = toolMessageOf(result, id);
  const notice = prompt.edited(toolCall);
  return mapToolMessages(result, (each) => (each.tool_call_id === answer?.tool_call_id ? prepend(notice, each) : each));
}

function prepend(text: string, message: ToolMessage): ToolMessage {
  const { content, tool_call_id, name, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const fields = { tool_call_id, name, status, artifact, metadata, additional_kwargs, response_metadata };
  const longer = typeof content === "string" ? text + content : [{ type: "text", text }, ...content];
  return new ToolMessage({ ...fields, content: longer });
}
