import type { CommandResult, Runtime } from "@deep/core";
import { sliceWhole } from "@deep/core/kit";

const MAX_KEPT_LENGTH = 256 * 1024;

type Output = Pick<CommandResult, "output" | "truncated">;

/**
 * The end of what a job has printed. Its handle gives each piece once, but the main agent and each subagent read from
 * their own place, and a call that is stopped must leave what it took for the next.
 */
export class JobOutput {
  #kept = "";
  /** The place after the last character. */
  #end = 0;
  readonly #places = new Map<string, number>();

  add({ output, truncated }: Output): void {
    const all = truncated ? output : this.#kept + output;
    this.#kept = sliceWhole(all, Math.max(0, all.length - MAX_KEPT_LENGTH));
    // What the backend dropped takes up one place, so that every reader finds a gap.
    this.#end += output.length + (truncated ? 1 : 0);
  }

  unreadLength(runtime: Runtime): number {
    return this.#end - (this.#places.get(readerOf(runtime)) ?? 0);
  }

  /** What this agent has not read yet. It then counts as read. */
  take(runtime: Runtime): Output {
    const start = this.#kept.length - this.unreadLength(runtime);
    this.#places.set(readerOf(runtime), this.#end);
    return { output: this.#kept.slice(Math.max(0, start)), truncated: start < 0 };
  }
}

/** The main agent remembers its earlier runs, and a subagent has only one. */
function readerOf({ agent, runId }: Runtime): string {
  return agent.depth === 0 ? "main" : runId;
}
