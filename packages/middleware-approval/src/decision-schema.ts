import { type Runtime, tidyToolCall } from "@deep/core";
import { Validator } from "@langchain/core/utils/json_schema";
import { interopSafeParse, isInteropZodSchema } from "@langchain/core/utils/types";
import { z } from "zod";
import { findTool } from "./find-tool.js";
import { scopesIn } from "./remember/always-offer.js";
import { type ApprovalRequest, type Decision, REMEMBER_SCOPES, type RememberScope } from "./types.js";

type Action = Extract<Decision, { type: "edit" }>["editedAction"];

const action = z.object({ name: z.string(), args: z.record(z.string(), z.unknown()) });
const decision = z.discriminatedUnion("type", [
  z.object({ type: z.literal("approve"), remember: z.enum(REMEMBER_SCOPES).optional() }),
  z.object({ type: z.literal("edit"), editedAction: action }),
  z.object({ type: z.literal("reject"), message: z.string().optional() }),
  z.object({ type: z.literal("respond"), message: z.string() }),
]);

/** The decisions that may be given on `request`. */
export function decisionSchema(request: ApprovalRequest, runtime: Runtime): z.ZodType<Decision> {
  return decision.superRefine((given, context) => {
    for (const problem of problemsOf(given, request, runtime)) context.addIssue(problem);
  });
}

/** What an interrupt for `requests` may be resumed with. LangGraph refuses all else, and keeps the interrupt open. */
export function resumeSchema(requests: ApprovalRequest[], runtime: Runtime): z.ZodType<{ decisions: Decision[] }> {
  const tools = requests.map(({ name }) => name).join(", ");
  const expected = `Resume with { decisions }, holding one decision for each of these calls, in order: ${tools}.`;
  const decisions = z
    .array(decision, expected)
    .length(requests.length, expected)
    .superRefine((given, context) => {
      for (const [index, request] of requests.entries()) {
        const problems = given[index] ? problemsOf(given[index], request, runtime) : [];
        for (const message of problems) context.addIssue({ code: "custom", path: [index], message });
      }
    });
  return z.object({ decisions }, expected);
}

function problemsOf(given: Decision, request: ApprovalRequest, runtime: Runtime): string[] {
  const { name, allowedDecisions } = request;
  if (!allowedDecisions.includes(given.type)) {
    return [`${name} does not allow the decision ${given.type}. It allows: ${allowedDecisions.join(", ")}.`];
  }
  if (given.type === "approve" && given.remember) return rememberProblems(given.remember, request, runtime);
  return given.type === "edit" ? editProblems(given.editedAction, request, runtime) : [];
}

function rememberProblems(scope: RememberScope, { name, always }: ApprovalRequest, runtime: Runtime): string[] {
  if (!always) return [`This request for ${name} did not say what would be remembered. Approve it without remember.`];
  if (scopesIn(runtime).includes(scope)) return [];
  return ['remember: "user" needs an agent with a store, and a user_id in configurable. Use "thread", or supply both.'];
}

function editProblems({ name, args }: Action, request: ApprovalRequest, runtime: Runtime): string[] {
  if (!runtime.isOffered(name)) return [`The edit names ${name}, which is not a tool that this agent may call.`];
  const tool = findTool(runtime, name);
  const schemas = [tool && "schema" in tool && tool.schema, name === request.name && request.argsSchema];
  return schemas
    .flatMap((schema) => misfits(tidyToolCall({ name, args }, tool).args, schema))
    .map((misfit) => `The edited arguments do not fit ${name}: ${misfit}`);
}

function misfits(args: Action["args"], schema: unknown): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  try {
    if (!isInteropZodSchema(schema)) return new Validator(schema).validate(args).errors.map(({ error }) => error);
    const issues = interopSafeParse(schema, args).error?.issues ?? [];
    return issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  } catch {
    // An asynchronous schema cannot be checked here. The tool still checks it before it runs.
    return [];
  }
}
