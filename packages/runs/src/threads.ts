import { DeepError } from "@deep/core";
import type { Steps, Transaction, WorkerDatabase } from "@deep/core/kit";
import { appendEvents } from "./events/event-log.js";
import { keyOf } from "./input.js";
import type { PendingInterrupt, RunStatus, ThreadInfo, Where } from "./types.js";

export interface Answer {
  /** With its question, because a task that asks twice uses one id for both. */
  interrupt: PendingInterrupt;
  value: unknown;
}

interface Details extends Pick<
  ThreadInfo,
  "title" | "interrupts" | "stopReason" | "error" | "errorDetail" | "runAfter"
> {
  createdAt: number;
  /** Those that the run may not have used yet. */
  answers: Answer[];
  /** Whether a worker would go on with the latest run, and not start one on the messages that wait. */
  isUnfinished: boolean;
}

/** A thread's row. Change it only in a transaction that has locked its user. */
export interface Thread {
  /** Its id in the checkpointer. */
  key: string;
  /** What other tables know it by. A thread that is deleted and made again has a new one. */
  id: string;
  where: Where;
  status: RunStatus | "deleting";
  /** Set from when it is put in the queue until that attempt ends. A worker may write only while its job is this one. */
  job: string | null;
  /** The worker that has not let go of it yet. It outlasts `job` when a run is stopped. */
  worker: string | null;
  /** Those that have failed since a step was last saved. */
  attempts: number;
  lastSeq: number;
  updatedAt: number;
  details: Details;
}

export interface ThreadRow extends Pick<Thread, "key" | "id" | "status" | "job" | "worker" | "attempts"> {
  user_id: string;
  thread_id: string;
  last_seq: number;
  updated_at: number;
  details: string;
}

/** With `*`, a prepared statement would fail once a later version has added a column. */
export const SELECT_THREADS = `select key, id, user_id, thread_id, status, job, worker, attempts, last_seq, updated_at,
  details from run_threads`;
/** As the index has it. */
export const HAS_WORK = "(status = 'queued' or worker is not null)";
/** Wakes the workers. A thread's key wakes its watchers, and a job's id the attempt that has it. */
export const JOBS_TOPIC = "jobs";

const BY_KEY = `${SELECT_THREADS} where key = $1`;

export function threadOf({ user_id, thread_id, last_seq, updated_at, details, ...row }: ThreadRow): Thread {
  const where = { userId: user_id, threadId: thread_id };
  return { ...row, where, lastSeq: last_seq, updatedAt: updated_at, details: JSON.parse(details) };
}

export function infoOf({ where, status, lastSeq, updatedAt, details }: Thread): ThreadInfo {
  if (status === "deleting") throw beingDeleted(where);
  const { createdAt, answers: _answers, isUnfinished: _isUnfinished, ...shown } = details;
  const times = { createdAt: new Date(createdAt).toISOString(), updatedAt: new Date(updatedAt).toISOString() };
  return { threadId: where.threadId, status, ...shown, ...times, lastSeq };
}

export async function readThread(database: WorkerDatabase, where: Where): Promise<Thread | undefined> {
  const [row] = await database.query<ThreadRow>(BY_KEY, [keyOf(where)]);
  return row && threadOf(row);
}

export async function listThreads(
  database: WorkerDatabase,
  { userId, limit, offset }: { userId: string; limit: number; offset: number },
): Promise<Thread[]> {
  const rows = await database.query<ThreadRow>(
    `${SELECT_THREADS} where user_id = $1 and status <> 'deleting' order by updated_at desc, key limit $2 offset $3`,
    [userId, limit, offset],
  );
  return rows.map(threadOf);
}

/** All changes to a user's threads take turns on the user's row, which keeps the user's limits exact. */
export function* lockThread(transaction: Transaction, where: Where): Steps<Thread | undefined> {
  yield* transaction.query("update run_users set is_deleting = is_deleting where user_id = $1", [where.userId]);
  const [row] = yield* transaction.query<ThreadRow>(BY_KEY, [keyOf(where)]);
  return row && threadOf(row);
}

