import type { Fields } from "./fields.js";
import { lateness, type LateWrite, unwrapLate } from "../langgraph/growing-channel.js";
import { isGrowingValue } from "./growing-value.js";
import type { Write } from "./updates.js";

/**
 * What the parallel tool calls of one step have written to growing values, so that each sees the others' writes at once.
 *
 * LangGraph applies a step's writes in the order of its tasks, not of time. A write to an entry that another task has
 * written is therefore marked as late, and the channel applies it afterwards.
 */
export class SharedStep {
  readonly #fields: Fields;
  readonly #values = new Map<string, unknown>();
  readonly #writers = new Map<string, object | "several">();
  #lateWrites = 0;

  constructor(fields: Fields) {
    this.#fields = fields;
  }

  read(key: string): unknown {
    return this.#values.get(key);
  }

  /** Notes a write on top of `value`, and gives it back in the form in which to store it. */
  record({ writer, key, value, write }: { writer: object; key: string; value: unknown; write: unknown }): unknown {
    const field = this.#fields.get(key);
    if (!isGrowingValue(field?.declared)) return write;
    this.#values.set(key, field.declared.reducer(this.#values.get(key) ?? value, write));

    const isRecord = typeof write === "object" && write !== null && !Array.isArray(write);
    const entries = isRecord ? Object.keys(write).map((entry) => `${key}\0${entry}`) : [];
    const isLate = entries.some((entry) => (this.#writers.get(entry) ?? writer) !== writer);
    for (const entry of entries) this.#writers.set(entry, isLate ? "several" : writer);
    return isLate ? ({ __late: ++this.#lateWrites, update: write } satisfies LateWrite) : write;
  }

  /** Takes in the writes of the tasks that finished before the step was interrupted. */
  restore(state: Record<string, unknown>, writes: Write[]): void {
    for (const [key, write] of writes.toSorted(([, a], [, b]) => lateness(a) - lateness(b))) {
      this.record({ writer: this, key, value: state[key], write: unwrapLate(write) });
      this.#lateWrites = Math.max(this.#lateWrites, lateness(write));
    }
  }
}
