import { SystemMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import type { ClientTool } from "@langchain/core/tools";
import { z } from "zod";
import { DeepError } from "../errors.js";
import { printIfWarning } from "../events.js";
import { guardWhenBorrowed } from "../loop/borrowed-tools.js";
import type { Plan } from "../loop/run.js";
import { withGuard } from "../middleware/define-middleware.js";
import { editsSchema, mayEditInPlace, withLastingEdits } from "../middleware/lasting-edits.js";
import { toSystemMessage } from "../middleware/system-prompt.js";
import type { ChatModel, MiddlewareWithHooks, StateSchemaLike, Tool } from "../middleware/types.js";
import { answerTools } from "../model/response-format.js";
import { checkOptions, optionKinds } from "../options.js";
import { collectFields } from "../state/fields.js";
import { isGrowingValue } from "../state/growing-value.js";
import { isDefaultTool } from "../tools/default-tool.js";
import type { AgentOptions } from "./types.js";

type Owners = [owner: string, tools: readonly Tool[]][];

const { having, object } = optionKinds;
const hook = z.union([z.function(), z.object({ hook: z.function() })], "Expected a function").optional();

const optionsSchema = z.strictObject({
  model: z.union(
    [having("invoke", "a chat model"), z.function()],
    'Expected a chat model. For a "provider:id" string, use createDeepAgent',
  ),
  tools: z.array(object).optional(),
  systemPrompt: z.union([z.string(), z.instanceof(SystemMessage)], "Expected text or a SystemMessage").optional(),
  middleware: z
    .array(
      z.object({
        name: z.string().min(1),
        onError: z.enum(["throw", "warn"]).optional(),
        requires: z.array(z.string()).optional(),
        tools: z.array(object).optional(),
        beforeAgent: hook,
        beforeModel: hook,
        afterModel: hook,
        afterAgent: hook,
      }),
    )
    .optional(),
  backend: optionKinds.backend.optional(),
  checkpointer: z.union([z.boolean(), having("getTuple", "a checkpointer")]).optional(),
  store: having("batch", "a store").optional(),
  stateSchema: object.optional(),
  contextSchema: object.optional(),
  responseFormat: object.optional(),
  name: z.string().min(1).optional(),
  description: z.string().optional(),
  maxTurns: z.int().positive().optional(),
  useRecursionLimit: z.boolean().optional(),
  busyTimeoutMs: optionKinds.durationMs.optional(),
  saveTimeoutMs: optionKinds.durationMs.positive().optional(),
  wholeCheckpoints: z.boolean().optional(),
  onEvent: z.function().optional(),
  streamTransformers: z.array(z.function()).optional(),
});

/** Checks the options, and works out all that does not change from run to run. */
export function createPlan(options: AgentOptions): Plan {
  checkOptions("createAgent", optionsSchema, options);
  const { name = "agent", systemPrompt = "", maxTurns = 500, backend, responseFormat, onEvent } = options;
  const given = options.middleware ?? [];
  const middleware = given.map(withGuard).map(withLastingEdits);
  checkMiddleware(middleware);

  const declared: Owners = [
    ["the agent", options.tools ?? []],
    ...middleware.map((each): [string, readonly Tool[]] => [`"${each.name}"`, each.tools ?? []]),
  ];
  const answers = answerTools(responseFormat).map((tool) => ({ name: tool.name }));
  const owners = withoutReplacedDefaults(declared, answers);
  checkToolNames([...owners, ["responseFormat", answers]]);
  const tools = owners.flatMap(([, owned]) => owned);
  const clientTools = tools.filter((tool): tool is ClientTool => Runnable.isRunnable(tool));
  for (const tool of clientTools) guardWhenBorrowed(tool);

  const fields = collectFields(
    [
      ["the agent", options.stateSchema],
      ["the backend", typeof backend === "object" ? backend.stateSchema : undefined],
      ["the loop", middleware.some(mayEditInPlace) ? editsSchema : undefined],
      ...middleware.map((each): [string, StateSchemaLike | undefined] => [`"${each.name}"`, each.stateSchema]),
    ],
    options,
  );
  const shared = [...fields].flatMap(([key, { declared }]) =>
    isGrowingValue(declared) && declared.merge ? [[key, declared] as const] : [],
  );

  const info = {
    name,
    loop: "deep" as const,
    tools,
    middleware: given,
    backend,
    wholeCheckpoints: options.wholeCheckpoints,
    saveTimeoutMs: options.saveTimeoutMs,
    sharedState: Object.fromEntries(shared),
  };
  for (const { name: source, onBuild } of middleware) {
    onBuild?.(info, (message) => (onEvent ?? printIfWarning)({ type: "warning", source, message, agent: name }));
  }
  return {
    info,
    loadModel: modelLoader(options.model),
    systemMessage: toSystemMessage(systemPrompt),
    middleware,
    clientTools: new Map(clientTools.map((tool) => [tool.name, tool])),
    fields,
    responseFormat,
    maxTurns,
    usesRecursionLimit: options.useRecursionLimit ?? false,
    hasReview: middleware.some(({ afterModel }) => afterModel),
    onEvent,
  };
}

/** Keeps the model once it has loaded. A load that fails is tried again by the next run. */
function modelLoader(option: AgentOptions["model"]): Plan["loadModel"] {
  let model: ChatModel | undefined;
  return async () => (model ??= typeof option === "function" ? await option() : option);
}

function checkMiddleware(middleware: readonly MiddlewareWithHooks[]): void {
  const names = middleware.map(({ name }) => name);
  for (const [index, { name, requires = [] }] of middleware.entries()) {
    if (names.indexOf(name) !== index) {
      throw new DeepError("invalid_options", `Two middleware are named "${name}". Remove one, or rename it.`);
    }
    const missing = requires.find((required) => !names.includes(required));
    if (missing !== undefined) {
      throw new DeepError("invalid_options", `"${name}" needs the middleware "${missing}". Add it to the list.`);
    }
  }
}

function withoutReplacedDefaults(owners: Owners, others: readonly Tool[]): Owners {
  const all = [...owners.flatMap(([, tools]) => tools), ...others];
  const taken = new Set(all.filter((tool) => !isDefaultTool(tool)).map(({ name }) => name));
  return owners.map(([owner, tools]) => [owner, tools.filter((tool) => !isDefaultTool(tool) || !taken.has(tool.name))]);
}

function checkToolNames(owners: Owners): void {
  const ownerOf = new Map<string, string>();
  for (const [owner, tools] of owners) {
    for (const { name } of tools) {
      if (typeof name !== "string") continue;
      const other = ownerOf.get(name);
      if (other) {
        const from = other === owner ? `both from ${owner}` : `one from ${other} and one from ${owner}`;
        throw new DeepError("invalid_options", `Two tools are named "${name}", ${from}. Remove one, or rename it.`);
      }
      ownerOf.set(name, owner);
    }
  }
}
