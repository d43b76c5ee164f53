import { checkOptions, type ChildOptions, optionKinds } from "@deep/core";
import { z } from "zod";

interface Identity {
  name: string;
  /** Tells the parent's model when to choose it. */
  description: string;
}

/** A graph on a LangGraph server. */
export interface RemoteSubAgent extends Identity {
  graphId: string;
  /** Default: the server that the parent runs on. */
  url?: string;
  headers?: Record<string, string>;
}

/** An agent in this process, with its parent's middleware and backend. `model` and `tools` default to the parent's. */
export interface InProcessSubAgent
  extends
    Identity,
    Pick<ChildOptions, "model" | "tools" | "systemPrompt" | "middleware" | "responseFormat" | "maxTurns"> {}

export interface AsyncSubAgentOptions {
  subagents: readonly (RemoteSubAgent | InProcessSubAgent)[];
  /** Tasks that run in this process at once. Default 64. */
  maxRunningTasks?: number;
  /** How many of those one thread may have. Default 8. */
  maxRunningTasksPerThread?: number;
  /** For each request to a server. Default 10,000. */
  requestTimeoutMs?: number;
}

const { object } = optionKinds;
const identity = { name: z.string().min(1), description: z.string().min(1) };

const remoteSchema = z.strictObject({
  ...identity,
  graphId: z.string().min(1),
  url: z.url({ protocol: /^https?$/ }).optional(),
  headers: z.record(z.string(), z.string()).optional(),
});

const inProcessSchema = z.strictObject({
  ...identity,
  model: z.union([object, z.function()], "Expected a chat model").optional(),
  tools: z.array(z.union([z.string(), object], "Expected a tool or its name")).optional(),
  systemPrompt: z.union([z.string(), object]).optional(),
  middleware: z.array(object).optional(),
  responseFormat: object.optional(),
  maxTurns: z.int().positive().optional(),
});

const optionsSchema = z.strictObject({
  subagents: z
    .array(z.object(identity))
    .min(1)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "Two subagents have one name"),
  maxRunningTasks: z.int().positive().optional(),
  maxRunningTasksPerThread: z.int().positive().optional(),
  requestTimeoutMs: optionKinds.durationMs.int().positive().optional(),
});

export function checkAsyncOptions(options: AsyncSubAgentOptions): void {
  checkOptions("createAsyncSubAgentMiddleware", optionsSchema, options);
  for (const subagent of options.subagents) {
    checkOptions(`The subagent "${subagent.name}"`, "graphId" in subagent ? remoteSchema : inProcessSchema, subagent);
  }
}
