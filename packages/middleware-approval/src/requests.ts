import type { CallPreview, ToolCallRequest } from "@deep/core";
import { previewToolCall, sliceWhole, withTimeLimit } from "@deep/core/kit";
import { type Gate, ruleFor, warn } from "./gate.js";
import { alwaysOffer } from "./remember/always-offer.js";
import { type ApprovalRequest, DECISION_TYPES } from "./types.js";

const PREVIEW_TIMEOUT_MS = 30_000;
/** A request is saved with the thread, and a person has to read it. */
const MAX_DIFF_LENGTH = 50_000;

/** What the call's tool says that it would do. `undefined` if it does not say, or fails to. */
export async function previewOf(gate: Gate, request: ToolCallRequest): Promise<CallPreview | undefined> {
  const { toolCall, tool, runtime } = request;
  try {
    const limit = { timeoutMs: PREVIEW_TIMEOUT_MS, signal: runtime.signal };
    const preview = await withTimeLimit(limit, () => previewToolCall(toolCall, tool, runtime));
    return !preview || "refusal" in preview ? preview : { path: preview.path, diff: clipDiff(preview.diff) };
  } catch (error) {
    warn(gate, runtime, `The preview of ${toolCall.name} failed`, error);
    return undefined;
  }
}

export async function toApprovalRequest(
  gate: Gate,
  request: ToolCallRequest,
  preview: CallPreview | undefined,
): Promise<ApprovalRequest> {
  const { id: toolCallId = "", name, args } = request.toolCall;
  const { allowedDecisions = DECISION_TYPES, argsSchema } = ruleFor(gate, request) ?? {};
  const always = alwaysOffer(gate, request);
  return {
    agentName: request.runtime.agent.name,
    toolCallId,
    name,
    args,
    description: (await describe(gate, request)) ?? `Allow this call to ${name}?`,
    ...(preview && "diff" in preview && { preview }),
    ...(always && { always }),
    allowedDecisions: [...allowedDecisions],
    ...(argsSchema && { argsSchema }),
  };
}

async function describe(gate: Gate, request: ToolCallRequest): Promise<string | undefined> {
  const { toolCall, state, runtime } = request;
  const description = ruleFor(gate, request)?.description;
  try {
    return typeof description === "function"
      ? await description(structuredClone(toolCall), state, runtime)
      : description;
  } catch (error) {
    warn(gate, runtime, `\`description\` failed on ${toolCall.name}`, error);
    return undefined;
  }
}

function clipDiff(diff: string): string {
  if (diff.length <= MAX_DIFF_LENGTH) return diff;
  const shown = sliceWhole(diff, 0, MAX_DIFF_LENGTH);
  return `${shown}\n[${diff.length - shown.length} more characters are not shown. The call's arguments have the rest.]\n`;
}
