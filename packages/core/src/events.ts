/**
 * The fields of each event, by its type. A package adds its own by declaration merging:
 *
 * ```ts
 * declare module "@deep/core" {
 *   interface AgentEvents { deploy_started: { target: string } }
 * }
 * ```
 */
export interface AgentEvents {
  /** Something went wrong and the run went on. Printed when nobody listens. */
  warning: { source: string; message: string };
}

/** What `emit` takes. Keep the fields to plain JSON: events travel on streams and into logs. */
export type EmittedEvent = { [Type in keyof AgentEvents]: { type: Type } & AgentEvents[Type] }[keyof AgentEvents];

/** What listeners get: the event, and where it came from. */
export type AgentEvent = EmittedEvent & { agent: string; threadId?: string };

export function printIfWarning(event: EmittedEvent): void {
  if (event.type === "warning") console.warn(`[deep] ${event.source}: ${event.message}`);
}
