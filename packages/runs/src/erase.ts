import { backendFor, DeepError, internalDirectory, withThread } from "@deep/core";
import { copyMiddleware, encodeLabel, type Steps, type Transaction } from "@deep/core/kit";
import type { BaseStore } from "@langchain/langgraph";
import type { Host } from "./host.js";
import { keyOf } from "./input.js";
import { withdraw } from "./requests.js";
import {
  admitRuns,
  insertThread,
  lockThread,
  saveThread,
  SELECT_THREADS,
  type Thread,
  threadOf,
  type ThreadRow,
} from "./threads.js";
import type { Where } from "./types.js";

// A deletion first marks its rows, which hides them and refuses new work, and removes them last. So one that is cut
// short is found and finished.

/** A background task cannot be aborted from here. It ends at its next save, after the call that it has in flight. */
const LOCK_TIMEOUT_MS = 60_000;
const PAGE_SIZE = 100;

/**
 * Where files, their directories and remembered approvals are stored. The user's label comes next. An `onErase` of their
 * owners would miss some: a backend may be made by a function or be used outside the agent, and a gate may be gone by now.
 */
const USER_NAMESPACES = [["deep-files"], ["deep-directories", "deep-files"], ["deep-approval"]];

export function deleteThread(host: Host, where: Where): Promise<void> {
  return holding(host, erasingKey(where.userId), () => eraseThread(host, where));
}

export function deleteUser(host: Host, userId: string): Promise<void> {
  return holding(host, erasingKey(userId), () => eraseUser(host, userId));
}

/** Goes on with the deletions that failed, or whose process died. */
export async function finishDeletions(host: Host): Promise<void> {
  const { database, storage, onError } = host;
  const deletions = `select user_id, null as thread_id from run_users where is_deleting = 1
    union all select user_id, thread_id from run_threads where status = 'deleting'`;
  const users = await database.query<{ user_id: string }>(`select distinct user_id from (${deletions}) deletions`);
  for (const { user_id: userId } of users) {
    const lease = await storage.lock.acquire(erasingKey(userId), { timeoutMs: 0 });
    if (!lease) continue;
    try {
      // Read again under the lock. The deletion may have ended since, and the user may be back.
      const ofUser = `select thread_id from (${deletions}) deletions where user_id = $1`;
      const rows = await database.query<{ thread_id: string | null }>(ofUser, [userId]);
      const threadIds = rows.flatMap(({ thread_id }) => thread_id ?? []);
      if (threadIds.length < rows.length) await eraseUser(host, userId);
      else for (const threadId of threadIds) await eraseThread(host, { userId, threadId });
    } catch (error) {
      onError(error, undefined);
    } finally {
      await lease.release();
    }
  }
}

async function eraseUser(host: Host, userId: string): Promise<void> {
  const { database, agent, onDeleteUser } = host;
  // All of the runs stop now, and not one by one as their threads' turns come.
  const rows = await database.transaction(function* (transaction) {
    const mark = "insert into run_users values ($1, 1) on conflict (user_id) do update set is_deleting = 1";
    yield* transaction.query(mark, [userId]);
    const found = yield* transaction.query<ThreadRow>(`${SELECT_THREADS} where user_id = $1`, [userId]);
    for (const thread of found.map(threadOf)) yield* markDeleting(transaction, thread);
    return found;
  });
  for (const { job } of rows) if (job !== null) await database.removeJob(job);

  // The checkpointer also has the threads that were saved before there were runs, and never opened since.
  const prefix = keyOf({ userId, threadId: "" });
  const keys = new Set([...rows.map(({ key }) => key), ...(await database.threadIds(prefix))]);
  for (const key of keys) await eraseThread(host, { userId, threadId: key.slice(prefix.length) });

  const label = encodeLabel(userId);
  for (const store of new Set([host.storage.store, agent.options.store])) {
    for (const namespace of USER_NAMESPACES) if (store) await eraseNamespace(store, [...namespace, label]);
  }
  await tellMiddleware(host, { userId });
  await onDeleteUser?.(userId);
  await database.transaction(function* (transaction) {
    yield* transaction.query("delete from run_usage where user_id = $1", [userId]);
    yield* transaction.query("delete from run_users where user_id = $1", [userId]);
  });
}

