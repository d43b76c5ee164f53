/** What runs have started in this process and left going, such as background tasks. A worker that closes waits for it. */
export class SideWork {
  /** The function that makes each stop after its step in flight, by the promise of its end. */
  readonly #drains = new Map<Promise<void>, () => void>();
  #isDraining = false;

  /** Returns the function to call when the work has ended. */
  readonly join = (drain: () => void): (() => void) => {
    let end: () => void;
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.#drains.set(ended, drain);
    if (this.#isDraining) drain();
    return () => {
      this.#drains.delete(ended);
      end();
    };
  };

  drain(): void {
    this.#isDraining = true;
    for (const drain of this.#drains.values()) drain();
  }

  async ended(): Promise<void> {
    await Promise.all(this.#drains.keys());
  }
}
