import { isFromUser } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import type { StateSnapshot } from "@langchain/langgraph";
import { toJson } from "./events/plain-json.js";
import type { Host } from "./host.js";
import { keyOf } from "./input.js";
import { titleOf } from "./messages.js";
import { lockOrCreateThread, readThread, saveThread, type Thread } from "./threads.js";
import type { PendingInterrupt, Where } from "./types.js";

/** How a thread's latest run stands, by what the checkpointer has. */
export type Standing =
  | { status: "done"; stopReason: string | undefined }
  | { status: "waiting"; interrupts: PendingInterrupt[] }
  | { status: "stopped" };

export function loadState({ agent }: Host, key: string, checkpointId?: string): Promise<StateSnapshot> {
  return agent.getState({ configurable: { thread_id: key, checkpoint_ns: "", checkpoint_id: checkpointId } });
}

export function interruptsIn({ tasks }: StateSnapshot): PendingInterrupt[] {
  const interrupts = tasks.flatMap((task) => task.interrupts).map(({ id, value }) => ({ id, value }));
  return JSON.parse(toJson(interrupts));
}

export function standingOf(state: StateSnapshot): Standing {
  const interrupts = interruptsIn(state);
  if (interrupts.length > 0) return { status: "waiting", interrupts };
  return state.tasks.length > 0 ? { status: "stopped" } : { status: "done", stopReason: state.values.stopReason };
}

/** A thread's row. One that the agent saved before there were runs gets its row now. */
export async function findThread(host: Host, where: Where): Promise<Thread | undefined> {
  const known = await readThread(host.database, where);
  if (known) return known;
  const state = await loadState(host, keyOf(where));
  if (state.createdAt === undefined) return undefined;

  const { status, ...standing } = standingOf(state);
  const savedAt = Date.parse(state.createdAt);
  const log: BaseMessage[] = state.values.messages ?? [];
  return host.database.transaction(function* (transaction) {
    const thread = yield* lockOrCreateThread(transaction, where);
    // Another caller got here first, and has put the thread to work.
    if (thread.lastSeq > 0) return thread;
    const title = titleOf(log.find(isFromUser)?.content ?? "");
    const details = { ...thread.details, ...standing, title, createdAt: savedAt, isUnfinished: status !== "done" };
    const adopted = { ...thread, status, updatedAt: savedAt, details };
    yield* saveThread(transaction, adopted);
    return adopted;
  });
}
