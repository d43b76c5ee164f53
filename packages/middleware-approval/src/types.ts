import type { BuiltInState, Runtime, ToolCallRequest } from "@deep/core";
import type { ToolCall } from "@langchain/core/messages";

export const DECISION_TYPES = ["approve", "edit", "reject", "respond"] as const;

/** How long an approval is remembered: in this thread, or in all of this user's. */
export const REMEMBER_SCOPES = ["thread", "user"] as const;

export type RememberScope = (typeof REMEMBER_SCOPES)[number];

export type Decision =
  /** With `remember`, nobody is asked again about what the request's `always` describes. */
  | { type: "approve"; remember?: RememberScope }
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

/** By a tool's name, or by a pattern in which `*` stands for any text. */
export type ApprovalRules = Readonly<Record<string, boolean | ApprovalRule>>;

/** What an approval with `remember` would allow from then on. */
export interface AlwaysOffer {
  /** Every call of the tool, this command in this folder, or only calls with these same arguments. */
  covers: "tool" | "command" | "arguments";
  /** The same in words that can follow "Always allow", such as "every call to send_email". */
  description: string;
  /** The values that `remember` may have. "user" needs a store and a `user_id`. */
  scopes: RememberScope[];
}

/** One call that waits for a decision. */
export interface ApprovalRequest {
  agentName: string;
  toolCallId: string;
  /** The tool's name. */
  name: string;
  args: Record<string, unknown>;
  description: string;
  /** What the call would do to a file, if its tool can say: a unified diff, or one sentence where there is none. */
  preview?: { path: string; diff: string };
  /** Unset if the call cannot be approved as it is. */
  always?: AlwaysOffer;
  allowedDecisions: Decision["type"][];
  argsSchema?: Record<string, unknown>;
}

/** The `value` of the interrupt. Resume it with `{ decisions }`: one for each action, in order. */
export interface ApprovalInterrupt {
  actionRequests: Omit<ApprovalRequest, "allowedDecisions" | "argsSchema">[];
  reviewConfigs: ({ actionName: string } & Pick<ApprovalRequest, "allowedDecisions" | "argsSchema">)[];
}

type Answer = Decision | boolean | "approve" | "reject";

/** Decides on one call. `true` approves and `false` rejects. `signal` aborts when the answer is no longer wanted. */
export type Ask = (
  request: ApprovalRequest,
  options: { signal: AbortSignal; runtime: Runtime },
) => Answer | Promise<Answer>;
