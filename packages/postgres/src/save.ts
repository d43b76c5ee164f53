import { DeepError } from "@deep/core";
import { untilAborted } from "@deep/core/kit";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { Database, Query } from "./database.js";
import { type Fence, type Verdict, withFence } from "./fence.js";
import { type Encoded, writeLargeValues } from "./large-values.js";
import type { PostgresLock } from "./lock.js";
import { packRows } from "./statements.js";

/** Runs one of `Statements`. `columns` are its parameters after the rows. */
type Save = (statement: string, rows: Encoded[], columns: unknown[]) => Promise<void>;

interface Target {
  database: Database;
  lock: PostgresLock;
  scope: [thread: string, namespace: string];
}

const REFUSALS: Record<Exclude<Verdict, "passed">, (threadId: string) => string> = {
  lock_lost: (id) => `The lock on thread "${id}" was released or lost, so nothing was saved.`,
  thread_busy: (id) => `Another run has thread "${id}", so nothing was saved. Try again when it has ended.`,
  thread_deleted: (id) =>
    `Thread "${id}" was deleted during this run, so nothing was saved. Do not resume it. A new run with the same id starts an empty thread.`,
};

/** Ties a save to its lease. Call it before any `await`, since the lease may have ended by then and another begun. */
export function beginSave(config: RunnableConfig, { database, lock, scope }: Target): Save {
  const threadId = String(config.configurable?.thread_id);
  const { id, gate } = lock.idsOf(`thread:${threadId}`);
  const found = lock.leases.leaseOf(config);
  const lease = found === "unlocked" ? undefined : found;
  // The signal of a run that takes no lock is its caller's, and LangGraph saves what it has after an abort.
  const signal = found === "unlocked" ? undefined : config.signal;
  const withoutLease: Fence = found === "unlocked" ? [gate, "nothing", null] : [gate, "vacancy", id];
  const fence: Fence = lease ? [gate, "lease", lease.token] : withoutLease;

  function checkSignals(): void {
    signal?.throwIfAborted();
    lease?.signal.throwIfAborted();
  }

  async function send(query: Query, statement: string, values: unknown[]): Promise<void> {
    checkSignals();
    const [row] = await query<{ verdict: Verdict }>(statement, [...fence, ...values]);
    const verdict = row?.verdict ?? "lock_lost";
    if (verdict === "passed") return;
    if (verdict === "lock_lost") lease?.reportLost();
    throw new DeepError(verdict, REFUSALS[verdict](threadId));
  }

  return async (statement, rows, columns) => {
    const values = [...scope, ...packRows(rows.map(({ large: _large, ...row }) => row)), ...columns];
    const large = new Map(rows.flatMap((row) => [...(row.large ?? [])]));
    if (large.size === 0) return untilAborted(send(database.prepared, statement, values), signal);

    const { schema } = database;
    const [thread] = scope;
    const saving = database.transaction(async (query) => {
      await send(query, `${withFence(schema)} table fence`, [thread]);
      await writeLargeValues(query, { schema, thread, large });
      await send(query, statement, values);
    });
    return untilAborted(saving, signal);
  };
}
