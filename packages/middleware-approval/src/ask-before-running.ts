import { errorResult, type ToolCallRequest } from "@deep/core";
import type { ToolMessage } from "@langchain/core/messages";
import { decideInCall } from "./deciders.js";
import type { Gate } from "./gate.js";
import { previewOf, toApprovalRequest } from "./requests.js";
import type { ApprovalRequest, Decision } from "./types.js";
import { changeVerdicts, resultInPlaceOf, type Verdict } from "./verdicts.js";

const STOPPED = "The run was stopped after this call was approved, and the call may have partly run.";

/**
 * Settles a call that is due to run and whose verdict is open: a stop withdrew its approval, or nobody was asked because
 * its tool was going to refuse it. Gives the call's result, or `undefined` if it may now run.
 */
export async function askBeforeRunning(
  gate: Gate,
  request: ToolCallRequest,
  open: Verdict,
): Promise<ToolMessage | undefined> {
  const { toolCall, runtime } = request;
  const preview = await previewOf(gate, request);
  if (open.type === "unasked" && preview && "refusal" in preview) return errorResult(toolCall, preview.refusal);

  const asked = forOpenVerdict(await toApprovalRequest(gate, request, preview), open);
  const decision = await decideInCall(asked, open.withdrawnIn ?? open.type, { gate, runtime });
  if (decision.type !== "approve") return resultInPlaceOf(toolCall, decision);

  const renew = (verdict: Verdict): Verdict => {
    if (verdict.gate !== gate.name || verdict.toolCallId !== open.toolCallId) return verdict;
    const { withdrawnIn: _withdrawn, ...renewed } = verdict;
    return verdict.type === "unasked" ? { ...renewed, type: "approve" } : renewed;
  };
  await runtime.saveState(changeVerdicts(runtime, renew));
  return undefined;
}

/** It is too late for an edit, which the guards further out would not see. One that was made can be approved. */
function forOpenVerdict(request: ApprovalRequest, { type, withdrawnIn }: Verdict): ApprovalRequest {
  const inPlaceOfEdit: Decision["type"] = type === "edit" ? "approve" : "reject";
  const allowed = request.allowedDecisions.map((each) => (each === "edit" ? inPlaceOfEdit : each));
  const description = withdrawnIn === undefined ? request.description : `${STOPPED} ${request.description}`;
  const { argsSchema: _schema, ...rest } = request;
  return { ...rest, description, allowedDecisions: [...new Set(allowed)] };
}
