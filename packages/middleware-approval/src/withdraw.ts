import { DeepError, type ToolCallRequest, type ToolResult } from "@deep/core";
import { isCheckpointerFault } from "@deep/core/kit";
import type { Gate } from "./gate.js";
import { type ApprovalState, changeVerdicts, stopsCall, type Verdict, verdictsBeside } from "./verdicts.js";

/**
 * A person approves a command, sees what it does, and stops the run. To resume that run must not start the command
 * again, nor the next one of its turn. So a stop during any call withdraws this gate's approvals of the turn.
 */
export async function withdrawIfStopped(
  gate: Gate,
  { toolCall, state, runtime }: ToolCallRequest<ApprovalState>,
  run: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const { signal, invocation, agent } = runtime;
  const isApproval = (verdict: Verdict): boolean =>
    verdict.gate === gate.name && verdict.type !== "unasked" && !stopsCall(verdict);
  // LangChain's loop keeps nothing of a call that was stopped.
  if (!signal || agent.loop === "langchain" || !verdictsBeside(toolCall, state).some(isApproval)) return run();

  let saving: Promise<void> | undefined;
  const withdraw = (): void => {
    if (isFault(signal.reason)) return;
    const update = changeVerdicts(runtime, (each) =>
      isApproval(each) ? { ...each, withdrawnIn: invocation.id } : each,
    );
    // The run is ending with its own error.
    saving = runtime.saveState(update).catch(() => {});
  };
  // At once, since a stopped run may not wait as long as the tool takes to end.
  signal.addEventListener("abort", withdraw);
  try {
    if (signal.aborted) withdraw();
    return await run();
  } finally {
    signal.removeEventListener("abort", withdraw);
    await saving;
  }
}

/** These abort a run too, but like a crash they say nothing of what the person wants. */
function isFault(reason: unknown): boolean {
  return isCheckpointerFault(reason) || (reason instanceof DeepError && reason.code === "lock_lost");
}
