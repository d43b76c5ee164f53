import {
  type Agent,
  type AgentInfo,
  type ChildOptions,
  DeepError,
  deriveAgent,
  isDeepAgent,
  type Middleware,
  type Runtime,
  type Tool,
} from "@deep/core";
import { HumanMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import { createForkStack } from "./fork/fork-stack.js";
import { nameOf } from "./fork/saved-requests.js";
import { currentHandover, type Values } from "./handover.js";
import type { CompiledSubAgent, SubAgent, SubAgentOptions } from "./options.js";
import { forkIntro, header } from "./prompt.js";
import { createHistory } from "./resume/history.js";
import { createHeader, createRetry, createTaskIds } from "./role-middleware.js";
import type { TaskCall } from "./run-task.js";
import { seededSchema } from "./shared-state.js";

export interface Child {
  /** Unset for a graph that is not ours, which can be neither closed nor resumed. */
  agent?: Agent;
  isFork: boolean;
  /** Runs one task with the current handover, and gives the subagent's state after each step. */
  start(call: TaskCall, runtime: Runtime): Promise<AsyncIterable<Values>>;
}

/** The id of the message that gives a subagent its task. */
export function taskMessageId({ idempotencyKey, toolCallId }: Runtime): string {
  return `task-${idempotencyKey}-${toolCallId}`;
}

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
function buildRole(role: SubAgent, family: Family, compiled?: Agent): Child {
  const { options, parent, task, ancestors, delegation, trial } = family;
  const { name, systemPrompt, responseFormat, maxTurns, middleware = [] } = role;
  const fork = role.mode === "fork" ? createForkStack(middleware, parent.tools) : undefined;
  if (fork && parent.loop === "langchain") {
    throw new DeepError("invalid_options", "A fork needs its parent's request. Use createAgent from @deep/core.");
  }
  const model = role.model ?? (fork ? undefined : options.defaultModel);
  if (!model && !parent.model && !trial) {
    throw new DeepError("invalid_options", "The parent's model is not known here. Pass defaultModel.");
  }
  if (role.skills?.length && exactTools(role.tools ?? options.defaultTools)?.includes("read_file") === false) {
    trial?.warn('It cannot open its `skills`, because its `tools` leave out "read_file". Add that name to the list.');
  }
  const lineage = [...ancestors, role];
  const hasOwnSubagents = middleware.some((each) => each.name === "subagents");
  const delegating = hasOwnSubagents ? [] : delegation(lineage);
  const mayDelegate = hasOwnSubagents || delegating.length > 0;
  // A role may name a default tool that its parent lacks.
  const defaultTools = fork ? [] : (options.defaultTools?.filter((each) => typeof each !== "string") ?? []);
  const toolsAtHand = compiled ? (compiled.options.tools ?? []) : [...defaultTools, ...parent.tools];
  const ownSchema = compiled?.options.stateSchema;
  const outermost = [createHistory(), ...(fork ? [fork.outermost] : [])];

  const derived = deriveAgent(
    { ...parent, tools: toolsAtHand, depth: ancestors.length },
    {
      systemPrompt: fork ? undefined : systemPrompt,
      responseFormat,
      maxTurns,
      ...compiled?.options,
      name,
      model,
      startedBy: task,
      tools: compiled ? undefined : (role.tools ?? (fork ? undefined : options.defaultTools)),
      middleware: [
        ...(fork && !mayDelegate ? [createTaskIds()] : delegating),
        createRetry(options),
        ...(fork?.own ?? middleware),
      ],
      // The header differs from task to task, so it comes after all that a provider can cache.
      innermost: [fork?.innermost ?? createHeader(options)],
      adaptInherited: (inherited) => [...outermost, ...(options.adaptStack?.(inherited, lineage) ?? inherited)],
      stateSchema: ownSchema ?? seededSchema(parent.sharedState),
      // A task is saved with its parent's thread.
      checkpointer: undefined,
      trial,
    },
  );
  const agent = compiled?.config ? derived.withConfig(compiled.config) : derived;
  // Its state is known only at run time.
  const graph = agent as unknown as Graph;

  /** A fork's prompt is its parent's, so all that a role would have there comes with its task. */
  function forkTask({ description, resumed }: TaskCall, { configurable }: Runtime): string {
    const instructions = typeof systemPrompt === "string" ? systemPrompt : systemPrompt?.text;
    const intro = resumed ? [] : [forkIntro({ mayDelegate, tools: exactTools(role.tools) }), instructions];
    return [...intro, header(options.contextKeys ?? [], configurable), description].filter(Boolean).join("\n\n");
  }

  return {
    agent,
    isFork: fork !== undefined,
    start(call, runtime) {
      // A schema of the agent's own leaves no place for the seeded fields.
      const copied = ownSchema ? Object.entries(currentHandover()?.shared ?? {}) : [];
      const input = Object.fromEntries(copied.map(([key, value]) => [key, new Overwrite(value)]));
      const content = fork ? forkTask(call, runtime) : call.description;
      const messages = [new HumanMessage({ id: taskMessageId(runtime), content })];
      return graph.stream({ ...input, messages }, { streamMode: "values" });
    },
  };
}

/** The names in a role's `tools`, if they are all that it may use. */
function exactTools(tools: SubAgent["tools"]): string[] | undefined {
  if (!tools || (tools.length > 0 && tools.every((tool) => typeof tool !== "string"))) return undefined;
  return tools.map((tool) => (typeof tool === "string" ? tool : nameOf(tool)));
}

/** A graph that is not ours takes no middleware, so the header goes before its task. */
function adoptGraph(graph: Graph, { contextKeys = [] }: SubAgentOptions): Child {
  const { channels = {} } = graph.graph ?? graph;
  const declaredIn = (values: Values, isKept: (key: string) => boolean): Values =>
    Object.fromEntries(Object.entries(values).filter(([key]) => isKept(key)));

  return {
    isFork: false,
    async start({ description }, { configurable }) {
      const shared = currentHandover()?.shared ?? {};
      const messages = [new HumanMessage(`${header(contextKeys, configurable)}\n\n${description}`)];
      const input = { ...declaredIn(shared, (key) => key in channels), messages };
      const steps = await graph.stream(input, { streamMode: "values" });
      return (async function* () {
        // A value that the graph was not given would read as if it had deleted all the rest.
        for await (const state of steps) yield declaredIn(state, (key) => key in channels || !(key in shared));
      })();
    },
  };
}
