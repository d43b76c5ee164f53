import { isDeepStrictEqual } from "node:util";
import { errorMessage } from "@deep/core";
import { backOffMs, type Steps, type Transaction } from "@deep/core/kit";
import type { Host } from "../host.js";
import { markLogged, takeMessages, waitingIds } from "../messages.js";
import type { Standing } from "../saved-state.js";
import {
  admitRuns,
  type Answer,
  changeStatus,
  JOBS_TOPIC,
  lockThread,
  queueRun,
  saveThread,
  SELECT_THREADS,
  type Thread,
  threadOf,
  type ThreadRow,
} from "../threads.js";
import type { Message, PendingInterrupt, RunError } from "../types.js";
import { isWorthRetrying, safeErrorOf } from "./failures.js";

const RETRY_DELAYS = { initialDelayMs: 500, maxDelayMs: 60_000 };

/** A worker's right to make one attempt at a thread's run. */
export interface Claim {
  /** As it was when it was claimed. */
  thread: Thread;
  messages: Message[];
}

/** How an attempt ended. */
export type Outcome =
  | (Standing & { loggedIds: ReadonlySet<string | undefined>; refusal?: RunError })
  | { status: "handed_over" }
  | { status: "failed" | "lost"; error: unknown };

/** Takes the next job. Gives "stale" for one whose thread was stopped or deleted, and `undefined` if there is none. */
export function claimNext({ database }: Host, worker: string): Promise<Claim | "stale" | undefined> {
  return database.transaction(function* (transaction) {
    const job = yield* transaction.takeJob();
    if (job === undefined) return undefined;
    const [row] = yield* transaction.query<ThreadRow>(`${SELECT_THREADS} where job = $1`, [job]);
    const thread = row && (yield* lockThread(transaction, threadOf(row).where));
    if (thread?.job !== job || thread.worker !== null) return "stale";

    const messages = yield* takeMessages(transaction, thread);
    thread.worker = worker;
    thread.details.isUnfinished = true;
    yield* changeStatus(transaction, thread, "running");
    return { thread, messages };
  });
}

/** Frees a claimed thread, and records the outcome unless the run was stopped meanwhile. A repeat does nothing. */
export function release({ database, limits }: Host, claim: Claim, outcome: Outcome): Promise<void> {
  const { where, job, worker } = claim.thread;
  return database.transaction(function* (transaction) {
    const thread = yield* lockThread(transaction, where);
    if (thread?.worker !== worker || (thread.job !== null && thread.job !== job)) return;
    const wasStopped = thread.job === null;
    thread.job = thread.worker = null;

    if (wasStopped) {
      yield* saveThread(transaction, thread);
      yield* transaction.notify(thread.key);
    } else if (outcome.status === "handed_over") {
      yield* requeue(transaction, thread, 0);
    } else if ("error" in outcome) {
      yield* recordFailure(transaction, thread, outcome, limits.maxAttempts);
    } else {
      yield* recordEnding(transaction, thread, claim, outcome);
    }
    yield* admitRuns(transaction, where.userId, limits.maxRunningPerUser);
  });
}

export function isAnswerTo(interrupt: PendingInterrupt, answer: Answer): boolean {
  return isDeepStrictEqual(answer.interrupt, interrupt);
}

/** The run keeps its place among its user's, and goes before those that have not begun. */
function* requeue(transaction: Transaction, thread: Thread, delayMs: number): Steps<void> {
  thread.job = crypto.randomUUID();
  yield* changeStatus(transaction, thread, "queued");
  yield* transaction.addJob(thread.job, { delayMs, isUrgent: true });
  yield* transaction.notify(JOBS_TOPIC);
}

function* recordFailure(
  transaction: Transaction,
  thread: Thread,
  { status, error }: Extract<Outcome, { error: unknown }>,
  maxAttempts: number,
): Steps<void> {
  if (++thread.attempts < maxAttempts && isWorthRetrying(error)) {
    return yield* requeue(transaction, thread, status === "lost" ? 0 : backOffMs(thread.attempts - 1, RETRY_DELAYS));
  }
  thread.details = { ...thread.details, interrupts: [], error: safeErrorOf(error), errorDetail: errorMessage(error) };
  yield* changeStatus(transaction, thread, "failed");
  if ((yield* waitingIds(transaction, thread)).length > 0) yield* queueRun(transaction, thread, "new");
}

function* recordEnding(
  transaction: Transaction,
  thread: Thread,
  claim: Claim,
  outcome: Extract<Outcome, Standing>,
): Steps<void> {
  const waiting = yield* waitingIds(transaction, thread);
  const steered = waiting.filter((id) => outcome.loggedIds.has(id));
  yield* markLogged(transaction, thread, [...claim.messages.map(({ id }) => id), ...steered]);

  // Answers are only ever added while a run is claimed, so those past the claim's own are still to be used.
  const asked = outcome.status === "waiting" ? outcome.interrupts : [];
  const late = thread.details.answers.slice(claim.thread.details.answers.length);
  const answers = late.filter((answer) => asked.some((interrupt) => isAnswerTo(interrupt, answer)));
  thread.attempts = 0;
  thread.details = {
    ...thread.details,
    answers,
    interrupts: asked.filter((interrupt) => !answers.some((answer) => isAnswerTo(interrupt, answer))),
    isUnfinished: outcome.status !== "done",
    stopReason: outcome.status === "done" ? outcome.stopReason : undefined,
    error: outcome.refusal,
  };
  if (answers.length > 0) return yield* requeue(transaction, thread, 0);
  yield* changeStatus(transaction, thread, outcome.status);
  if (outcome.status === "done" && waiting.length > steered.length) yield* queueRun(transaction, thread, "new");
}
