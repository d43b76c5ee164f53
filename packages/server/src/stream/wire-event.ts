import type { Fields } from "../public-values.js";

/** An event of the protocol. The SDK drops one whose `event_id` it has seen, so an event has the same on every stream. */
export interface WireEvent {
  type: "event";
  event_id: string;
  seq: number;
  method: string;
  params: { namespace: string[]; timestamp: number; node?: string; data: Fields };
}

/** What a stored event is turned into comes at its place and time. */
export interface Moment {
  seq: number;
  timestamp: number;
}

/** `name` tells apart the events that one stored event is turned into. */
export function wireEvent(
  { seq, timestamp }: Moment,
  name: string,
  { method, namespace = [], node, data }: { method: string; namespace?: string[]; node?: string; data: Fields },
): WireEvent {
  return { type: "event", event_id: `${seq}.${name}`, seq, method, params: { namespace, timestamp, node, data } };
}

export function isRootLifecycle({ method, params }: WireEvent): boolean {
  return method === "lifecycle" && params.namespace.length === 0;
}

export function keyOf(namespace: readonly string[]): string {
  return namespace.join("|");
}
