import { fieldsOf } from "@deep/core/kit";
import type { ProtocolEvent } from "@langchain/langgraph";
import { applyChange, type Change, changeBetween } from "./changes.js";

/**
 * A `values` event holds an agent's whole state, so it is stored as its change from the one before. An attempt's first
 * is the change from a checkpoint, and a subagent's first from the top agent's latest, whose files it has a copy of.
 */
export interface StoredValues {
  type: "values";
  namespace: string[];
  timestamp: number;
  /** On an attempt's first: the checkpoint's id, or `null` for an empty thread. */
  base?: string | null;
  change?: Change;
}

/** The latest state of each agent in one attempt. Its writer and its readers show it the same events, so they agree. */
export class Snapshots {
  readonly #latest = new Map<string, unknown>();

  /** `base` is the state at the checkpoint from which the attempt began. */
  constructor(base: unknown) {
    const shown = Object.entries(fieldsOf(base)).filter(([key]) => !key.startsWith("_"));
    this.#latest.set("", Object.fromEntries(shown));
  }

  pack({ params: { namespace, timestamp, data } }: ProtocolEvent): StoredValues {
    const change = changeBetween(this.#before(namespace), data);
    this.#latest.set(namespace.join("|"), data);
    return { type: "values", namespace, timestamp, change };
  }

  unpack({ namespace, timestamp, change }: StoredValues, seq: number): ProtocolEvent {
    const data = applyChange(this.#before(namespace), change);
    this.#latest.set(namespace.join("|"), data);
    return { type: "event", seq, method: "values", params: { namespace, timestamp, data } };
  }

  /** Lets go of a subagent's state when it has ended. */
  notice({ method, params: { namespace, data } }: ProtocolEvent): void {
    if (method === "lifecycle" && fieldsOf(data).event === "completed") this.#latest.delete(namespace.join("|"));
  }

  #before(namespace: string[]): unknown {
    return this.#latest.get(namespace.join("|")) ?? this.#latest.get("");
  }
}