async function eraseThread(host: Host, where: Where): Promise<void> {
  const { database, inbox, limits } = host;
  const thread = await database.transaction(function* (transaction) {
    const found = (yield* lockThread(transaction, where)) ?? (yield* insertThread(transaction, where));
    yield* markDeleting(transaction, found);
    yield* admitRuns(transaction, where.userId, limits.maxRunningPerUser);
    yield* transaction.notify(found.key);
    return found;
  });
  if (!(await withdraw(host, thread))) throw stillAtWork(`The run of thread "${where.threadId}"`);

  await eraseSaved(host, where, thread.key);
  const tasks = await database.query<{ key: string }>("select task_key as key from run_tasks where thread = $1", [
    thread.id,
  ]);
  for (const { key } of tasks) await eraseSaved(host, where, key);
  await inbox?.clear(thread.key);
  await tellMiddleware(host, { userId: where.userId, threadId: thread.key });

  await database.transaction(function* (transaction) {
    for (const table of ["run_events", "run_messages", "run_tasks"]) {
      yield* transaction.query(`delete from ${table} where thread = $1`, [thread.id]);
    }
    yield* transaction.query("delete from run_threads where id = $1", [thread.id]);
    yield* transaction.notify(thread.key);
  });
}

function* markDeleting(transaction: Transaction, thread: Thread): Steps<void> {
  const details = { ...thread.details, interrupts: [] };
  yield* saveThread(transaction, { ...thread, status: "deleting", job: null, details });
  if (thread.job !== null) yield* transaction.notify(thread.job);
}

/** Erases a thread of the checkpointer, and returns only when nothing works on it any more. */
async function eraseSaved(host: Host, where: Where, key: string): Promise<void> {
  const { checkpointer } = host.storage;
  // The first deletion ends whatever holds the thread. The second takes what was saved by anyone who waited for it.
  await checkpointer.deleteThread(key);
  await holding(host, `thread:${key}`, () => checkpointer.deleteThread(key));
  // The user's context may be gone for good, so a failure here must not keep the rest from being erased.
  await eraseInternalFiles(host, where, key).catch((error: unknown) => host.onError(error, where));
}

/** Long results and summarized messages are in the agent's backends. A sandbox is not started just to look for them. */
async function eraseInternalFiles({ agent, configOf }: Host, where: Where, key: string): Promise<void> {
  const { backend: ofAgent, middleware = [] } = agent.options;
  const backends = new Set([ofAgent, ...middleware.map(({ ownBackend }) => ownBackend)].filter(Boolean));
  if (backends.size === 0) return;
  const { configurable, context } = await configOf(where);
  await withThread(
    agent,
    { context, configurable: { ...configurable, thread_id: key } },
    async (runtime) => {
      const directory = internalDirectory(runtime);
      for (const backend of [...backends].map((option) => backendFor(runtime, option))) {
        if (!backend.remove || backend.execute) continue;
        if (await backend.stat(directory)) await backend.remove(directory, { recursive: true });
      }
    },
    { dryRun: true },
  );
}

async function eraseNamespace(store: BaseStore, prefix: string[]): Promise<void> {
  // Some stores take user 1's namespace for a prefix of user 12's, so what is not ours is stepped over.
  for (let offset = 0; ;) {
    const page = await store.search(prefix, { limit: PAGE_SIZE, offset });
    if (page.length === 0) return;
    const own = page.filter(({ namespace }) => prefix.every((label, index) => namespace[index] === label));
    await store.batch(own.map(({ namespace, key }) => ({ namespace, key, value: null })));
    offset += page.length - own.length;
  }
}

async function tellMiddleware({ agent }: Host, owner: { userId: string; threadId?: string }): Promise<void> {
  const { middleware = [], store } = agent.options;
  for (const each of middleware) await copyMiddleware(each).onErase?.({ ...owner, store });
}

function erasingKey(userId: string): string {
  return `runs-erasing:${userId}`;
}

async function holding({ storage }: Host, key: string, work: () => Promise<void>): Promise<void> {
  const lease = await storage.lock.acquire(key, { timeoutMs: LOCK_TIMEOUT_MS });
  if (!lease) throw stillAtWork(`The holder of "${key}"`);
  try {
    await work();
  } finally {
    await lease.release();
  }
}

function stillAtWork(who: string): DeepError {
  return new DeepError("thread_busy", `${who} is still at work, so the deletion is not complete. Call it again.`);
}
