import { checkOptions, defineMiddleware, type Middleware, optionKinds } from "@deep/core";
import { z } from "zod";
import { applyVerdict } from "./apply-verdict.js";
import type { Gate } from "./gate.js";
import { shareThreadGrants } from "./remember/thread-grants.js";
import { reviewReply } from "./review-reply.js";
import { Rules } from "./rules.js";
import { type ApprovalInterrupt, type ApprovalRules, type Ask, DECISION_TYPES } from "./types.js";
import { stateSchema } from "./verdicts.js";

const DEFAULT_TIMEOUT_MS = 3_600_000;

export interface ApprovalOptions {
  /**
   * By tool name, or by a pattern such as "mcp_*". `true` asks about every call, and `false` about none. A name wins
   * over a pattern, and a longer pattern over a shorter. Default `{ "*": true }`.
   */
  interruptOn: ApprovalRules;
  /** For a subagent's gate: the `interruptOn` of each gate that it inherits. Where both say `true`, only that one asks. */
  askedAbove?: readonly ApprovalRules[];
  /** Decides while the run waits. Without it the run pauses on an interrupt, which needs a checkpointer. */
  ask?: Ask;
  /** How long `ask` may take for one call, which is then rejected. Default one hour. */
  timeoutMs?: number;
  /** Default "approval". Another name lets a subagent have a gate of its own beside its parent's. */
  name?: string;
}

const ruleSchema = z.strictObject({
  allowedDecisions: z.array(z.enum(DECISION_TYPES)).min(1).optional(),
  when: z.function().optional(),
  description: z.union([z.string(), z.function()], "Expected text or a function").optional(),
  argsSchema: z.record(z.string(), z.unknown()).optional(),
});

// A union would only say that the rule is wrong, and not where.
const rulesSchema = z.record(
  z.string(),
  z.preprocess((rule) => (typeof rule === "boolean" ? {} : rule), ruleSchema),
);

const optionsSchema = z
  .strictObject({
    interruptOn: rulesSchema.optional(),
    askedAbove: z.array(rulesSchema).optional(),
    ask: z.function().optional(),
    timeoutMs: optionKinds.durationMs.positive().optional(),
    name: z.string().min(1).optional(),
  })
  .refine(({ ask, timeoutMs }) => ask || timeoutMs === undefined, "timeoutMs needs ask: an interrupt never expires");

/** Holds back the calls that `interruptOn` names, in subagents too, until `ask` has decided on each. */
export function createApprovalMiddleware(
  options: Partial<ApprovalOptions> & { ask: Ask },
): Middleware<typeof stateSchema>;
/** Holds back the calls that `interruptOn` names, in subagents too, until someone has decided on each. */
export function createApprovalMiddleware(
  options?: Partial<ApprovalOptions>,
): Middleware<typeof stateSchema> & { "~interrupt"?: ApprovalInterrupt };
export function createApprovalMiddleware(options: Partial<ApprovalOptions> = {}): Middleware<typeof stateSchema> {
  checkOptions("createApprovalMiddleware", optionsSchema, options);
  const {
    interruptOn = { "*": true },
    askedAbove = [],
    ask,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    name = "approval",
  } = options;
  const rules = new Rules(interruptOn, askedAbove);
  const gate: Gate = { name, rules, callback: ask && { ask, timeoutMs } };

  return defineMiddleware({
    name,
    stateSchema,
    onBuild(agent, warn) {
      // Subagents are built later with this same object, and may rightly have fewer tools.
      if (gate.owner !== undefined) return;
      gate.owner = agent.name;
      const known = agent.tools.map((tool) => tool.name).filter((each) => typeof each === "string");
      const hint = `Unless a subagent has it, check the spelling. The tools are: ${known.join(", ") || "none"}.`;
      for (const key of rules.unmatched(known)) {
        const problem = key.includes("*") ? "matches no tool" : "is not a tool";
        warn(`interruptOn names "${key}", which ${problem} of this agent. ${hint}`);
      }
    },
    afterModel(state, runtime) {
      shareThreadGrants(runtime);
      return reviewReply(gate, state, runtime);
    },
    wrapToolCall(request, handler) {
      shareThreadGrants(request.runtime);
      return applyVerdict(gate, request, () => handler(request));
    },
  });
}
