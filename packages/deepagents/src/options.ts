import {
  type AgentOptions,
  type ChatModel,
  checkOptions,
  DeepError,
  type Middleware,
  optionKinds,
  type Tool,
} from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import type { ApprovalOptions } from "@deep/middleware-approval";
import type { SystemMessage } from "@langchain/core/messages";
import type { Runnable } from "@langchain/core/runnables";
import { type AsyncSubAgent, ConfigurationError, type FilesystemPermission } from "deepagents";
import { z } from "zod";
import type { TheirBackend } from "./backend.js";

export type Prompt = string | SystemMessage;

/** What an agent and a role both take. */
export interface Settings {
  model?: ChatModel | string;
  tools?: readonly Tool[];
  middleware?: readonly Middleware[];
  skills?: readonly string[];
  permissions?: readonly FilesystemPermission[];
  interruptOn?: ApprovalOptions["interruptOn"];
  responseFormat?: object | null;
}

interface Named {
  name: string;
  description: string;
  mode?: "isolated" | "handoff" | "fork";
}

export type Role = Named & Settings & { systemPrompt?: Prompt };
export type Compiled = Named & { runnable: Pick<Runnable, "invoke"> };

type PassedOn = "checkpointer" | "store" | "stateSchema" | "contextSchema" | "name" | "streamTransformers";

/** deepagents' options, as they are at run time. */
export interface Options extends Settings, Pick<AgentOptions, PassedOn> {
  systemPrompt?: Prompt | Partial<Record<"prefix" | "base" | "suffix", Prompt | null>>;
  subagents?: readonly (Role | Compiled | AsyncSubAgent)[];
  backend?: TheirBackend;
  memory?: readonly string[];
}

export const FILE_TOOLS = ["ls", "read_file", "write_file", "edit_file", "delete", "glob", "grep", "execute"] as const;

const RESERVED_NAMES = new Set<unknown>([
  ...FILE_TOOLS,
  "task",
  ..."start_async_task check_async_task update_async_task cancel_async_task list_async_tasks".split(" "),
]);

const { object } = optionKinds;
const paths = z
  .array(
    z.string().refine((path) => !/^(\.\/)?\.\.(\/|$)/.test(path), "Write it as an absolute path, with path.resolve"),
  )
  .optional();
const prompt = z.union([z.string(), optionKinds.having("concat", "a SystemMessage")]);

const responseFormat = object
  .refine(
    (format) => ![format].flat().some(hasStrategyOptions),
    "Remove the strategy's `handleError` and `toolMessageContent`. A bad answer always goes back to the model",
  )
  .nullish();

const settings = {
  model: z.union([z.string().min(1), optionKinds.having("invoke", "a chat model")]).optional(),
  tools: z.array(object).optional(),
  middleware: z.array(z.object({ name: z.string() })).optional(),
  skills: paths,
  permissions: z.array(object).optional(),
  interruptOn: object.optional(),
  responseFormat,
};

const identity = {
  name: z.string(),
  description: z.string(),
  mode: z
    .enum(["isolated", "handoff", "fork"], {
      error: ({ input }) => `It has the invalid mode '${String(input)}'. Write "isolated" or "fork"`,
    })
    .optional(),
};

const unknownKeys = {
  error: (issue: { code?: string; keys?: string[] }): string | undefined =>
    issue.keys &&
    `deepagents has no option ${issue.keys.join(", ")}. Remove it, or for Deep's own options import from @deep/agent`,
};

const roleSchema = z.strictObject({ ...identity, ...settings, systemPrompt: prompt.optional() }, unknownKeys);
const compiledSchema = z.strictObject(
  { ...identity, runnable: optionKinds.having("invoke", "a runnable") },
  unknownKeys,
);

/** Core checks further those that are passed on to it. */
const optionsSchema = z.strictObject(
  {
    ...settings,
    systemPrompt: z.union([prompt, z.partialRecord(z.enum(["prefix", "base", "suffix"]), prompt.nullish())]).optional(),
    subagents: z.array(z.object({ name: z.string() })).optional(),
    memory: paths,
    backend: z.unknown().optional(),
    checkpointer: z.unknown().optional(),
    store: z.unknown().optional(),
    stateSchema: z.unknown().optional(),
    contextSchema: z.unknown().optional(),
    name: z.unknown().optional(),
    streamTransformers: z.unknown().optional(),
  },
  unknownKeys,
);

export function checkTheirOptions(options: Options): void {
  checkOptions("createDeepAgent", optionsSchema, options);
  for (const subagent of options.subagents ?? []) {
    if ("graphId" in subagent) continue;
    checkOptions(`The subagent "${subagent.name}"`, "runnable" in subagent ? compiledSchema : roleSchema, subagent);
    if (subagent.mode !== "fork" || !("skills" in subagent) || !subagent.skills?.length) continue;
    throw new DeepError("invalid_options", `The fork "${subagent.name}" has its parent's \`skills\`. Remove its own.`);
  }
  const taken = (options.tools ?? []).map(({ name }) => name).filter((name) => RESERVED_NAMES.has(name));
  if (taken.length === 0) return;
  throw new ConfigurationError(
    `Built-in tools have these names: ${taken.join(", ")}. Rename yours.`,
    "TOOL_NAME_COLLISION",
  );
}

function hasStrategyOptions(format: unknown): boolean {
  const { handleError = true, toolMessageContent } = fieldsOf(fieldsOf(format).options);
  return handleError !== true || toolMessageContent !== undefined;
}
