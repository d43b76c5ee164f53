import type { CallbackManagerForChainRun } from "@langchain/core/callbacks/manager";
import { Runnable } from "@langchain/core/runnables";
import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { finish, modelRequest, review, start } from "../loop/nodes.js";
import { afterReply, type Next, type ToolTask, toTools } from "../loop/routes.js";
import type { Plan } from "../loop/run.js";
import { runOf, Task } from "../loop/task.js";
import { createToolTask, tools } from "../loop/tools-node.js";
import type { LoopState } from "../state/built-in.js";
import { graphSchema, isInputKey } from "../state/fields.js";
import type { AgentOptions } from "../agent/types.js";
import { checkChannels, checkCheckpointer, engineOf } from "./engine.js";

type Builder = StateGraph<unknown, LoopState, Record<string, unknown>, string>;
type Compiled = ReturnType<Builder["compile"]>;

/** `tools` gets a `ToolTask` as its input, and the other nodes get the state. */
type NodeInput = LoopState & ToolTask;

const NODES = {
  start: { run: start, leadsTo: ["model_request", "tools", "finish"] },
  model_request: { run: modelRequest, leadsTo: ["model_request", "review", "tools", "finish"] },
  review: { run: review, leadsTo: ["model_request", "tools", "finish"] },
  tools: { run: tools, leadsTo: ["model_request", "tools", END] },
  finish: { run: finish, leadsTo: ["model_request", "tools", END] },
};

export function compileGraph(
  plan: Plan,
  { contextSchema }: AgentOptions,
  options: Parameters<Builder["compile"]>[0],
): Compiled {
  // The schemas are known only at run time, so the builder's types cannot follow them.
  const graph = new StateGraph({
    state: graphSchema(plan.fields, () => true),
    input: graphSchema(plan.fields, (key) => isInputKey(key, plan.fields)),
    output: graphSchema(plan.fields, (key) => !key.startsWith("_")),
    context: contextSchema as undefined,
  }) as unknown as Builder;

  const isUsed = (name: string): boolean => name !== "review" || plan.hasReview;
  const nodes = Object.entries(NODES).filter(([name]) => isUsed(name));
  for (const [name, { run, leadsTo }] of nodes) {
    graph.addNode(name, new LoopNode(name, run));
    graph.addConditionalEdges(name, (state) => routeAfterUpdate(name, state, plan), leadsTo.filter(isUsed));
  }
  const compiled = graph.addEdge(START, "start").compile(options);
  checkChannels(
    compiled.channels,
    nodes.map(([name]) => name),
  );
  // A node of ours makes its own writes. LangGraph's writers and edges serve `updateState` and the graph's picture.
  for (const node of Object.values(compiled.nodes)) if (node.bound instanceof LoopNode) node.getNode = () => node.bound;
  return compiled;
}

/** Writes a task's update and its route in one go, so that no abort can save the one without the other. */
class LoopNode extends Runnable<NodeInput, Record<string, unknown>, LangGraphRunnableConfig> {
  lc_namespace = ["deep"];
  readonly #run: (task: Task, input: ToolTask) => Promise<Next>;

  constructor(name: string, run: (task: Task, input: ToolTask) => Promise<Next>) {
    super();
    this.name = name;
    this.#run = run;
  }

  invoke(input: NodeInput, shared: LangGraphRunnableConfig = {}): Promise<Record<string, unknown>> {
    // Node warns when many parallel calls listen to one signal, so each gets its own.
    const config =
      this.name === "tools" && shared.signal ? { ...shared, signal: AbortSignal.any([shared.signal]) } : shared;
    const execute = async (
      _: unknown,
      __: unknown,
      trace?: CallbackManagerForChainRun,
    ): Promise<Record<string, unknown>> => {
      const engine = engineOf(config);
      if (runOf(config).isSaved) checkCheckpointer(config);
      const inner = { ...config, callbacks: trace?.getChild(), runName: undefined, runId: undefined };
      const task = this.name === "tools" ? await createToolTask(inner, input) : new Task(input, inner);
      const next = await this.#run(task, input);
      config.signal?.throwIfAborted();
      const writes = task.commit();
      engine.send(writes, next);
      // Traces and the message stream read this.
      return Object.fromEntries(writes);
    };
    return this._callWithConfig(execute, input, config);
  }
}

/** Where the run goes on after `updateState` has written in the name of a node. */
function routeAfterUpdate(from: string, state: LoopState, plan: Plan): Next {
  if (from === "start") return "model_request";
  if (from === "tools") return toTools(state, { plan });
  if (from === "finish") return END;
  return from === "model_request" && plan.hasReview ? "review" : afterReply(state, { plan });
}
