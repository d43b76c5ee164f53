import { growingValue, type Runtime } from "@deep/core";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

/** The time is saved no more often than this, since a write in every turn would add to every thread's size. */
const CLOCK_STEP_MS = 15_000;

const ids = z.array(z.string());

export const stateSchema = new StateSchema({
  /** The ids of the results that requests leave out. */
  _clearedResults: growingValue<string[], string[]>(
    ids.default(() => []),
    { updateSchema: ids, reducer: (cleared, update) => [...new Set([...cleared, ...update])] },
  ),
  /** When the model was last called, as `Date.now` gives it. It has a reducer because a step may write it twice. */
  _lastRequestAt: new ReducedValue(z.number().optional(), { reducer: (_, update) => update }),
});

export function clearedIds(runtime: Runtime): Set<unknown> {
  // `stateSchema` declares the key.
  return new Set(runtime.readState("_clearedResults") as string[] | undefined);
}

/** Notes that a request is about to be sent. Returns how long it has surely been since the one before. */
export function noteRequest(runtime: Runtime): number {
  const last = runtime.readState("_lastRequestAt");
  const now = Date.now();
  if (typeof last === "number" && now - last < CLOCK_STEP_MS) return 0;
  runtime.updateState({ _lastRequestAt: now });
  return typeof last === "number" ? now - last - CLOCK_STEP_MS : 0;
}
