import { AgentGraph } from "../langgraph/agent-graph.js";
import { compileGraph } from "../langgraph/graph.js";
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
  const compiled = compileGraph(plan, options, { checkpointer, store, name, description, transformers });

  // The graph is built from schemas that are known only at run time; `Agent` derives the same shape from their types.
  return new AgentGraph(Object.assign({}, compiled, { plan, options })) as unknown as Agent<Options>;
}
