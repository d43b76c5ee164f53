import {
  type AgentInfo,
  type AgentOptions,
  createAgent,
  DeepError,
  isDeepAgent,
  type Middleware,
  type Tool,
} from "@deep/core";
import { copyMiddleware } from "@deep/core/kit";
import { HumanMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import type { CompiledSubAgent, SubAgent, SubAgentOptions } from "./options.js";
import { header } from "./prompt.js";
import { createHeader, createRetry, limitTools } from "./role-middleware.js";
import { seededSchema, type Values, withSeed } from "./shared-state.js";

/** `createDeepAgent` marks the built-ins that were given no options. Nothing is lost when they give way. */
const PRESET_DEFAULT = Symbol.for("deep.middleware.preset-default");

/** Runs one task, and gives the subagent's state after each step. */
export type Child = (task: {
  description: string;
  shared: Values;
  configurable: Readonly<Values>;
}) => Promise<AsyncIterable<Values>>;

export interface Family {
  options: SubAgentOptions;
  parent: Omit<AgentInfo, "depth" | "model"> & { model: AgentOptions["model"] | undefined };
  /** The roles above this one. */
  ancestors: SubAgent[];
  /** The middleware that gives a subagent `task`, if it may have it. */
  delegation: (lineage: SubAgent[]) => Middleware[];
  /** Set while the parent is being built, when a subagent is built only to find its faults. */
  trial?: { warn: (message: string) => void };
}

interface Graph {
  stream(input: Values, options: { streamMode: "values" }): Promise<AsyncIterable<Values>>;
  channels?: Values;
  /** LangChain's agent holds its graph here. */
  graph?: Graph;
}

export function buildChild(subagent: SubAgent | CompiledSubAgent, family: Family): Child {
  if (!("runnable" in subagent)) return buildRole(subagent, family);
  const { runnable, name, description } = subagent;
  // Other graphs differ in their types, and agree in what is used here.
  if (!isDeepAgent(runnable)) return adoptGraph(runnable as unknown as Graph, family.options);
  const { model, tools = [], middleware } = runnable.options;
  return buildRole({ name, description, model, middleware }, family, { ...runnable.options, tools });
}

/** `compiled` is what an agent that serves as the role was first built from. */
function buildRole(role: SubAgent, family: Family, compiled?: AgentOptions & { tools: readonly Tool[] }): Child {
  const { options, parent } = family;
  const { name, systemPrompt, responseFormat, maxTurns, model = options.defaultModel ?? parent.model } = role;
  if (!model) throw new DeepError("invalid_options", "The parent's model is not known here. Pass defaultModel.");

  const stack = stackOf(role, family);
  const { tools, allowed } = compiled ? { tools: compiled.tools, allowed: undefined } : toolsOf(role, stack, family);
  const agent = createAgent<AgentOptions>({
    systemPrompt,
    responseFormat,
    maxTurns,
    ...compiled,
    name,
    model,
    tools,
    middleware: allowed ? limitTools(stack, allowed) : stack,
    backend: compiled?.backend ?? parent.backend,
    stateSchema: compiled?.stateSchema ?? seededSchema(parent.sharedState),
    // A task is saved with its parent's thread.
    checkpointer: undefined,
  });
  // Its state is known only at run time.
  const graph = agent as unknown as Graph;

  return ({ description, shared }) => {
    // A schema of the agent's own leaves no place for the seeded fields.
    const copied = compiled?.stateSchema ? Object.entries(shared) : [];
    const input = Object.fromEntries(copied.map(([key, value]) => [key, new Overwrite(value)]));
    const messages = [new HumanMessage(description)];
    return withSeed(shared, () => graph.stream({ ...input, messages }, { streamMode: "values" }));
  };
}

/** A graph that is not ours takes no middleware, so the header goes before its task. */
function adoptGraph(graph: Graph, { contextKeys = [] }: SubAgentOptions): Child {
  const { channels = {} } = graph.graph ?? graph;
  const declaredIn = (values: Values, isKept: (key: string) => boolean): Values =>
    Object.fromEntries(Object.entries(values).filter(([key]) => isKept(key)));

  return async ({ description, shared, configurable }) => {
    const messages = [new HumanMessage(`${header(contextKeys, configurable)}\n\n${description}`)];
    const input = { ...declaredIn(shared, (key) => key in channels), messages };
    const steps = await graph.stream(input, { streamMode: "values" });
    return (async function* () {
      // A value that the graph was not given would read as if it had deleted all the rest.
      for await (const state of steps) yield declaredIn(state, (key) => key in channels || !(key in shared));
    })();
  };
}

/** The parent's middleware in its order, with the role's own where the parent has "subagents". */
function stackOf(role: SubAgent, { options, parent, ancestors, delegation, trial }: Family): Middleware[] {
  const lineage = [...ancestors, role];
  const inherited = parent.middleware.filter(({ inherit }) => inherit !== false);
  const isReplaced = (each: Middleware): boolean =>
    each.replaceable === true &&
    (role.middleware ?? []).some((own) => own.name === each.name && own !== each && !(PRESET_DEFAULT in own));
  const adapted = (options.adaptStack?.([...inherited], lineage) ?? inherited).filter((each) => !isReplaced(each));

  const own = (role.middleware ?? []).flatMap((middleware) => {
    if (!adapted.some(({ name }) => name === middleware.name)) return [middleware];
    return inherited.includes(middleware) ? [] : renameOnClash(middleware, lineage.length);
  });
  const hasOwnSubagents = own.some(({ name }) => name === "subagents");
  const added = [...(hasOwnSubagents ? [] : delegation(lineage)), createRetry(options), ...own];

  const position = parent.middleware.findIndex(({ name }) => name === "subagents");
  const inner = new Set(parent.middleware.slice(position + 1).map(({ name }) => name));
  const split = adapted.findIndex(({ name }) => inner.has(name));
  const stack = adapted.toSpliced(split < 0 ? adapted.length : split, 0, ...added);
  // The header differs from task to task, so it comes after all that a provider can cache.
  return [...stack.map((middleware) => forChild(middleware, inherited, trial)), createHeader(options)];
}

/** What becomes of a role's middleware when it inherits another of the same name, which always stays. */
function renameOnClash(middleware: Middleware, level: number): Middleware[] {
  const { name, tools = [], stateSchema } = middleware;
  if (PRESET_DEFAULT in middleware) return [];
  if (tools.length === 0 && !stateSchema) return [copyMiddleware(middleware, { name: `${name}-${level}` })];
  // Leaving it out would drop its options, and they may be guards.
  const fix = "Give it another name, or with createDeepAgent use a role's `permissions`, `interruptOn` and `skills`.";
  throw new DeepError("invalid_options", `Its own "${name}" clashes with one that it inherits. ${fix}`);
}

/** Keeps what the parent's build has warned of from being said again, and waives a need for "subagents". */
function forChild(middleware: Middleware, inherited: Middleware[], trial: Family["trial"]): Middleware {
  const { name, onBuild, requires } = copyMiddleware(middleware);
  if (!onBuild && !requires?.includes("subagents")) return middleware;
  const warn = trial && !inherited.some((each) => each.name === name) ? trial.warn : () => {};
  return copyMiddleware(middleware, {
    requires: requires?.filter((required) => required !== "subagents"),
    // A trial is part of the parent's build, where these hooks may not have had their own turn yet.
    onBuild: trial && inherited.includes(middleware) ? undefined : (agent) => onBuild?.(agent, warn),
  });
}

function toolsOf(role: SubAgent, stack: Middleware[], family: Family): { tools: Tool[]; allowed?: Set<unknown> } {
  const { options, parent, ancestors } = family;
  const ofMiddleware = new Set(parent.middleware.flatMap(({ tools = [] }) => tools));
  const parentTools = parent.tools.filter((tool) => !ofMiddleware.has(tool));
  const listed = role.tools ?? options.defaultTools;
  if (!listed) return { tools: parentTools };

  const names = listed.filter((each) => typeof each === "string");
  const given = listed.filter((each) => typeof each !== "string");
  const tools = given.filter((tool) => !ofMiddleware.has(tool));
  if (names.length === 0 && given.length > 0) return { tools };

  const defaults = (options.defaultTools ?? []).filter((each) => typeof each !== "string");
  const known = [...tools, ...stack.flatMap((each) => each.tools ?? [])];
  for (const name of names) {
    if (known.some((tool) => tool.name === name)) continue;
    const found = [...defaults, ...parentTools].find((tool) => tool.name === name);
    if (found) {
      for (const list of [tools, known]) list.push(found);
    } else if (ancestors.length === 0) {
      // Further down, a missing tool is one that a role above has given up.
      const choices = new Set([...known, ...defaults, ...parentTools].map((tool) => tool.name));
      throw new DeepError("invalid_options", `It has no tool "${name}". It can have: ${[...choices].join(", ")}.`);
    }
  }
  return { tools, allowed: new Set([...names, ...given.map(({ name }) => name)]) };
}
