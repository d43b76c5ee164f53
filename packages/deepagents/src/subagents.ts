import { DeepError, defineMiddleware, type Middleware, runtimeOf } from "@deep/core";
import { fieldsOf, isRecord } from "@deep/core/kit";
import { type CompiledSubAgent, createSubAgentMiddleware, type SubAgent } from "@deep/middleware-subagents";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { GENERAL_PURPOSE_SUBAGENT, type HarnessProfile, SUBAGENT_RESPONSE_FORMAT_CONFIG_KEY } from "deepagents";
import type { BackendParts } from "./backend.js";
import { profileOf, promptOf, toModel } from "./model.js";
import type { Compiled, Options, Role } from "./options.js";
import { copyBack, createStateCopier, sharedFields, type Values, valuesOf } from "./shared-state.js";
import { buildStack, SHARED_SLOTS } from "./stack.js";

/** `recursionLimit` bounds a run. This only keeps our own bound out of its way. */
export const MAX_TURNS = Number.MAX_SAFE_INTEGER;

const TASK_ARGUMENTS = ["description", "subagent_type", "resume"];

export interface Parent {
  options: Options;
  profile: HarnessProfile;
  backend: BackendParts;
}

/** The `task` tool. As in deepagents, a role has a stack of its own, and only a fork has its parent's middleware. */
export function createDelegation(parent: Parent, fileTools: Middleware): Middleware[] {
  const { subagents = [], stateSchema, middleware = [] } = parent.options;
  const given = subagents.filter((each): each is Role | Compiled => !("graphId" in each));
  const all = [...generalPurposeRole(parent, given), ...given];
  if (all.length === 0) return [];
  const keys = [...sharedFields([stateSchema, ...middleware.map((each) => each.stateSchema)]).keys()];
  const roles = all.filter((each): each is Role => !("runnable" in each));
  const stacks = new Map(roles.map((role) => [role.name, stackOf(role, parent, keys)]));

  const delegation = createSubAgentMiddleware({
    subagents: all.map((each) => ("runnable" in each ? adaptCompiled(each, keys) : adaptRole(each, fileTools))),
    generalPurposeAgent: false,
    systemPrompt: "",
    adaptStack: (inherited, [role]) => stacks.get(role?.name ?? "") ?? inherited,
  });
  return [dropUnknownArguments, delegation];
}

/** Their `task` drops an argument that it does not know, where ours would refuse the call. */
const dropUnknownArguments = defineMiddleware({
  name: "task-arguments",
  wrapToolCall(request, handler) {
    const { toolCall } = request;
    if (toolCall.name !== "task") return handler(request);
    const known = Object.entries(toolCall.args).filter(([key]) => TASK_ARGUMENTS.includes(key));
    return handler({ ...request, toolCall: { ...toolCall, args: Object.fromEntries(known) } });
  },
});

function generalPurposeRole({ options, profile }: Parent, given: { name: string }[]): Role[] {
  const { name, ...stock } = GENERAL_PURPOSE_SUBAGENT;
  const { enabled, description = stock.description, systemPrompt } = profile.generalPurposeSubagent ?? {};
  if (enabled === false || given.some((each) => each.name === name)) return [];
  return [
    {
      name,
      description,
      systemPrompt: systemPrompt ?? promptOf({ base: profile.baseSystemPrompt ?? stock.systemPrompt }, profile),
      skills: options.skills,
      middleware: options.middleware?.filter((each) => SHARED_SLOTS.includes(each.name)),
    },
  ];
}

function adaptRole(role: Role, fileTools: Middleware): SubAgent {
  const { name, description, systemPrompt, model, tools, responseFormat, mode } = role;
  return {
    name,
    description,
    systemPrompt,
    mode: mode === "fork" ? mode : "isolated",
    model: model === undefined ? undefined : toModel(model),
    // For us, an empty list is no tool at all. A list of only a built-in tool keeps all of those, and no others.
    tools: tools?.length === 0 ? fileTools.tools?.slice(0, 1) : tools,
    middleware: ownOfFork(role),
    responseFormat: responseFormat ?? undefined,
    maxTurns: MAX_TURNS,
  };
}

/** A fork gets its parent's prompt back after all other middleware, but for those that it is given as its own. */
function ownOfFork({ mode, middleware = [] }: Role): Middleware[] {
  return mode === "fork" ? middleware.filter(({ name }) => !SHARED_SLOTS.includes(name)) : [];
}

function stackOf(role: Role, { options, profile, backend }: Parent, keys: string[]): Middleware[] {
  const isFork = role.mode === "fork";
  const custom = [...((isFork && options.middleware) || []), ...(role.middleware ?? [])];
  const placedLater = ownOfFork(role).map(({ name }) => name);
  const stack = buildStack({
    middleware: custom.filter(({ name }) => !placedLater.includes(name)),
    skills: isFork ? options.skills : role.skills,
    memory: isFork ? options.memory : undefined,
    permissions: role.permissions ?? options.permissions,
    interruptOn: role.interruptOn ?? options.interruptOn,
    profile: role.model === undefined ? profile : profileOf(role.model),
    backend,
  });
  return [...createStateCopier(keys, custom), answerAsAsked, ...stack];
}

/** A code interpreter's `task()` may ask for an answer in a schema of its own. */
const answerAsAsked = defineMiddleware({
  name: "asked-response-format",
  wrapModelCall(request, handler) {
    const responseFormat = request.runtime.configurable[SUBAGENT_RESPONSE_FORMAT_CONFIG_KEY];
    return handler(isRecord(responseFormat) ? { ...request, responseFormat } : request);
  },
});

/** Any runnable will do. It is invoked with the parent's state and the bare task, and inherits no middleware. */
function adaptCompiled({ name, description, mode, runnable }: Compiled, keys: string[]): CompiledSubAgent {
  async function* run({ messages: [task], ...files }: { messages: BaseMessage[] }): AsyncIterable<Values> {
    const config = getConfig();
    if (config.configurable?.[SUBAGENT_RESPONSE_FORMAT_CONFIG_KEY]) {
      throw new DeepError("invalid_options", `"${name}" is compiled, so it takes no response schema. Make it a role.`);
    }
    const parent = runtimeOf(config);
    // The loop declares `messages`.
    const log = mode === "fork" ? (parent.readState("messages") as BaseMessage[]) : [];
    const history = log.slice(
      0,
      log.findLastIndex(({ type }) => type === "ai"),
    );
    // Our header, which tells the time, is the first paragraph.
    const text = task?.text.replace(/^.*\n\n/, "") ?? "";
    const before = valuesOf(keys, parent);
    const input = { ...before, ...files, messages: [...history, new HumanMessage(text)] };
    const after = fieldsOf(
      await runnable.invoke(input, { ...config, metadata: { ...config.metadata, lc_agent_name: name } }),
    );
    copyBack(keys, { before, after }, parent);
    yield after;
  }
  // A graph is given those shared values for which it has a channel.
  const graph = { channels: { files: true }, stream: async (input: { messages: BaseMessage[] }) => run(input) };
  return { name, description, runnable: graph };
}
