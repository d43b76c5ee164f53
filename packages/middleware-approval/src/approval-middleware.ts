import { checkOptions, defineMiddleware, type Middleware, optionKinds } from "@deep/core";
import { z } from "zod";
import { applyVerdict } from "./apply-verdict.js";
import { decideByCallback, decideByInterrupt } from "./deciders.js";
import type { Gate } from "./gate.js";
import { reviewReply } from "./review-reply.js";
import { type ApprovalInterrupt, type ApprovalRule, type Ask, DECISION_TYPES } from "./types.js";
import { stateSchema } from "./verdicts.js";

const DEFAULT_TIMEOUT_MS = 3_600_000;

export interface ApprovalOptions {
  /** By tool name. `true` asks about every call, and `false` about none. */
  interruptOn: Readonly<Record<string, boolean | ApprovalRule>>;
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

const optionsSchema = z
  .strictObject({
    // A union would only say that the rule is wrong, and not where.
    interruptOn: z.record(
      z.string(),
      z.preprocess((rule) => (typeof rule === "boolean" ? {} : rule), ruleSchema),
    ),
    ask: z.function().optional(),
    timeoutMs: optionKinds.durationMs.positive().optional(),
    name: z.string().min(1).optional(),
  })
  .refine(({ ask, timeoutMs }) => ask || timeoutMs === undefined, "timeoutMs needs ask: an interrupt never expires");

/** Holds back the calls that `interruptOn` names, in subagents too, until `ask` has decided on each. */
export function createApprovalMiddleware(options: ApprovalOptions & { ask: Ask }): Middleware<typeof stateSchema>;
/** Holds back the calls that `interruptOn` names, in subagents too, until someone has decided on each. */
export function createApprovalMiddleware(
  options: ApprovalOptions,
): Middleware<typeof stateSchema> & { "~interrupt"?: ApprovalInterrupt };
export function createApprovalMiddleware(options: ApprovalOptions): Middleware<typeof stateSchema> {
  checkOptions("createApprovalMiddleware", optionsSchema, options);
  const { interruptOn, ask, timeoutMs = DEFAULT_TIMEOUT_MS, name = "approval" } = options;

  const rules = new Map<string, ApprovalRule>();
  for (const [tool, rule] of Object.entries(interruptOn)) if (rule) rules.set(tool, rule === true ? {} : rule);
  const decide = ask ? decideByCallback({ source: name, ask, timeoutMs }) : decideByInterrupt;
  const gate: Gate = { name, rules, decide };
  let isChecked = false;

  return defineMiddleware({
    name,
    stateSchema,
    onBuild({ tools }, warn) {
      // Subagents are built later with this same object, and may rightly have fewer tools.
      if (isChecked) return;
      isChecked = true;
      const known = tools.map((tool) => tool.name).filter((each) => typeof each === "string");
      for (const tool of rules.keys()) {
        if (known.includes(tool)) continue;
        const hint = `Unless a subagent has it, check the spelling. The tools are: ${known.join(", ") || "none"}.`;
        warn(`interruptOn names "${tool}", which is not a tool of this agent. ${hint}`);
      }
    },
    afterModel: (state, runtime) => reviewReply(gate, state, runtime),
    wrapToolCall: (request, handler) => applyVerdict(gate, request, () => handler(request)),
  });
}
