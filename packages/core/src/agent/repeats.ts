import type { BaseMessage } from "@langchain/core/messages";
import type { StateSnapshot } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { savedTasks } from "../pregel.js";
import { toMessages } from "../state/messages.js";
import type { Thread } from "./thread-lock.js";

/** The input's messages, if the caller gave each of them an id. */
export function messagesWithIds(input: unknown): unknown[] | undefined {
  const messages: unknown[] = [Reflect.get(Object(input), "messages") ?? []].flat();
  return messages.length > 0 && messages.every((message) => Reflect.get(Object(message), "id")) ? messages : undefined;
}

/** Whether the thread holds all of these messages already. One with a known id and new content is an edit. */
export function areLogged(messages: unknown[], { values }: StateSnapshot): boolean {
  const log: BaseMessage[] = values.messages ?? [];
  return toMessages(messages).every(({ id, type, content }) => {
    const logged = log.findLast((message) => message.id === id);
    return logged?.type === type && JSON.stringify(logged.content) === JSON.stringify(content);
  });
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
