import type { BaseMessage } from "@langchain/core/messages";
import { type CheckpointTuple, Command, isCommand } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { fieldsOf } from "../fields-of.js";
import { toolTaskNamespace } from "../langgraph/namespaces.js";
import { NO_TASK, savedTasks } from "../langgraph/saved-tasks.js";
import type { Fields } from "../state/fields.js";
import { GrowingChannel, type LateWrite, unwrapLate } from "../langgraph/growing-channel.js";
import { toMessages } from "../state/messages.js";
import { toWrites, type Write } from "../state/updates.js";
import type { Thread } from "./thread-lock.js";

/** An input on its way into a thread. */
export interface Arrival {
  thread: Thread;
  /** Already parsed. */
  input: unknown;
  /** The checkpoint that the caller named. */
  checkpointId: string | undefined;
  /** Whether the caller gave each of the input's messages an id. */
  hasOwnIds: boolean;
  /** For an answer: what the thread waited on before the run had its lock. */
  waitedOn: string[] | undefined;
  fields: Fields;
  loadLog(): Promise<BaseMessage[]>;
}

/** Decides, under the thread's lock, what a run starts from. Refuses an input that would repeat or lose something. */
export async function admitInput(arrival: Arrival): Promise<{ input: unknown; isFork: boolean }> {
  const { thread, input, checkpointId, hasOwnIds, waitedOn } = arrival;
  const newest = checkpointId || waitedOn ? await load(thread) : undefined;
  const isFork = Boolean(checkpointId) && checkpointId !== newest?.checkpoint.id;
  if (isFork && !(await load(thread, { checkpoint_id: checkpointId }))) {
    throw new DeepError(
      "invalid_input",
      `Thread "${thread.id}" has no checkpoint ${checkpointId}. It may have been pruned.`,
    );
  }
  if (waitedOn && isCommand(input)) {
    // Otherwise an approval that was sent twice could approve the next request, which nobody has seen.
    if (isFork || !(await pendingInterrupts(thread, newest)).some((id) => waitedOn.includes(id))) {
      const advice = isFork
        ? "To answer at an old checkpoint, fork there with invoke(null) first."
        : "It may have been given already.";
      throw new DeepError("nothing_to_resume", `Thread "${thread.id}" is not waiting for this answer. ${advice}`);
    }
    return { input: await withEarlierUpdates(input, newest, arrival), isFork };
  }
  // A message that is delivered twice starts no second run: it resumes the first, or gives its result.
  const messages = hasOwnIds && !isFork ? toMessages(fieldsOf(input).messages) : undefined;
  const isRepeat = messages && areLogged(messages, await arrival.loadLog());
  return { input: isRepeat ? null : input, isFork };
}

export function hasOwnIds(input: unknown): boolean {
  const messages: unknown[] = [fieldsOf(input).messages ?? []].flat();
  return messages.length > 0 && messages.every((message) => fieldsOf(message).id);
}

/** A message with a known id and new content is an edit, not a repeat. */
function areLogged(messages: BaseMessage[], log: BaseMessage[]): boolean {
  return messages.every(({ id, type, content }) => {
    const logged = log.findLast((message) => message.id === id);
    return logged?.type === type && JSON.stringify(logged.content) === JSON.stringify(content);
  });
}

/** The ids of the interrupts that the thread waits on. `updateState` leaves them open, on the checkpoint before. */
export async function pendingInterrupts(thread: Thread, newest?: CheckpointTuple): Promise<string[]> {
  const tuple = newest ?? (await load(thread));
  const ids = savedTasks(tuple).flatMap(({ interruptIds }) => interruptIds);
  const isUpdate = ids.length === 0 && tuple?.metadata?.source === "update";
  const parent = isUpdate && tuple.parentConfig && (await thread.checkpointer.getTuple(tuple.parentConfig));
  return parent ? pendingInterrupts(thread, parent) : ids;
}

/** A waiting subagent would start over after an update, or undo it with what it took for its own changes. */
export async function refuseUnderSubagent(thread: Thread, newest?: CheckpointTuple): Promise<void> {
  for (const { id, interruptIds } of savedTasks(newest ?? (await load(thread)))) {
    if (interruptIds.length === 0 || !(await load(thread, { checkpoint_ns: toolTaskNamespace(id) }))) continue;
    throw new DeepError(
      "thread_busy",
      `A subagent waits on thread "${thread.id}". Answer it first, then update the state.`,
    );
  }
}

/**
 * A step can be resumed more than once, and LangGraph then keeps one answer's update in memory and another's in storage.
 * So each answer brings the earlier updates along, marked as late, which makes their channels take a snapshot.
 */
async function withEarlierUpdates(
  answer: Command,
  newest: CheckpointTuple | undefined,
  { thread, fields }: Arrival,
): Promise<Command> {
  const own = toWrites(answer.update);
  if (own.some(([key]) => key !== "messages" && fields.get(key)?.channel instanceof GrowingChannel)) {
    await refuseUnderSubagent(thread, newest);
  }
  const earlier =
    savedTasks(newest)
      .find(({ id }) => id === NO_TASK)
      ?.writes.filter(([key]) => fields.has(key)) ?? [];
  if (earlier.length === 0) return answer;
  const update = [...earlier, ...own].map(([key, write]): Write => {
    const late: LateWrite = { __late: 1, update: unwrapLate(write) };
    return [key, fields.get(key)?.channel instanceof GrowingChannel ? late : write];
  });
  return new Command({ update, resume: answer.resume, goto: answer.goto });
}

function load({ id, checkpointer }: Thread, where: object = {}): Promise<CheckpointTuple | undefined> {
  return checkpointer.getTuple({ configurable: { thread_id: id, checkpoint_ns: "", ...where } });
}
