import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { createLocalLock, type Lease, type Lock } from "../lock.js";
import { savedTasks } from "../pregel.js";

export interface Thread {
  id: string;
  checkpointer: BaseCheckpointSaver & { lock?: Lock };
}

const localLocks = new WeakMap<BaseCheckpointSaver, Lock>();

/** Takes the thread for one run: through the checkpointer's lock if it brings one, and within this process if not. */
export async function lockThread(
  { id, checkpointer }: Thread,
  options: { timeoutMs: number; signal?: AbortSignal },
): Promise<Lease> {
  const lock = checkpointer.lock ?? localLocks.get(checkpointer) ?? createLocalLock();
  localLocks.set(checkpointer, lock);
  const lease = await lock.acquire(`thread:${id}`, options);
  if (lease) return lease;
  const advice = "Try again when it has ended, or raise busyTimeoutMs.";
  throw new DeepError("thread_busy", `Another run still has thread "${id}" after ${options.timeoutMs} ms. ${advice}`);
}

/** The ids of the interrupts that the thread waits on. */
export async function pendingInterrupts({ id, checkpointer }: Thread): Promise<string[]> {
  const tuple = await checkpointer.getTuple({ configurable: { thread_id: id, checkpoint_ns: "" } });
  return savedTasks(tuple).flatMap(({ interruptIds }) => interruptIds);
}

/**
 * Refuses an answer unless the thread still waits on something that it waited on when the answer came in. Otherwise an
 * approval that was sent twice could approve the next request, which nobody has seen.
 */
export async function checkStillPending(thread: Thread, pendingOnArrival: string[]): Promise<void> {
  if ((await pendingInterrupts(thread)).some((id) => pendingOnArrival.includes(id))) return;
  const message = `Thread "${thread.id}" is not waiting for this answer. It may have been given already.`;
  throw new DeepError("nothing_to_resume", message);
}
