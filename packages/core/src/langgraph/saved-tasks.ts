import type { CheckpointTuple } from "@langchain/langgraph";

/** The task under which LangGraph saves the update of a `Command` that resumes a run. */
export const NO_TASK = "00000000-0000-0000-0000-000000000000";

export interface SavedTask {
  id: string;
  /** The updates of a task that finished. */
  writes: [key: string, value: unknown][];
  /** The ids of the interrupts that a task waits on. */
  interruptIds: string[];
}

/** What the tasks after a checkpoint had saved when their step was cut short. */
export function savedTasks(tuple: CheckpointTuple | undefined): SavedTask[] {
  const tasks = new Map<string, SavedTask>();
  for (const [taskId, key, value] of tuple?.pendingWrites ?? []) {
    const task = tasks.get(taskId) ?? { id: taskId, writes: [], interruptIds: [] };
    tasks.set(taskId, task);
    if (key === "__interrupt__") task.interruptIds.push(...[value].flat().map(interruptId));
    else if (!key.startsWith("__")) task.writes.push([key, value]);
  }
  return [...tasks.values()].map((task) => (task.writes.length > 0 ? { ...task, interruptIds: [] } : task));
}

function interruptId(interrupt: unknown): string {
  return typeof interrupt === "object" && interrupt !== null && "id" in interrupt ? String(interrupt.id) : "";
}
