import { DeepError, defineMiddleware, type Middleware } from "@deep/core";
import { copyMiddleware, describeModel, withFields } from "@deep/core/kit";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createClearResultsMiddleware } from "@deep/middleware-clear-results";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createModelCompatMiddleware } from "@deep/middleware-model-compat";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { createPromptCacheMiddleware } from "@deep/middleware-prompt-cache";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { createToolFilterMiddleware } from "@deep/middleware-tool-filter";
import { AIMessage, type ToolCall } from "@langchain/core/messages";
import type { HarnessProfile } from "deepagents";
import { z } from "zod";
import { type BackendParts, findRelativeFiles } from "./backend.js";
import { noteModelCallErrors } from "./errors.js";
import { FILE_TOOLS, type Settings } from "./options.js";
import { endAtRepeatedReply } from "./repeated-reply.js";

export interface StackOptions extends Pick<Settings, "middleware" | "skills" | "permissions" | "interruptOn"> {
  memory?: readonly string[];
  profile: HarnessProfile;
  backend: BackendParts;
  /** Only the parent has these four. */
  name?: string;
  notifier?: Middleware;
  delegation?: (fileTools: Middleware) => Middleware[];
  asyncDelegation?: Middleware;
}

/** The built-ins that a role has too, and that a middleware of the same name replaces. */
export const SHARED_SLOTS = [
  "FilesystemMiddleware",
  "SummarizationMiddleware",
  "patchToolCallsMiddleware",
  "SkillsMiddleware",
  "PromptCachingMiddleware",
];

/** Our middleware in deepagents' order. Each place goes by the name that it has there. */
export function buildStack(options: StackOptions): Middleware[] {
  const { middleware = [], skills = [], memory = [], permissions = [], interruptOn, profile, backend } = options;
  const { excludedMiddleware, excludedTools, extraMiddleware } = profile;
  const extras = typeof extraMiddleware === "function" ? extraMiddleware() : extraMiddleware;
  // Of two with one name, the later takes the place of the earlier.
  const custom = new Map<string, Middleware>(
    [...middleware, ...extras, ...middleware].map((each) => [each.name, each]),
  );
  for (const name of excludedMiddleware) custom.delete(name);
  const ownsFiles = !custom.has("FilesystemMiddleware");
  if (permissions.length > 0 && !ownsFiles) refuse("permissions", "createFilesystemMiddleware");
  if (interruptOn && custom.has("HumanInTheLoopMiddleware")) refuse("interruptOn", "humanInTheLoopMiddleware");

  function slot(name: string, create: () => Middleware | Middleware[] | false | undefined): Middleware[] {
    const replacement = custom.get(name);
    custom.delete(name);
    return excludedMiddleware.has(name) ? [] : [replacement ?? (create() || [])].flat();
  }

  const tools = FILE_TOOLS.filter((name) => name === "read_file" || !excludedTools.has(name));
  const files =
    custom.get("FilesystemMiddleware") ?? createFilesystemMiddleware({ permissions, tools, systemPrompt: "" });
  const outer = [
    noteModelCallErrors,
    ...backend.first,
    ...slot("parentNotifierMiddleware", () => options.notifier),
    ...(options.name ? [createReplyNamer(options.name)] : []),
    endAtRepeatedReply,
    createToolErrorsMiddleware(),
    ...(ownsFiles ? [] : [findRelativeFiles]),
    ...slot("FilesystemMiddleware", () => files),
    ...slot("subAgentMiddleware", () => options.delegation?.(files)),
    ...slot("SummarizationMiddleware", () => [
      createSummarizationMiddleware(),
      // A cleared result is read back with our `read_file`.
      ...(ownsFiles && !excludedTools.has("read_file") ? [createClearResultsMiddleware()] : []),
    ]),
    ...slot("patchToolCallsMiddleware", () => createPatchToolCallsMiddleware()),
    ...slot("asyncSubAgentMiddleware", () => options.asyncDelegation),
  ];
  const inner = [
    ...slot(
      "SkillsMiddleware",
      () => skills.length > 0 && [refusePinning, createSkillsMiddleware({ sources: skills })],
    ),
    ...slot(
      "MemoryMiddleware",
      () => memory.length > 0 && createMemoryMiddleware({ sources: memory, addCacheControl: true }),
    ),
    ...slot("PromptCachingMiddleware", createCache),
    ...(interruptOn ? [createApproval(interruptOn), ...backend.afterApproval] : []),
    ...(excludedTools.size > 0 ? [createFilter([...excludedTools])] : []),
    createModelCompatMiddleware(),
  ];
  return [...outer, ...custom.values(), ...inner];
}

/** Where several agents write to one list of messages, a program tells their replies apart by `name`. */
function createReplyNamer(name: string): Middleware {
  return defineMiddleware({
    name: "reply-name",
    async wrapModelCall(request, handler) {
      const reply = await handler(request);
      return AIMessage.isInstance(reply) ? withFields(reply, { name }) : reply;
    },
  });
}

/** Their default description holds the arguments, so a program may show a reviewer nothing else. */
function createApproval(given: NonNullable<Settings["interruptOn"]>): Middleware {
  const describe = ({ name, args }: ToolCall): string =>
    `Allow this call to ${name}?\n\n${JSON.stringify(args, null, 2)}`;
  const rules = Object.entries(given).map(([name, rule]) => {
    if (rule === true) return [name, { description: describe }];
    return [name, typeof rule === "object" ? { ...rule, description: rule.description ?? describe } : rule];
  });
  return createApprovalMiddleware({ interruptOn: Object.fromEntries(rules) });
}

/** Ours strips cache marks for other providers. A program may have set some by hand, for Claude behind a gateway. */
function createCache(): Middleware {
  const { wrapModelCall: withMarks } = copyMiddleware(createPromptCacheMiddleware());
  return defineMiddleware({
    name: "prompt-cache",
    async wrapModelCall(request, handler) {
      const { type } = await describeModel(request.model, request.runtime);
      return withMarks && /anthropic|bedrock/i.test(type ?? "") ? withMarks(request, handler) : handler(request);
    },
  });
}

/** A profile serves many agents, so it may well name a tool that this one lacks. That needs no warning. */
function createFilter(exclude: string[]): Middleware {
  return copyMiddleware(createToolFilterMiddleware({ exclude }), { onBuild: undefined });
}

function refuse(option: string, factory: string): never {
  const message = `\`${option}\` would have no effect beside your own ${factory}(). Pass it to that, and remove it here.`;
  throw new DeepError("invalid_options", message);
}

const refusePinning = defineMiddleware({
  name: "pinned-skills",
  stateSchema: z.object({
    pinnedSkills: z
      .array(z.string())
      .max(0, "To pin skills, add createSkillsMiddleware({ backend, sources }) to `middleware`")
      .optional(),
  }),
});
