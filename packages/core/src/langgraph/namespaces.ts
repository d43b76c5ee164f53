// LangGraph 1.7 names a task's namespace after its graph's, with one more part: the node's name and the task's id.

const SEPARATOR = "|";

/** The namespace under which all that a task runs is streamed, as v3 events and `subgraphs: true` give it. */
export function namespaceOf({ configurable }: { configurable: Readonly<Record<string, unknown>> }): string[] {
  return String(configurable.checkpoint_ns).split(SEPARATOR);
}

/** The namespace of the graph that a task belongs to. */
export function graphNamespace(taskNamespace: string): string {
  return taskNamespace.split(SEPARATOR).slice(0, -1).join(SEPARATOR);
}

/** Where a graph is saved that runs inside one of the top agent's tool calls. */
export function toolTaskNamespace(taskId: string): string {
  return `tools:${taskId}`;
}
