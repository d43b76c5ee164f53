import { type BaseCheckpointSaver, type CheckpointTuple, END, type Send } from "@langchain/langgraph";

/** The parts of a task's `configurable` that LangGraph fills and has no public accessor for. */
interface PregelTask {
  __pregel_task_id?: string;
  __pregel_read?: (keys: string[], withOwnWrites: boolean) => Record<string, unknown>;
  __pregel_send?: (writes: [key: string, value: unknown][]) => void;
  __pregel_scratchpad?: { currentTaskInput: unknown };
  __pregel_checkpointer?: BaseCheckpointSaver;
  __pregel_resuming?: boolean;
  __pregel_abort_signals?: { externalAbortSignal?: AbortSignal };
}

export function pregelOf({ configurable }: { configurable?: Record<string, unknown> }): PregelTask {
  return configurable ?? {};
}

/** The writes by which a task starts the next node, or tasks. */
export function routeWrites(next: string | Send[]): [key: string, value: unknown][] {
  if (Array.isArray(next)) return next.map((send) => ["__pregel_tasks", send]);
  return next === END ? [] : [[`branch:to:${next}`, null]];
}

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
