import { withTimeLimit } from "../kit/time.js";

/** How long a stopped run keeps its thread for hooks and tools that are slow to heed their signal. */
const GRACE_MS = 2000;

/** Knows all that one call of `invoke` or `stream` has under way, in its subagents too, and can stop it. */
export class Supervisor {
  readonly #failure = new AbortController();
  readonly #working = new Set<Promise<unknown>>();

  /** Aborts with the first failure that the run cannot survive, such as a failed save or a lost lock. */
  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  fail(error: unknown): void {
    this.#failure.abort(error);
  }

  watch<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.#working.delete(work);
    this.#working.add(work);
    work.then(forget, forget);
    return work;
  }

  /** Resolves when the work has ended, or its time of grace. */
  async settle(): Promise<void> {
    if (this.#working.size === 0) return;
    await withTimeLimit({ timeoutMs: GRACE_MS }, () => Promise.allSettled(this.#working)).catch(() => {});
  }
}
