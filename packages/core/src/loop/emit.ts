import { errorMessage } from "../errors.js";
import { type AgentEvent, printIfWarning } from "../events.js";
import type { Run } from "./run.js";

/** Hands an event to the `onEvent` of this agent and of each above it. A warning that nobody hears is printed. */
export function deliver(event: AgentEvent, run: Run): void {
  const listeners = new Set<(event: AgentEvent) => void>();
  let isStreamed = false;
  for (let level: Run | undefined = run; level; level = level.parent?.run) {
    if (level.plan.onEvent) listeners.add(level.plan.onEvent);
    isStreamed ||= level.streamsEvents;
  }
  for (const listener of listeners) notify("onEvent", () => listener(event));
  if (listeners.size === 0 && !isStreamed) printIfWarning(event);
}

/** Calls a listener, which may be asynchronous. Its failure is printed, since emitting it might fail in turn. */
export function notify(source: string, listener: () => unknown): void {
  const print = (error: unknown): void => printIfWarning({ type: "warning", source, message: errorMessage(error) });
  try {
    const result = listener();
    if (result instanceof Promise) result.catch(print);
  } catch (error) {
    print(error);
  }
}
