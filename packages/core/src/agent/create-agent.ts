import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { finish, modelRequest, review, start } from "../loop/nodes.js";
import { afterReply, type Next, type ToolTask, toTools } from "../loop/routes.js";
import type { Plan } from "../loop/run.js";
import { Task } from "../loop/task.js";
import { createToolTask, tools } from "../loop/tools-node.js";
import type { LoopState } from "../state/built-in.js";
import { graphSchema } from "../state/fields.js";
import { AgentGraph, isInputKey } from "./agent-graph.js";
import { createPlan } from "./plan.js";
import { createToolCallTransformer } from "./tool-call-stream.js";
import type { Agent, AgentOptions, Exactly } from "./types.js";

/**
 * Builds an agent: a compiled LangGraph graph that calls the model and its tools until the model has an answer.
 * One agent serves any number of threads and users at once. Throws `invalid_options` on a set-up that cannot work.
 */
export function createAgent<const Options extends AgentOptions>(
  options: Exactly<Options, AgentOptions>,
): Agent<Options> {
  const plan = createPlan(options);
  const { checkpointer, store, name, description, streamTransformers = [] } = options;
  const transformers = [
    () => createToolCallTransformer(),
    ...plan.middleware.flatMap((middleware) => middleware.streamTransformers ?? []),
    ...streamTransformers,
  ];
  const compiled = buildGraph(plan, options).compile({ checkpointer, store, name, description, transformers });
  const config = { metadata: { lc_agent_name: plan.info.name } };
  // The graph is built from schemas that are known only at run time; `Agent` derives the same shape from their types.
  return new AgentGraph(Object.assign({}, compiled, { config, plan, options })) as unknown as Agent<Options>;
}

type Builder = StateGraph<unknown, LoopState, Record<string, unknown>, string>;

function buildGraph(plan: Plan, { contextSchema }: AgentOptions): Builder {
  // As above.
  const graph = new StateGraph({
    state: graphSchema(plan.fields, () => true),
    input: graphSchema(plan.fields, isInputKey),
    output: graphSchema(plan.fields, (key) => !key.startsWith("_")),
    context: contextSchema as undefined,
  }) as unknown as Builder;

  const afterModel = plan.hasReview ? ["review"] : [];
  const nodes = {
    start: { run: node(start), leadsTo: ["model_request", "tools", "finish"] },
    model_request: { run: node(modelRequest), leadsTo: ["model_request", ...afterModel, "tools", "finish"] },
    ...(plan.hasReview && { review: { run: node(review), leadsTo: ["model_request", "tools", "finish"] } }),
    tools: { run: toolsNode, leadsTo: ["model_request", "tools", END] },
    finish: { run: node(finish), leadsTo: ["model_request", "tools", END] },
  };
  for (const [name, { run, leadsTo }] of Object.entries(nodes)) {
    graph.addNode(name, run as ReturnType<typeof node>);
    // `_next` is unset when `updateState` writes in the name of a node.
    graph.addConditionalEdges(name, (state) => (state._next as Next) ?? usualRoute(name, state, plan), leadsTo);
  }
  return graph.addEdge(START, "start");
}

function node(run: (task: Task) => Promise<Next>) {
  return async (state: LoopState, config: LangGraphRunnableConfig): Promise<Record<string, unknown>> => {
    const task = new Task(state, config);
    const _next = await run(task);
    return { ...task.commit(), _next };
  };
}

async function toolsNode(input: ToolTask, config: LangGraphRunnableConfig): Promise<Record<string, unknown>> {
  const task = await createToolTask(config);
  const _next = await tools(task, input);
  return { ...task.commit(), _next };
}

function usualRoute(from: string, state: LoopState, plan: Plan): Next {
  if (from === "start") return "model_request";
  if (from === "tools") return toTools(state, plan);
  if (from === "finish") return END;
  return from === "model_request" && plan.hasReview ? "review" : afterReply(state, plan);
}
