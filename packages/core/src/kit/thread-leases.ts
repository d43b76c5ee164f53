import type { LangGraphRunnableConfig } from "@langchain/langgraph";

/**
 * For a saver: tells which lease a save belongs to. A save can be called after its run has ended and the next has
 * begun, so the lease that is held by then will not do. A run is known by its `control`, which its subgraphs share.
 */
export class ThreadLeases<Held> {
  /** The leases that this process holds, by key. The saver's lock keeps this up to date. */
  readonly held = new Map<string, Held>();
  readonly #runs = new WeakMap<object, { key: string; lease: Held | "unlocked" }>();

  /** Call this for each `getTuple`, since every run begins with one. */
  noteLoad({ control, configurable, signal }: LangGraphRunnableConfig): void {
    // A run that was aborted before its first load may have given its lease back already.
    if (!control || configurable?.checkpoint_ns || signal?.aborted) return;
    const key = `thread:${configurable?.thread_id}`;
    this.#runs.set(control, { key, lease: this.held.get(key) ?? "unlocked" });
  }

  /** The lease may have ended. `"unlocked"` is for a run that took none, as a plain LangGraph graph takes none. */
  leaseOf({ control, configurable }: LangGraphRunnableConfig): Held | "unlocked" | undefined {
    const key = `thread:${configurable?.thread_id}`;
    const run = control && this.#runs.get(control);
    return run?.key === key ? run.lease : this.held.get(key);
  }
}
