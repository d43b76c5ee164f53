import { AsyncLocalStorage } from "node:async_hooks";
import type { Origin } from "./fork/origin.js";

export type Values = Record<string, unknown>;

/** What a subagent gets from its parent beside its input. None of it is saved: the parent gives it again after a pause. */
export interface Handover {
  /** The parent's values of the shared fields. */
  shared: Values;
  /** For a fork: what it starts from. */
  origin?: Origin;
  /** For a task that is resumed: the state that it had ended in. */
  earlier?: Values;
  /** Without a checkpointer: gets the subagent's whole state, which no stream shows. */
  keep?: (state: Values) => void;
}

const handovers = new AsyncLocalStorage<Handover>();

/** Runs a subagent whose schemas and hooks get `handover` from `currentHandover`. */
export function withHandover<Result>(handover: Handover, run: () => Result): Result {
  return handovers.run(handover, run);
}

export function currentHandover(): Handover | undefined {
  return handovers.getStore();
}
