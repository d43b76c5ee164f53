import type { RunEvent } from "@deep/runs";
import { isRootLifecycle, keyOf, type WireEvent } from "./wire-event.js";

/**
 * Thins a replay down to what is still true. Each state has the whole log, so only an agent's newest is sent. The
 * question of a run that has since been answered is not asked again.
 */
export class Backlog {
  readonly #lastSeq: number;
  readonly #states = new Map<string, WireEvent>();
  #ending: WireEvent[] = [];

  /** `lastSeq` is the number of the event with which the replay ends. */
  constructor(lastSeq: number) {
    this.#lastSeq = lastSeq;
  }

  /** Takes what a stored event was turned into, and gives what is to be sent now. */
  take(stored: RunEvent, events: WireEvent[]): WireEvent[] {
    if (stored.type === "status") this.#ending = [];
    if (stored.seq < this.#lastSeq) return events.filter((event) => !this.#hold(event));

    const held = [...this.#states.values(), ...this.#ending];
    this.#states.clear();
    this.#ending = [];
    return [...held, ...events];
  }

  #hold(event: WireEvent): boolean {
    const { method, params, event_id } = event;
    if (method === "values" && !event_id.endsWith(".withdrawal")) {
      this.#states.set(keyOf(params.namespace), event);
      return true;
    }
    const isEnding = method === "input.requested" || (isRootLifecycle(event) && params.data.event !== "running");
    if (isEnding) this.#ending.push(event);
    return isEnding;
  }
}
