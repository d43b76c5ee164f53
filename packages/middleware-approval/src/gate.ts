import { errorMessage, isControlFlow, type Runtime, type ToolCallRequest } from "@deep/core";
import type { Decider } from "./deciders.js";
import { type ApprovalRequest, type ApprovalRule, DECISION_TYPES } from "./types.js";

/** One approval middleware: which calls it stops, and whom it asks. */
export interface Gate {
  name: string;
  rules: ReadonlyMap<string, ApprovalRule>;
  decide: Decider;
}

export async function needsApproval(gate: Gate, request: ToolCallRequest): Promise<boolean> {
  const { toolCall, runtime } = request;
  const rule = gate.rules.get(toolCall.name);
  if (!rule?.when) return rule !== undefined;
  try {
    return await rule.when({ ...request, toolCall: structuredClone(toolCall) });
  } catch (error) {
    warn(gate, runtime, `\`when\` failed on ${toolCall.name}, so the call needs approval`, error);
    return true;
  }
}

export async function toApprovalRequest(gate: Gate, request: ToolCallRequest): Promise<ApprovalRequest> {
  const { id: toolCallId = "", name, args } = request.toolCall;
  const { allowedDecisions = DECISION_TYPES, argsSchema } = gate.rules.get(name) ?? {};
  const agentName = request.runtime.agent.name;
  const description = (await describe(gate, request)) ?? `Allow this call to ${name}?`;
  const action = { agentName, toolCallId, name, args, description };
  return { ...action, allowedDecisions: [...allowedDecisions], ...(argsSchema && { argsSchema }) };
}

async function describe(gate: Gate, { toolCall, state, runtime }: ToolCallRequest): Promise<string | undefined> {
  const description = gate.rules.get(toolCall.name)?.description;
  try {
    return typeof description === "function"
      ? await description(structuredClone(toolCall), state, runtime)
      : description;
  } catch (error) {
    warn(gate, runtime, `\`description\` failed on ${toolCall.name}`, error);
    return undefined;
  }
}

function warn({ name }: Gate, runtime: Runtime, problem: string, error: unknown): void {
  if (isControlFlow(error, runtime.signal)) throw error;
  runtime.emit({ type: "warning", source: name, message: `${problem}: ${errorMessage(error)}` });
}
