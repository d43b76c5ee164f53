import type { Runtime } from "@deep/core";
import { type Entries, type Entry, isLater, type Measure } from "./state.js";

export type Scope = "run" | "thread";

/**
 * The live accounts of one invocation, which an agent shares with its subagents. A background task has a ledger of its
 * own, which keeps its entries with those of the invocation that set it off, so that each sees what the others spend.
 */
export class Ledger {
  /** Calls that have begun. They hold a place under the limit, and are saved only once they end. */
  openToolCalls = 0;
  isStopped = false;
  /** The top agent's open calls. A subagent may be abandoned, so what it spends is saved through one of these. */
  readonly topCalls = new Set<Runtime>();
  readonly #id: string;
  readonly #startedAt = performance.now();
  readonly #own: Entry;
  readonly #entries: Map<string, Entry>;
  readonly #warnings = new Set<string>();

  constructor({ invocation, threadId, readState }: Runtime, origin: Ledger | undefined) {
    this.#id = invocation.id;
    const savedRunId = readState("_budgetRunId");
    const runId = origin?.runId ?? (typeof savedRunId === "string" ? savedRunId : this.#id);
    const task = invocation.origin && { taskId: threadId };
    this.#own = { runId, ...task, tokens: 0, cost: 0, toolCalls: 0, durationMs: 0, unpricedReplies: 0 };
    this.#entries = origin ? origin.#entries : new Map();
    this.#entries.set(this.#id, this.#own);
  }

  /** Until this is called, the invocation is taken to resume the latest run. */
  startRun(): void {
    if (this.#own.taskId === undefined) this.#own.runId = this.#id;
  }

  get runId(): string {
    return this.#own.runId;
  }

  add(measure: Measure, amount: number): void {
    this.#own[measure] += amount;
  }

  total(measure: Measure, scope: Scope): number {
    this.#tick();
    let total = measure === "toolCalls" ? this.openToolCalls : 0;
    for (const entry of this.#entries.values()) {
      // A background task's time passes beside its parent's, and is not added to it.
      if (measure === "durationMs" && entry.taskId !== this.#own.taskId) continue;
      if (scope === "thread" || entry.runId === this.runId) total += entry[measure];
    }
    return total;
  }

  /** Takes in what an agent's state knows of earlier invocations. */
  load(runtime: Runtime): void {
    for (const [id, entry] of Object.entries(savedIn(runtime))) {
      if (id !== this.#id && isLater(entry, this.#entries.get(id))) this.#entries.set(id, entry);
    }
  }

  /** The update that brings an agent's state up to date on this run. */
  unsaved(runtime: Runtime): { _budgetSpent: Entries } {
    this.#tick();
    const saved = savedIn(runtime);
    // A background task may be resumed with no parent at hand, so it keeps the thread's earlier runs too.
    const isKept = ({ runId }: Entry): boolean => runId === this.runId || this.#own.taskId !== undefined;
    const news = [...this.#entries].filter(([id, entry]) => isKept(entry) && isLater(entry, saved[id]));
    return { _budgetSpent: Object.fromEntries(news.map(([id, entry]) => [id, { ...entry }])) };
  }

  warnOnce(message: string, runtime: Runtime): void {
    if (!this.#warnings.has(message)) runtime.emit({ type: "warning", source: "budget", message });
    this.#warnings.add(message);
  }

  #tick(): void {
    this.#own.durationMs = Math.round(performance.now() - this.#startedAt);
  }
}

function savedIn(runtime: Runtime): Entries {
  // `stateSchema` declares the key.
  return (runtime.readState("_budgetSpent") ?? {}) as Entries;
}
