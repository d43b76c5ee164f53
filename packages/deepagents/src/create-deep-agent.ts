import { type Agent, type AgentOptions, createAgent, type Middleware } from "@deep/core";
import * as deepagents from "deepagents";
import { adaptBackend } from "./backend.js";
import { asTheirError } from "./errors.js";
import { DEFAULT_MODEL, profileOf, promptOf, toModel, withDescriptions } from "./model.js";
import { checkTheirOptions, type Options } from "./options.js";
import { buildStack } from "./stack.js";
import { createDelegation, MAX_TURNS } from "./subagents.js";

const DEFAULT_RECURSION_LIMIT = 10_000;

/**
 * deepagents' `createDeepAgent`, with its options, meanings and types, on our loop and middleware. What it cannot honour is
 * an error that says what to write.
 */
// Their type infers the state, tools and subagents from the options. `build` sees the same options, more loosely.
export const createDeepAgent = build as unknown as typeof deepagents.createDeepAgent;

function build(options: Options = {}): Agent {
  checkTheirOptions(options);
  const { model = DEFAULT_MODEL, tools = [], subagents = [], skills = [], memory = [] } = options;
  const { checkpointer, store, stateSchema, contextSchema, name, streamTransformers } = options;
  const profile = profileOf(model);
  const roleSkills = subagents.flatMap((each) => ("skills" in each && each.skills) || []);
  const backend = adaptBackend(options.backend, [...skills, ...memory, ...roleSkills]);
  const asyncSubAgents = subagents.filter((each) => "graphId" in each);

  const agent = createAgent<AgentOptions>({
    model: toModel(model),
    tools: withDescriptions(tools, profile),
    systemPrompt: promptOf(options.systemPrompt, profile),
    middleware: buildStack({
      ...options,
      profile,
      backend,
      notifier: parentNotifier(),
      delegation: (fileTools) => createDelegation({ options, profile, backend }, fileTools),
      // Theirs, so that the tasks which a thread has already started go on.
      asyncDelegation:
        asyncSubAgents.length > 0 ? deepagents.createAsyncSubAgentMiddleware({ asyncSubAgents }) : undefined,
    }),
    backend: backend.backend,
    responseFormat: options.responseFormat ?? undefined,
    maxTurns: MAX_TURNS,
    useRecursionLimit: true,
    checkpointer,
    store,
    stateSchema,
    contextSchema,
    name,
    streamTransformers,
  });
  return asLangChainAgent(agent.withConfig({ recursionLimit: DEFAULT_RECURSION_LIMIT }));
}

let notifier: Middleware | undefined;

/** Wakes the agent that started this one as an async subagent. They do not export it, but each of their agents has it. */
function parentNotifier(): Middleware | undefined {
  notifier ??= deepagents.createDeepAgent().options.middleware?.find(({ name }) => name === "parentNotifierMiddleware");
  return notifier;
}

/** Adds what a LangChain agent has beside the methods of its graph, and throws its errors. Ours is the graph itself. */
function asLangChainAgent(agent: Agent): Agent {
  const withConfig = agent.withConfig.bind(agent);
  const run = agent._streamIterator.bind(agent);
  type Drawable = Awaited<ReturnType<Agent["getGraphAsync"]>>;
  const members = {
    graph: agent,
    // Every way of running a runnable comes through here.
    async *_streamIterator(...call: Parameters<typeof run>): AsyncGenerator {
      try {
        yield* run(...call);
      } catch (error) {
        throw asTheirError(error);
      }
    },
    withConfig: (...config: Parameters<typeof withConfig>): Agent => asLangChainAgent(withConfig(...config)),
    drawMermaid: async (...style: Parameters<Drawable["drawMermaid"]>): Promise<string> =>
      (await agent.getGraphAsync({})).drawMermaid(...style),
    async drawMermaidPng(...style: Parameters<Drawable["drawMermaidPng"]>): Promise<Uint8Array> {
      const image = await (await agent.getGraphAsync({})).drawMermaidPng(...style);
      return new Uint8Array(await image.arrayBuffer());
    },
  };
  // Not enumerable, since `withConfig` copies the agent's fields.
  for (const [key, value] of Object.entries(members)) Object.defineProperty(agent, key, { value, configurable: true });
  return agent;
}
