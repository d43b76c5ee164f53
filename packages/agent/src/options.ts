import { type AgentOptions, checkOptions, DeepError, optionKinds } from "@deep/core";
import type { ApprovalOptions } from "@deep/middleware-approval";
import type { AsyncSubAgentOptions, RemoteSubAgent } from "@deep/middleware-async-subagents";
import type { ClearResultsOptions } from "@deep/middleware-clear-results";
import type { FilesystemOptions, FilesystemPermission } from "@deep/middleware-filesystem";
import type { MemoryOptions } from "@deep/middleware-memory";
import type { ModelCompatOptions } from "@deep/middleware-model-compat";
import type { PromptCacheOptions } from "@deep/middleware-prompt-cache";
import type { SkillsOptions } from "@deep/middleware-skills";
import type { CompiledSubAgent, SubAgent as Role, SubAgentOptions } from "@deep/middleware-subagents";
import type { SummarizationOptions } from "@deep/middleware-summarization";
import type { TodoListOptions } from "@deep/middleware-todo";
import type { ToolErrorsOptions } from "@deep/middleware-tool-errors";
import { SystemMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { ModelOption } from "./load-model.js";

/** A role. Its `permissions` and `interruptOn` add to its parent's, and its `skills` take the place of the parent's. */
export interface SubAgent extends Omit<Role, "model" | "skills" | "permissions" | "interruptOn"> {
  model?: ModelOption;
  skills?: readonly string[];
  permissions?: readonly FilesystemPermission[];
  interruptOn?: ApprovalOptions["interruptOn"];
}

export interface SubAgentsOption extends Omit<SubAgentOptions, "subagents" | "defaultModel" | "adaptStack"> {
  subagents?: readonly (SubAgent | CompiledSubAgent | RemoteSubAgent)[];
  defaultModel?: ModelOption;
}

/** Each built-in middleware takes its options, or `false`, under its own key. */
export interface DeepAgentOptions extends Omit<AgentOptions, "model" | "systemPrompt"> {
  model: ModelOption;
  /** Parts are joined with a blank line between them. */
  systemPrompt?: AgentOptions["systemPrompt"] | { prefix?: string; base?: string; suffix?: string };
  /** Rules for the file tools, in subagents too. */
  permissions?: readonly FilesystemPermission[];
  /** The tools whose calls need approval, by name or by a pattern such as "*", in subagents too. */
  interruptOn?: ApprovalOptions["interruptOn"];
  /** Tools that are neither offered nor run, in subagents too. */
  excludeTools?: readonly string[];
  /** Folders of skills. */
  skills?: readonly string[] | SkillsOptions | false;
  /** `AGENTS.md` files. */
  memory?: readonly string[] | MemoryOptions | false;
  subagents?: SubAgentsOption["subagents"] | SubAgentsOption | false;
  /** Background tasks. One on a LangGraph server may also be listed in `subagents`. */
  asyncSubagents?: Partial<AsyncSubAgentOptions> | false;
  toolErrors?: ToolErrorsOptions | false;
  todo?: TodoListOptions | false;
  filesystem?: Omit<FilesystemOptions, "permissions"> | false;
  summarization?: SummarizationOptions | false;
  clearResults?: ClearResultsOptions | false;
  patchToolCalls?: Record<string, never> | false;
  promptCache?: PromptCacheOptions | false;
  approval?: Omit<ApprovalOptions, "interruptOn" | "askedAbove" | "name"> | false;
  modelCompat?: ModelCompatOptions | false;
}

const { object } = optionKinds;
const promptParts = z.partialRecord(z.enum(["prefix", "base", "suffix"]), z.string().nullish());
const builtIn = z.union([object, z.literal(false)], "Expected its options, or false").optional();

/** The options that core does not have. Each middleware checks its own further. */
const presetSchema = z.object({
  interruptOn: object.optional(),
  permissions: z.array(object).optional(),
  excludeTools: z.array(z.string()).optional(),
  skills: builtIn,
  memory: builtIn,
  subagents: builtIn,
  asyncSubagents: builtIn.refine((value) => !Array.isArray(value), "Expected { subagents: [...] }, not a list"),
  toolErrors: builtIn,
  todo: builtIn,
  filesystem: builtIn,
  summarization: builtIn,
  clearResults: builtIn,
  patchToolCalls: builtIn,
  promptCache: builtIn,
  approval: builtIn,
  modelCompat: builtIn,
});

const optionsSchema = presetSchema.extend({
  model: z.custom(Boolean, 'Expected a chat model, or a name such as "anthropic:claude-sonnet-4-6"'),
  middleware: z.array(z.object({ name: z.string() })).optional(),
  systemPrompt: z
    .union(
      [z.string(), z.instanceof(SystemMessage), promptParts],
      "Expected text, a SystemMessage or { prefix, base, suffix }",
    )
    .optional(),
});

/** What is left goes to core, which refuses a key that it does not know. */
export function withoutPresetOptions(options: DeepAgentOptions): object {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !Object.hasOwn(presetSchema.shape, key)));
}

export function checkDeepOptions(options: DeepAgentOptions): void {
  checkOptions("createDeepAgent", optionsSchema, options);
  if (options.skills && isList(options.skills) && options.excludeTools?.includes("read_file")) {
    throw new DeepError("invalid_options", 'Skills are opened with "read_file". Take it out of `excludeTools`.');
  }
  for (const [owner, key] of [
    ["filesystem", "permissions"],
    ["approval", "interruptOn"],
  ] as const) {
    if (!(key in Object(options[owner]))) continue;
    throw new DeepError("invalid_options", `Pass \`${key}\` to createDeepAgent itself, not inside \`${owner}\`.`);
  }
}

/** `Array.isArray` does not tell a readonly list from an object. */
export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}
