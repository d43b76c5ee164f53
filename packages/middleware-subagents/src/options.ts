import { type AgentOptions, checkOptions, DeepError, type Middleware, optionKinds, type Tool } from "@deep/core";
import { z } from "zod";
import { GENERAL_PURPOSE } from "./prompt.js";

/** A role. It runs with its parent's middleware and backend. */
export interface SubAgent extends Pick<AgentOptions, "systemPrompt" | "middleware" | "responseFormat" | "maxTurns"> {
  name: string;
  /** Tells the parent's model when to choose it. */
  description: string;
  /**
   * "isolated", the default, starts with its task alone. "fork" starts from its parent's latest request, with that prompt
   * and conversation. A fork gets its own `systemPrompt` with its task, and takes no `defaultModel` or `defaultTools`.
   */
  mode?: "isolated" | "fork";
  model?: AgentOptions["model"];
  /**
   * Tools alone replace the parent's own, and those of middleware stay. A list that has a name in it, or is empty, is
   * all that the role may use, built-in tools included.
   */
  tools?: readonly (Tool | string)[];
  /** For `adaptStack`, which turns it into middleware. */
  skills?: readonly unknown[];
  /** For `adaptStack`, which turns it into middleware. */
  permissions?: readonly object[];
  /** For `adaptStack`, which turns it into middleware. */
  interruptOn?: Readonly<Record<string, unknown>>;
}

/** A compiled graph with `messages` in its state. Only one from our `createAgent` can inherit middleware. */
export interface CompiledSubAgent {
  name: string;
  description: string;
  /** Only a role can be a fork. */
  mode?: "isolated";
  runnable: { stream(input: never, options: never): Promise<AsyncIterable<unknown>> };
}

export interface SubAgentOptions<Name extends string = string, HasGeneralPurpose extends boolean = boolean> {
  subagents?: readonly ((SubAgent | CompiledSubAgent) & { name: Name })[];
  /** Whether to offer "general-purpose". Default `true`. A subagent of that name replaces it. */
  generalPurposeAgent?: HasGeneralPurpose;
  /** For a role with no `model`. Default: the parent's. */
  defaultModel?: SubAgent["model"];
  /** For a role with no `tools`. Default: the parent's. */
  defaultTools?: SubAgent["tools"];
  /** The keys of `configurable` whose values go into each subagent's prompt. */
  contextKeys?: readonly string[];
  /** Levels of subagents. Default 1: only the parent has `task`. */
  maxDepth?: number;
  /** Tasks that run at once, at each level of one invocation. Default 8. */
  maxParallelTasks?: number;
  /** Retries of a subagent's model call after a transient failure or a rate limit. Default 3. */
  maxRetries?: number;
  /** The longest wait before the first retry. It doubles with each one. Default 1,000. */
  retryDelayMs?: number;
  /** Replaces the guidance on when to delegate. "" adds none. */
  systemPrompt?: string;
  /**
   * Gives the middleware for a subagent, from what it inherits of its direct parent. `lineage` has the roles from the
   * outermost subagent to this one. Called as the subagent is built, perhaps more than once.
   */
  adaptStack?: (inherited: Middleware[], lineage: SubAgent[]) => Middleware[];
}

const MAX_DEPTH = 16;
const ADAPTED_FIELDS = ["skills", "permissions", "interruptOn"] as const;

const { object } = optionKinds;
const model = z.union([object, z.function()], 'Expected a chat model. For a "provider:id" string, use createDeepAgent');
const tools = z.array(z.union([z.string(), object], "Expected a tool or its name"));
const identity = { name: z.string().min(1), description: z.string().min(1) };

const roleSchema = z.strictObject({
  ...identity,
  mode: z.enum(["isolated", "fork"]).optional(),
  systemPrompt: z.union([z.string(), object]).optional(),
  model: model.optional(),
  tools: tools.optional(),
  middleware: z.array(object).optional(),
  skills: z.array(z.unknown()).optional(),
  permissions: z.array(object).optional(),
  interruptOn: object.optional(),
  responseFormat: object.optional(),
  maxTurns: z.int().positive().optional(),
});

const compiledSchema = z.strictObject({
  ...identity,
  mode: z.literal("isolated", "A compiled graph has its own prompt and tools, so only a role can be a fork").optional(),
  runnable: optionKinds.having("stream", "a graph"),
});

const optionsSchema = z.strictObject({
  subagents: z.array(z.object(identity)).optional(),
  generalPurposeAgent: z.boolean().optional(),
  defaultModel: model.optional(),
  defaultTools: tools.optional(),
  contextKeys: z.array(z.string().min(1)).optional(),
  maxDepth: z.int().min(1).max(MAX_DEPTH).optional(),
  maxParallelTasks: z.int().positive().optional(),
  maxRetries: z.int().nonnegative().optional(),
  retryDelayMs: z.number().nonnegative().optional(),
  systemPrompt: z.string().optional(),
  adaptStack: z.function().optional(),
});

/** Checks the options, and gives every subagent on offer by its name. */
export function rosterOf(options: SubAgentOptions): Map<string, SubAgent | CompiledSubAgent> {
  checkOptions("createSubAgentMiddleware", optionsSchema, options);
  const { subagents = [], generalPurposeAgent = true, adaptStack } = options;
  const roster = new Map<string, SubAgent | CompiledSubAgent>();
  for (const subagent of subagents) {
    const owner = `The subagent "${subagent.name}"`;
    checkOptions(owner, "runnable" in subagent ? compiledSchema : roleSchema, subagent);
    if (subagent.mode === "fork" && subagent.skills) {
      const fix = 'Give them to the parent, or remove `mode: "fork"`.';
      throw new DeepError("invalid_options", `${owner} is a fork, so it has its parent's \`skills\`. ${fix}`);
    }
    const field = ADAPTED_FIELDS.find((key) => Reflect.get(subagent, key) !== undefined);
    if (field && !adaptStack) {
      const fix = "Use createDeepAgent, or pass adaptStack to turn it into middleware.";
      throw new DeepError("invalid_options", `${owner} has \`${field}\`, which nothing here would apply. ${fix}`);
    }
    if (roster.has(subagent.name)) {
      throw new DeepError("invalid_options", `Two subagents are named "${subagent.name}". Remove one, or rename it.`);
    }
    roster.set(subagent.name, subagent);
  }
  if (generalPurposeAgent && !roster.has(GENERAL_PURPOSE.name)) roster.set(GENERAL_PURPOSE.name, GENERAL_PURPOSE);
  if (roster.size > 0) return roster;
  throw new DeepError("invalid_options", "There is no subagent. Pass `subagents`, or leave generalPurposeAgent on.");
}
