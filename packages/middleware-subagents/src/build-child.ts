import {
  type Agent,
  type AgentInfo,
  type ChildOptions,
  DeepError,
  deriveAgent,
  isDeepAgent,
  type Middleware,
  type Tool,
} from "@deep/core";
import { HumanMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import type { CompiledSubAgent, SubAgent, SubAgentOptions } from "./options.js";
import { header } from "./prompt.js";
import { createHeader, createRetry } from "./role-middleware.js";
import { seededSchema, type Values, withSeed } from "./shared-state.js";

/** Runs one task, and gives the subagent's state after each step. */
export type Child = (task: {
  description: string;
  shared: Values;
  configurable: Readonly<Values>;
}) => Promise<AsyncIterable<Values>>;

export interface Family {
  options: SubAgentOptions;
  parent: Omit<AgentInfo, "depth" | "model"> & Partial<Pick<AgentInfo, "model">>;
  /** The `task` tool of the parent. */
  task: Tool;
  /** The roles above this one. */
  ancestors: SubAgent[];
  /** The middleware that gives a subagent `task`, if it may have it. */
  delegation: (lineage: SubAgent[]) => Middleware[];
  /** Set while the parent is being built, when a subagent is built only to find its faults. */
  trial?: ChildOptions["trial"];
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
  const { model, middleware } = runnable.options;
  return buildRole({ name, description, model, middleware }, family, runnable);
}

/** `compiled` is an agent that serves as the role. It is built again, so that it inherits as a role does. */
function buildRole(
  role: SubAgent,
  { options, parent, task, ancestors, delegation, trial }: Family,
  compiled?: Agent,
): Child {
  const { name, systemPrompt, responseFormat, maxTurns, model = options.defaultModel, middleware = [] } = role;
  if (!model && !parent.model && !trial) {
    throw new DeepError("invalid_options", "The parent's model is not known here. Pass defaultModel.");
  }
  const lineage = [...ancestors, role];
  const hasOwnSubagents = middleware.some((each) => each.name === "subagents");
  // A role may name a default tool that its parent lacks.
  const defaultTools = options.defaultTools?.filter((each) => typeof each !== "string") ?? [];
  const toolsAtHand = compiled ? (compiled.options.tools ?? []) : [...defaultTools, ...parent.tools];
  const ownSchema = compiled?.options.stateSchema;

  const derived = deriveAgent(
    { ...parent, tools: toolsAtHand, depth: ancestors.length },
    {
      systemPrompt,
      responseFormat,
      maxTurns,
      ...compiled?.options,
      name,
      model,
      startedBy: task,
      tools: compiled ? undefined : (role.tools ?? options.defaultTools),
      middleware: [...(hasOwnSubagents ? [] : delegation(lineage)), createRetry(options), ...middleware],
      // The header differs from task to task, so it comes after all that a provider can cache.
      innermost: [createHeader(options)],
      adaptInherited: (inherited) => options.adaptStack?.(inherited, lineage) ?? inherited,
      stateSchema: ownSchema ?? seededSchema(parent.sharedState),
      // A task is saved with its parent's thread.
      checkpointer: undefined,
      trial,
    },
  );
  const agent = compiled?.config ? derived.withConfig(compiled.config) : derived;
  // Its state is known only at run time.
  const graph = agent as unknown as Graph;

  return ({ description, shared }) => {
    // A schema of the agent's own leaves no place for the seeded fields.
    const copied = ownSchema ? Object.entries(shared) : [];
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
