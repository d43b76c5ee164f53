import { type CheckpointTuple, START, type StateSnapshot } from "@langchain/langgraph";
import { fieldsOf } from "../fields-of.js";

/** The task under which LangGraph saves the update of a `Command` that resumes a run. */
export const NO_TASK = "00000000-0000-0000-0000-000000000000";

export interface SavedTask {
  id: string;
  /** The updates of a task that finished. */
  writes: [key: string, value: unknown][];
  /** The ids of the interrupts that a task waits on. */
  interruptIds: string[];
  /** Whether one of its tries ended in an error or an abort. */
  hasFailed: boolean;
}

/** What the tasks after a checkpoint had saved when their step was cut short. */
export function savedTasks(tuple: CheckpointTuple | undefined): SavedTask[] {
  const tasks = new Map<string, SavedTask>();
  for (const [taskId, key, value] of tuple?.pendingWrites ?? []) {
    const task = tasks.get(taskId) ?? { id: taskId, writes: [], interruptIds: [], hasFailed: false };
    tasks.set(taskId, task);
    if (key === "__interrupt__") task.interruptIds.push(...[value].flat().map(interruptId));
    else if (key === "__error__") task.hasFailed = true;
    else if (isOutput(key)) task.writes.push([key, value]);
  }
  return [...tasks.values()].map((task) => (task.writes.length > 0 ? { ...task, interruptIds: [] } : task));
}

export function finishedTaskIds(tuple: CheckpointTuple | undefined): Set<string> {
  return new Set(tuple?.pendingWrites?.flatMap(([id, key]) => (isOutput(key) ? id : [])));
}

/** Whether a task that makes this write has finished. */
export function isOutput(key: string): boolean {
  return !key.startsWith("__");
}

/** Whether a run was cut short at this checkpoint, so that a node is still due. */
export function isUnfinished({ checkpoint }: CheckpointTuple): boolean {
  return Object.entries(checkpoint.channel_values).some(([key, value]) =>
    key === "__pregel_tasks" ? [value].flat(2).length > 0 : key === START || key.startsWith("branch:to:"),
  );
}

/** The input of a task that a `Send` made. */
export function sentInputOf({ path }: StateSnapshot["tasks"][number], tuple: CheckpointTuple | undefined): unknown {
  const sends = [tuple?.checkpoint.channel_values.__pregel_tasks].flat(2);
  return path?.[0] === "__pregel_push" ? fieldsOf(sends[Number(path[1])]).args : undefined;
}

/** Whether an answer is keyed by the ids of interrupts. */
export function isKeyedById(resume: unknown): boolean {
  return (
    typeof resume === "object" && resume !== null && Object.keys(resume).every((key) => /^[0-9a-f]{32}$/.test(key))
  );
}

/** The answers that were saved for a step whose process then died. LangGraph 1.7 saves them, and never reads them. */
export function unusedAnswers(tuple: CheckpointTuple): Record<string, unknown> {
  const waiting = new Set(savedTasks(tuple).flatMap(({ interruptIds, hasFailed }) => (hasFailed ? [] : interruptIds)));
  const saved = tuple.pendingWrites?.filter(([id, key]) => key === "__resume__" && waiting.has(id)) ?? [];
  return Object.fromEntries(saved.map(([id, , answers]) => [id, [answers].flat().at(-1)]));
}

/** LangGraph 1.7 keeps an answer that has no id after it is used, and a later resume gives it to the next question. */
export function withoutUsedAnswer(tuple: CheckpointTuple): CheckpointTuple {
  const { pendingWrites = [] } = tuple;
  if (!pendingWrites.some(([, key]) => key === "__interrupt__")) return tuple;
  return { ...tuple, pendingWrites: pendingWrites.filter(([id, key]) => id !== NO_TASK || key !== "__resume__") };
}

function interruptId(interrupt: unknown): string {
  return typeof interrupt === "object" && interrupt !== null && "id" in interrupt ? String(interrupt.id) : "";
}
