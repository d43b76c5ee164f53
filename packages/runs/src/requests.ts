import { DeepError } from "@deep/core";
import type { Steps, Transaction } from "@deep/core/kit";
import type { MessageContent } from "@langchain/core/messages";
import { appendEvents } from "./events/event-log.js";
import type { Host } from "./host.js";
import { toStoredJson } from "./input.js";
import { addMessage, checkQueue, titleOf } from "./messages.js";
import {
  admitRuns,
  changeStatus,
  lockOrCreateThread,
  lockThread,
  queueRun,
  readThread,
  saveThread,
  type Thread,
} from "./threads.js";
import type { MessageReceipt, Receipt, SendOptions, Where } from "./types.js";

const LET_GO_TIMEOUT_MS = 10_000;

export async function send(
  host: Host,
  where: Where,
  content: MessageContent,
  { id = crypto.randomUUID(), when = "next" }: SendOptions,
): Promise<MessageReceipt> {
  const { database, limits } = host;
  const json = toStoredJson("message", content, limits.maxMessageBytes);

  const { thread, after, isRepeat } = await database.transaction(function* (transaction) {
    const found = yield* lockOrCreateThread(transaction, where, limits.maxThreadsPerUser);
    const receipt = { thread: found, after: found.lastSeq, isRepeat: false };
    if (!(yield* addMessage(transaction, found, { id, content: json }))) return { ...receipt, isRepeat: true };

    found.details.title ||= titleOf(content);
    const isBusy = found.status === "queued" || found.status === "running";
    if (isBusy || (found.status === "waiting" && when === "end")) yield* saveThread(transaction, found);
    else yield* start(transaction, host, found, "new");
    if (found.status === "running") yield* appendEvents(transaction, found, { events: [stillRunning()] });
    yield* checkQueue(transaction, where.userId, limits);
    return receipt;
  });

  if (!isRepeat && thread.details.isUnfinished) await steer(host, thread, content, { id, when });
  return { id, after, isRepeat };
}

/** A client that sends a message takes the run for ended, until it hears that one is running. */
function stillRunning(): string {
  const params = { namespace: [], timestamp: Date.now(), data: { event: "running" } };
  return JSON.stringify({ type: "event", method: "lifecycle", params });
}

/** The message is stored by now. If it does not reach the run through the inbox, it starts the next one. */
async function steer(host: Host, thread: Thread, content: MessageContent, options: SendOptions): Promise<void> {
  const { inbox, database, onError } = host;
  if (!inbox) return;
  try {
    await inbox.send(thread.key, content, options);
    // A deletion may have cleared the inbox a moment before.
    const now = await readThread(database, thread.where);
    if (now?.id !== thread.id || now.status === "deleting") await inbox.clear(thread.key);
  } catch (error) {
    onError(error, thread.where);
  }
}

export function answer(host: Host, where: Where, interruptId: string, given: unknown): Promise<Receipt> {
  const value: unknown = JSON.parse(toStoredJson("answer", given, host.limits.maxMessageBytes));
  return host.database.transaction(function* (transaction) {
    const thread = yield* lockThread(transaction, where);
    const interrupt = thread?.details.interrupts.find(({ id }) => id === interruptId);
    if (!thread || !interrupt) {
      const message = `Thread "${where.threadId}" is not waiting for this answer. It may have been given already.`;
      throw new DeepError("nothing_to_resume", message);
    }
    const { details, lastSeq: after } = thread;
    details.interrupts = details.interrupts.filter((each) => each !== interrupt);
    details.answers.push({ interrupt, value });
    if (thread.status === "waiting") yield* start(transaction, host, thread, "unfinished");
    else yield* saveThread(transaction, thread);
    return { after };
  });
}

export function resume(host: Host, where: Where): Promise<Receipt> {
  return host.database.transaction(function* (transaction) {
    const thread = yield* lockThread(transaction, where);
    if (!thread || thread.status === "deleting") {
      throw new DeepError("thread_not_found", `There is no thread "${where.threadId}".`);
    }
    const after = thread.lastSeq;
    if (thread.status === "stopped" || thread.status === "failed")
      yield* start(transaction, host, thread, "unfinished");
    return { after };
  });
}

export async function stop(host: Host, where: Where): Promise<void> {
  const stopped = await host.database.transaction(function* (transaction) {
    const thread = yield* lockThread(transaction, where);
    if (!thread || !["queued", "running", "waiting"].includes(thread.status)) return thread;
    const halted = { ...thread, job: null, details: { ...thread.details, interrupts: [] } };
    yield* changeStatus(transaction, halted, "stopped");
    if (thread.job !== null) yield* transaction.notify(thread.job);
    yield* admitRuns(transaction, where.userId, host.limits.maxRunningPerUser);
    return thread;
  });
  if (stopped) await withdraw(host, stopped);
}

/**
 * For a thread as it was just before its job was taken from it: removes the job from the queue, or waits for the worker
 * that has it. Returns false if that worker has not let go in time.
 */
export async function withdraw({ database, notices }: Host, { key, where, job, worker }: Thread): Promise<boolean> {
  // Not in the transaction, where it could deadlock with a worker that is taking the job. That worker finds no thread.
  if (job !== null && worker === null) await database.removeJob(job);
  if (worker === null) return true;
  const signal = AbortSignal.timeout(LET_GO_TIMEOUT_MS);
  for await (const _ of notices.turns(key, { pollMs: 1000, signal })) {
    const now = await readThread(database, where);
    if (now?.worker !== worker || now.job !== null) return true;
  }
  return false;
}

function* start(transaction: Transaction, { limits }: Host, thread: Thread, kind: "new" | "unfinished"): Steps<void> {
  yield* queueRun(transaction, thread, kind);
  yield* admitRuns(transaction, thread.where.userId, limits.maxRunningPerUser);
}
