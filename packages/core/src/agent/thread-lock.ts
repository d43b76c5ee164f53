import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { createLocalLock, type Lease, type Lock } from "../lock.js";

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
