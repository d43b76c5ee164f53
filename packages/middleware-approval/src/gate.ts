import { errorMessage, isControlFlow, type Runtime, type ToolCallRequest } from "@deep/core";
import type { Rules } from "./rules.js";
import type { ApprovalRule, Ask } from "./types.js";

export interface Callback {
  ask: Ask;
  timeoutMs: number;
}

/** One approval middleware: which calls it stops, and whom it asks. */
export interface Gate {
  name: string;
  /** The name of the first agent that was built with it. Its subagents share that agent's remembered approvals. */
  owner?: string;
  rules: Rules;
  /** Without one, it asks by interrupt. */
  callback: Callback | undefined;
}

export function ruleFor({ rules }: Gate, { toolCall, tool }: ToolCallRequest): ApprovalRule | undefined {
  return rules.find(toolCall.name, tool);
}

export async function needsApproval(gate: Gate, request: ToolCallRequest): Promise<boolean> {
  const { toolCall, runtime } = request;
  const rule = ruleFor(gate, request);
  if (!rule?.when) return rule !== undefined;
  try {
    return await rule.when({ ...request, toolCall: structuredClone(toolCall) });
  } catch (error) {
    warn(gate, runtime, `\`when\` failed on ${toolCall.name}, so the call needs approval`, error);
    return true;
  }
}

/** Reports a failure that the gate can go on after. An abort or an interrupt is thrown again. */
export function warn({ name }: Gate, runtime: Runtime, problem: string, error: unknown): void {
  if (isControlFlow(error, runtime.signal)) throw error;
  runtime.emit({ type: "warning", source: name, message: `${problem}: ${errorMessage(error)}` });
}
