import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { subgraphsStarted } from "./engine.js";

// LangGraph 1.7 names a task's namespace after its graph's, with one more part: the node's name and the task's id.

const SEPARATOR = "|";

/**
 * The namespace under which the next graph that a task runs is streamed, as v3 events and `subgraphs: true` give it. The
 * first has the task's own, and each later one has its number too.
 */
export function nextGraphNamespace(runtime: { configurable: Readonly<Record<string, unknown>> }): string[] {
  const parts = String(runtime.configurable.checkpoint_ns).split(SEPARATOR);
  const started = subgraphsStarted(runtime);
  return started > 0 ? [...parts, String(started)] : parts;
}

/** A namespace as a checkpointer knows it. */
export function joinNamespace(parts: readonly string[]): string {
  return parts.join(SEPARATOR);
}

/** Names the checkpoint that a task runs from. */
export function checkpointOf({
  configurable,
  executionInfo,
  control,
}: LangGraphRunnableConfig): LangGraphRunnableConfig {
  const { checkpointId: checkpoint_id, checkpointNs = "" } = executionInfo ?? {};
  return { control, configurable: { ...configurable, checkpoint_ns: graphNamespace(checkpointNs), checkpoint_id } };
}

/** The namespace of the graph that a task belongs to. */
function graphNamespace(taskNamespace: string): string {
  return taskNamespace.split(SEPARATOR).slice(0, -1).join(SEPARATOR);
}

/** Where a graph is saved that runs inside one of the top agent's tool calls. */
export function toolTaskNamespace(taskId: string): string {
  return `tools:${taskId}`;
}
