/** Hands the database's notices to those in this process who wait for one. A notice only says "look again". */
export class Notices {
  readonly #listeners = new Map<string, Set<() => void>>();

  /** With no topic, everyone looks again. */
  readonly deliver = (topic: string | undefined): void => {
    const groups = topic === undefined ? this.#listeners.values() : [this.#listeners.get(topic) ?? []];
    for (const listeners of groups) for (const listener of listeners) listener();
  };

  /**
   * Gives a turn at once, and another after each notice, until the signal aborts. Notices that come during a turn make
   * one more turn between them. A notice can be lost, so a turn also comes after `pollMs`.
   */
  async *turns(topic: string, { pollMs, signal }: { pollMs: number; signal: AbortSignal }): AsyncGenerator<void> {
    let isDue = true;
    let wake: (() => void) | undefined;
    const listener = (): void => {
      isDue = true;
      wake?.();
    };
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    const polling = setInterval(listener, pollMs);
    // The caller may be in the middle of a turn and never come back for another, so this cannot wait for `finally`.
    const leave = (): void => {
      clearInterval(polling);
      signal.removeEventListener("abort", leave);
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(topic);
      listener();
    };
    signal.addEventListener("abort", leave);
    try {
      while (!signal.aborted) {
        isDue = false;
        yield;
        if (!isDue) await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      leave();
    }
  }
}
