import { createHash } from "node:crypto";
import { growingValue, type Runtime } from "@deep/core";
import { z } from "zod";

/** How many of a thread's tasks can be resumed: those that ended last. */
export const MAX_RECORDS = 100;

const record = z.object({
  version: z.literal(1),
  id: z.string(),
  subagent: z.string(),
  /** The start of its first description. */
  title: z.string(),
  userId: z.string().optional(),
  /** The calls that started and resumed it. */
  callIds: z.array(z.string()),
  /** Where its latest run is saved. Unset for a graph that is not ours. */
  namespace: z.array(z.string()).optional(),
  /** For a fork: the key of the parent's request, and the last message in the parent's log when it began. */
  fork: z.object({ request: z.string(), lastId: z.string() }).optional(),
});

/** What a parent keeps of a task that has ended. Its history stays in its own checkpoints. */
export type TaskRecord = z.infer<typeof record>;

const records = z.array(record);

export const recordsField = growingValue<TaskRecord[], TaskRecord[]>(
  records.default(() => []),
  {
    updateSchema: records,
    reducer: (all, ended) =>
      [...all.filter(({ id }) => !ended.some((each) => each.id === id)), ...ended].slice(-MAX_RECORDS),
  },
);

type State = { _tasks?: unknown };

/** Oldest first. */
export function allRecords({ _tasks = [] }: State): TaskRecord[] {
  // `recordsField` declares this key.
  return _tasks as TaskRecord[];
}

/** Several users may write in one thread, and each can resume only their own tasks. */
export function ownRecords(state: State, { userId }: Runtime): TaskRecord[] {
  return allRecords(state).filter((each) => each.userId === userId);
}

/** The task that has this id, or that this call ran. Some models give two calls one id, which then names no task. */
export function recordNamed(name: unknown, among: readonly TaskRecord[]): TaskRecord | undefined {
  const named = among.filter(({ id, callIds }) => id === name || callIds.some((callId) => callId === name));
  return named.length === 1 ? named[0] : undefined;
}

/** Short, and the same when the call runs again. The letter keeps a model from writing it as a number. */
export function newTaskId(callId: string, { idempotencyKey }: Runtime): string {
  return `t${createHash("sha256").update(`${idempotencyKey}:${callId}`).digest("hex").slice(0, 7)}`;
}
