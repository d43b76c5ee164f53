import { DeepError, type Hooks, type Middleware } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createClearResultsMiddleware } from "@deep/middleware-clear-results";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createModelCompatMiddleware } from "@deep/middleware-model-compat";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { createPromptCacheMiddleware } from "@deep/middleware-prompt-cache";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { createToolFilterMiddleware } from "@deep/middleware-tool-filter";
import { createApprovalState, createBackgroundTasks, createDelegation, createFiles } from "./delegation.js";
import { type DeepAgentOptions, isList } from "./options.js";

/** The names that LangChain and deepagents give the same middleware, so that a replacement of theirs still fits. */
const OTHER_NAMES: Record<string, string> = {
  todoListMiddleware: "todo",
  SkillsMiddleware: "skills",
  FilesystemMiddleware: "filesystem",
  subAgentMiddleware: "subagents",
  SummarizationMiddleware: "summarization",
  patchToolCallsMiddleware: "patch-tool-calls",
  asyncSubAgentMiddleware: "async-subagents",
  MemoryMiddleware: "memory",
  PromptCachingMiddleware: "prompt-cache",
};

/** The options that only one built-in enforces. */
const GUARDS = { permissions: "filesystem", interruptOn: "approval", excludeTools: "tool-filter" } as const;

/** The default middleware, outermost first. The user's take the place of those with their names, or go in the middle. */
export function buildStack(options: DeepAgentOptions): Middleware[] {
  const { middleware = [], skills, memory, interruptOn, excludeTools: exclude = [] } = options;
  const { toolErrors, todo, filesystem, summarization, patchToolCalls, promptCache, approval, modelCompat } = options;
  const rest = new Set(middleware);
  const builtIn = new Set<string>();

  function slot(name: string, given: unknown, create: () => Middleware | false | undefined): Middleware[] {
    const replacement = middleware.find((each) => each.name === name || OTHER_NAMES[each.name] === name);
    const chosen = replacement ?? create();
    if (replacement) rest.delete(replacement);
    else if (chosen) builtIn.add(name);
    if (!chosen) return [];
    return [replacement || given ? chosen : Object.assign(chosen, { isDefault: true })];
  }

  const outer = [
    ...slot("tool-errors", toolErrors, () => toolErrors !== false && createToolErrorsMiddleware(toolErrors)),
    ...slot("todo", todo, () => todo !== false && createTodoListMiddleware(todo)),
    ...slot("skills", skills, () => skills && createSkillsMiddleware(isList(skills) ? { sources: skills } : skills)),
    ...slot("filesystem", filesystem ?? options.permissions, () => filesystem !== false && createFiles(options, [])),
    ...slot("subagents", options.subagents, () => createDelegation(options, { ownsFiles: builtIn.has("filesystem") })),
    ...slot(
      "summarization",
      summarization,
      () => summarization !== false && createSummarizationMiddleware(summarization),
    ),
    ...slot("clear-results", options.clearResults, () => createClearing(options)),
    ...slot("patch-tool-calls", patchToolCalls, () => patchToolCalls !== false && createPatchToolCallsMiddleware()),
    ...slot("async-subagents", true, () => createBackgroundTasks(options)),
  ];
  const addCacheControl = promptCache !== false;
  const inner = [
    ...slot("tool-filter", exclude, () => exclude.length > 0 && createFilter(exclude)),
    ...slot(
      "memory",
      memory,
      () => memory && createMemoryMiddleware({ addCacheControl, ...(isList(memory) ? { sources: memory } : memory) }),
    ),
    ...slot("prompt-cache", promptCache, () => promptCache !== false && createPromptCacheMiddleware(promptCache)),
    ...slot(
      "approval",
      interruptOn,
      () => approval !== false && interruptOn && createApprovalMiddleware({ ...approval, interruptOn }),
    ),
    ...createApprovalState(options),
    ...slot("model-compat", modelCompat, () => modelCompat !== false && createCompat(options)),
  ];

  for (const [key, name] of Object.entries(GUARDS)) {
    if (builtIn.has(name) || Object.keys(Reflect.get(options, key) ?? {}).length === 0) continue;
    const fix = "Configure your own middleware with it instead, or keep the built-in one.";
    throw new DeepError(
      "invalid_options",
      `\`${key}\` would have no effect, because "${name}" is replaced or off. ${fix}`,
    );
  }
  return [...outer, ...rest, ...inner];
}

/** By default it is left out where the model has no `read_file` to get a result back. */
function createClearing({ clearResults, promptCache, filesystem, excludeTools }: DeepAgentOptions): Middleware | false {
  const hasReader = filesystem !== false && filesystem?.tools?.includes("read_file") !== false;
  const canRead = hasReader && !excludeTools?.includes("read_file");
  if (clearResults === false || (!clearResults && !canRead)) return false;
  const lastsAnHour = promptCache && promptCache.ttl === "1h";
  return createClearResultsMiddleware({ ...(lastsAnHour && { cacheTtlMs: 3_600_000 }), ...clearResults });
}

/** It pairs calls with their results too, so `patchToolCalls: false` turns that rule off. */
function createCompat({ modelCompat, patchToolCalls }: DeepAgentOptions): Middleware {
  const options = modelCompat || {};
  const skip = patchToolCalls === false ? [...(options.skip ?? []), "paired-calls"] : options.skip;
  return createModelCompatMiddleware({ ...options, skip });
}

/** Beside permissions, an excluded `execute` is never made. The filter must not take its name for a misspelling. */
function createFilter(exclude: readonly string[]): Middleware & Hooks {
  const filter: Middleware & Hooks = createToolFilterMiddleware({ exclude });
  return {
    ...filter,
    onBuild: (agent, warn) =>
      filter.onBuild?.({ ...agent, tools: [...agent.tools, { name: "execute" }, { name: "process" }] }, warn),
  };
}
