import type { BaseMessage } from "@langchain/core/messages";
import { Overwrite } from "@langchain/langgraph";
import { overwritten } from "../langgraph/serialization.js";
import type { LoopState } from "./built-in.js";
import type { Fields } from "./fields.js";
import { withoutUnchanged } from "./messages.js";
import type { SharedStep } from "./shared-step.js";
import type { Write } from "./updates.js";
import { setStoredForm } from "./compact-writes.js";
import { isGrowingValue } from "./growing-value.js";

/**
 * The state as one task sees it: what it started with, and its own writes so far. They reach LangGraph only when the
 * task succeeds, so a hook that fails or interrupts leaves nothing half done.
 */
export class Draft {
  state: LoopState;
  readonly #fields: Fields;
  readonly #step: SharedStep | undefined;
  readonly #writes = new Map<string, unknown[]>();

  constructor(fields: Fields, state: LoopState, step?: SharedStep) {
    this.state = state;
    this.#fields = fields;
    this.#step = step;
  }

  /** The latest value of a key, with what parallel tasks have written to it. */
  read(key: string): unknown {
    return this.#step?.read(key) ?? this.state[key];
  }

  /** Takes writes that have been parsed. */
  apply(writes: Write[]): void {
    const state = { ...this.state };
    for (const [key, write] of writes) {
      const field = this.#fields.get(key);
      const earlier = this.#writes.get(key) ?? [];
      const overwrite = overwritten(write);
      const value = state[key];
      state[key] = overwrite ? overwrite.value : field?.reduce ? field.reduce(value, write) : write;

      if (!field?.reduce) {
        this.#writes.set(key, [state[key]]);
      } else if (overwrite || overwritten(earlier[0])) {
        // LangGraph drops a step's other writes to a key that is overwritten.
        this.#writes.set(key, [new Overwrite(state[key])]);
      } else if (key === "messages") {
        // Parsing made these messages.
        const added = withoutUnchanged(write as BaseMessage[], value as BaseMessage[]);
        this.#writes.set(key, [[...earlier.flat(), ...added]]);
      } else {
        // A late write is wrapped, and so stays whole: the write that it builds on may never be saved.
        if (isGrowingValue(field.declared)) setStoredForm(write, field.declared.compact?.(value, write) ?? write);
        this.#writes.set(key, [...earlier, this.#step?.record({ writer: this, key, value, write }) ?? write]);
      }
    }
    this.state = state;
  }

  get writes(): Write[] {
    return [...this.#writes].flatMap(([key, writes]) => writes.map((write): Write => [key, write]));
  }

  /** Gives the writes so far, for a caller that saves them itself. The state keeps them. */
  takeWrites(): Write[] {
    const { writes } = this;
    this.#writes.clear();
    return writes;
  }
}
