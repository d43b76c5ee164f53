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
import { checkChannels, checkCheckpointer, engineOf, stoppedBy } from "./engine.js";
import { untilAborted } from "../kit/time.js";
import { closeCall, closeRun } from "../loop/close-run.js";
import { spentSoFar } from "../loop/spending.js";
import type { Write } from "../state/updates.js";

type Builder = StateGraph<unknown, LoopState, Record<string, unknown>, string>;
type Compiled = ReturnType<Builder["compile"]>;

/** `tools` gets a `ToolTask` as its input, and the other nodes get the state. */
type NodeInput = LoopState & ToolTask;

type NodeWork = (task: Task, input: ToolTask) => Promise<Next>;

const NODES = {
  start: { run: start, close: async (): Promise<Next> => END, leadsTo: ["model_request", "tools", "finish"] },
  model_request: { run: modelRequest, close: closeRun, leadsTo: ["model_request", "review", "tools", "finish"] },
  review: { run: review, close: closeRun, leadsTo: ["model_request", "tools", "finish"] },
  tools: { run: tools, close: closeCall, leadsTo: ["model_request", "tools", END] },
  finish: { run: finish, close: closeRun, leadsTo: ["model_request", "tools", END] },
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
  for (const [name, { run, close, leadsTo }] of nodes) {
    graph.addNode(name, new LoopNode(name, (task, input) => (task.run.isClosing ? close : run)(task, input)));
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
  readonly #run: NodeWork;

  constructor(name: string, run: NodeWork) {
    super();
    this.name = name;
    this.#run = run;
  }

  invoke(input: NodeInput, shared: LangGraphRunnableConfig = {}): Promise<Record<string, unknown>> {
    // Node warns when many parallel calls listen to one signal, so each gets its own.
    const signal = this.name === "tools" && shared.signal ? AbortSignal.any([shared.signal]) : shared.signal;
    const config = { ...shared, signal, configurable: { ...shared.configurable, ...stoppedBy(signal) } };
    const execute = async (
      _: unknown,
      __: unknown,
      trace?: CallbackManagerForChainRun,
    ): Promise<Record<string, unknown>> => {
      const inner = { ...config, callbacks: trace?.getChild(), runName: undefined, runId: undefined };
      // Work that ignores its signal must not hold the thread for ever.
      const [writes, next] = await untilAborted(runOf(config).supervisor.watch(this.#inTurn(input, inner)), signal);
      signal?.throwIfAborted();
      engineOf(config).send(writes, next);
      // Traces and the message stream read this.
      return Object.fromEntries(writes);
    };
    return this._callWithConfig(execute, input, config);
  }

  #inTurn(input: NodeInput, config: LangGraphRunnableConfig): Promise<[Write[], Next]> {
    const run = runOf(config);
    if (!run.latestTask) return this.#work(input, config);
    const work = run.latestTask.then(() => this.#work(input, { ...config, maxConcurrency: 1 }));
    run.latestTask = work.catch(() => {});
    return work;
  }

  async #work(input: NodeInput, config: LangGraphRunnableConfig): Promise<[Write[], Next]> {
    const run = runOf(config);
    if (run.saver) checkCheckpointer(config, run.saver);
    const task = this.name === "tools" ? await createToolTask(config, input) : new Task(input, config);
    if (!run.hasBegun && this.name !== "start") run.parent?.meter.countResumed(spentSoFar(task.state, run.plan.fields));
    run.hasBegun = true;
    config.signal?.throwIfAborted();
    const next = await this.#run(task, input);
    return [await task.commit(), next];
  }
}

/** Where the run goes on after `updateState` has written in the name of a node. */
function routeAfterUpdate(from: string, state: LoopState, plan: Plan): Next {
  if (from === "start") return "model_request";
  if (from === "tools") return toTools(state, { plan });
  if (from === "finish") return END;
  return from === "model_request" && plan.hasReview ? "review" : afterReply(state, { plan });
}
