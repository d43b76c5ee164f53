import type { BuiltInState, Runtime, ToolCallRequest } from "@deep/core";
import type { ToolCall } from "@langchain/core/messages";

export const DECISION_TYPES = ["approve", "edit", "reject", "respond"] as const;

export type Decision =
  | { type: "approve" }
  /** Runs this call in place of the model's. */
  | { type: "edit"; editedAction: { name: string; args: Record<string, unknown> } }
  /** The call does not run, and the model gets an error result. */
  | { type: "reject"; message?: string }
  /** The call does not run, and the model gets `message` as its result. */
  | { type: "respond"; message: string };

export interface ApprovalRule {
  /** Default: all four. */
  allowedDecisions?: readonly Decision["type"][];
  /** Whether this call needs approval. The arguments are not validated yet; a throw counts as `true`. */
  when?: (request: ToolCallRequest) => boolean | Promise<boolean>;
  /** What the reviewer sees beside the arguments, such as a diff. After a throw they see the default. */
  description?: string | ((toolCall: ToolCall, state: BuiltInState, runtime: Runtime) => string | Promise<string>);
  /** A JSON Schema that edited arguments must fit, besides the tool's own. UIs build their form from it. */
  argsSchema?: Record<string, unknown>;
}

/** One call that waits for a decision. */
export interface ApprovalRequest {
  agentName: string;
  toolCallId: string;
  /** The tool's name. */
  name: string;
  args: Record<string, unknown>;
  description: string;
  allowedDecisions: Decision["type"][];
  argsSchema?: Record<string, unknown>;
}

/** The `value` of the interrupt. Resume it with `{ decisions }`: one for each action, in order. */
export interface ApprovalInterrupt {
  actionRequests: Omit<ApprovalRequest, "allowedDecisions" | "argsSchema">[];
  reviewConfigs: ({ actionName: string } & Pick<ApprovalRequest, "allowedDecisions" | "argsSchema">)[];
}

/** Decides on one call. `true` approves and `false` rejects. `signal` aborts when the answer is no longer wanted. */
export type Ask = (
  request: ApprovalRequest,
  options: { signal: AbortSignal; runtime: Runtime },
) => Decision | boolean | Promise<Decision | boolean>;