/** Like `lockThread`, but makes a thread that is missing, and refuses one that is being deleted. */
export function* lockOrCreateThread(transaction: Transaction, where: Where, maxThreads = Infinity): Steps<Thread> {
  const [user] = yield* transaction.query<{ is_deleting: number }>(
    `insert into run_users as known (user_id) values ($1)
    on conflict (user_id) do update set is_deleting = known.is_deleting returning is_deleting`,
    [where.userId],
  );
  const [row] = yield* transaction.query<ThreadRow>(BY_KEY, [keyOf(where)]);
  if (user?.is_deleting || row?.status === "deleting") throw beingDeleted(where);
  if (row) return threadOf(row);

  const count = "select cast(count(*) as integer) as count from run_threads where user_id = $1";
  const [threads] = yield* transaction.query<{ count: number }>(count, [where.userId]);
  if (threads && threads.count >= maxThreads) {
    throw new DeepError("too_many_threads", `A user may have ${maxThreads} threads. Delete one first.`);
  }
  return yield* insertThread(transaction, where);
}

export function* insertThread(transaction: Transaction, where: Where): Steps<Thread> {
  const [key, id, now] = [keyOf(where), crypto.randomUUID(), Date.now()];
  const details = { title: "", createdAt: now, interrupts: [], answers: [], runAfter: 0, isUnfinished: false };
  yield* transaction.query(
    `insert into run_threads (key, id, user_id, thread_id, status, updated_at, details)
    values ($1, $2, $3, $4, 'done', $5, $6)`,
    [key, id, where.userId, where.threadId, now, JSON.stringify(details)],
  );
  return { key, id, where, status: "done", job: null, worker: null, attempts: 0, lastSeq: 0, updatedAt: now, details };
}

export function* saveThread(transaction: Transaction, thread: Thread): Steps<void> {
  const { key, status, job, worker, attempts, updatedAt, details } = thread;
  yield* transaction.query(
    `update run_threads set status = $2, job = $3, worker = $4, attempts = $5, updated_at = $6, details = $7
    where key = $1`,
    [key, status, job, worker, attempts, updatedAt, JSON.stringify(details)],
  );
}

/** Saves the thread under a new status, and tells its watchers. */
export function* changeStatus(transaction: Transaction, thread: Thread, status: RunStatus): Steps<void> {
  thread.status = status;
  thread.updatedAt = Date.now();
  yield* saveThread(transaction, thread);
  const { interrupts, stopReason, error } = thread.details;
  const event = JSON.stringify({ type: "status", timestamp: thread.updatedAt, status, interrupts, stopReason, error });
  thread.lastSeq = (yield* appendEvents(transaction, thread, { events: [event], isStatus: true })) ?? thread.lastSeq;
}

/** Gives a thread that is at rest new work: a run that starts on its waiting messages, or more of the latest run. */
export function* queueRun(transaction: Transaction, thread: Thread, kind: "new" | "unfinished"): Steps<void> {
  const { stopReason: _stopReason, error: _error, errorDetail: _errorDetail, ...details } = thread.details;
  const forNewRun = kind === "new" && { interrupts: [], answers: [], isUnfinished: false };
  thread.details = { ...details, ...forNewRun, runAfter: thread.lastSeq };
  thread.attempts = 0;
  yield* changeStatus(transaction, thread, "queued");
}

/** Puts as many of a user's queued threads in the workers' queue as the user may run, so nobody can fill it alone. */
export function* admitRuns(transaction: Transaction, userId: string, maxRunning: number): Steps<void> {
  const threads = yield* transaction.query<Pick<Thread, "key" | "job" | "worker">>(
    `select key, job, worker from run_threads where user_id = $1 and ${HAS_WORK} order by updated_at`,
    [userId],
  );
  const held = threads.filter(({ job, worker }) => job === null && worker === null);
  const admitted = held.slice(0, Math.max(0, maxRunning - (threads.length - held.length)));
  for (const { key } of admitted) {
    const job = crypto.randomUUID();
    yield* transaction.query("update run_threads set job = $2 where key = $1", [key, job]);
    yield* transaction.addJob(job);
  }
  if (admitted.length > 0) yield* transaction.notify(JOBS_TOPIC);
}

function beingDeleted({ threadId }: Where): DeepError {
  return new DeepError("thread_deleted", `Thread "${threadId}" is being deleted. Try again when it is gone.`);
}
