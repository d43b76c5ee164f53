import { sha256 } from "@langchain/core/utils/hash";

const RANDOM_PART_LENGTH = "xxxxxxxx-xxxx-8xxx-".length;

/**
 * A UUID that is the same whenever the same call runs again. Its second half ties it to its thread: `asyncTasks` can be
 * set by input, so a record alone is no proof of whose task it is.
 */
export function taskIdFor(threadId: string | undefined, idempotencyKey: string): string {
  const hash = sha256(JSON.stringify([threadId, idempotencyKey]));
  return sealed(threadId, `${hash.slice(0, 8)}-${hash.slice(8, 12)}-8${hash.slice(12, 15)}-`);
}

export function isTaskOf(threadId: string | undefined, taskId: string): boolean {
  return taskId === sealed(threadId, taskId.slice(0, RANDOM_PART_LENGTH));
}

function sealed(threadId: string | undefined, firstHalf: string): string {
  const hash = sha256(JSON.stringify([firstHalf, threadId]));
  return `${firstHalf}8${hash.slice(0, 3)}-${hash.slice(3, 15)}`;
}
