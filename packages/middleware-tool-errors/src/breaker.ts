import { growingValue, type Runtime } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { breakerOpen } from "./prompt.js";

export interface BreakerOptions {
  /** Failures in a row that pause a tool. Default 3. */
  maxFailures?: number;
  /** Default 30,000. */
  coolDownMs?: number;
}

const streakSchema = z.object({ failures: z.number(), failedAt: z.number() });
const streaks = z.record(z.string(), streakSchema);
type Streaks = z.infer<typeof streaks>;

export const stateSchema = new StateSchema({
  _toolFailures: growingValue(
    streaks.default(() => ({})),
    {
      // Failures to add, or `null` for a success. Under parallel calls, totals would overwrite each other.
      updateSchema: z.record(z.string(), streakSchema.nullable()),
      reducer(value, outcomes) {
        const next = new Map(Object.entries(value));
        for (const [tool, outcome] of Object.entries(outcomes)) {
          if (outcome === null) next.delete(tool);
          else next.set(tool, { ...outcome, failures: (next.get(tool)?.failures ?? 0) + outcome.failures });
        }
        return Object.fromEntries(next);
      },
    },
  ),
});

/** Pauses a tool that keeps failing. All that it knows is in the thread's state. */
export class Breaker {
  readonly #maxFailures: number;
  readonly #coolDownMs: number;

  constructor({ maxFailures = 3, coolDownMs = 30_000 }: BreakerOptions) {
    this.#maxFailures = maxFailures;
    this.#coolDownMs = coolDownMs;
  }

  /** What to tell the model, while the tool is paused. */
  refusal(tool: string, runtime: Runtime): string | undefined {
    const streak = streakOf(tool, runtime);
    if (!streak || streak.failures < this.#maxFailures) return undefined;
    const waitMs = streak.failedAt + this.#coolDownMs - Date.now();
    return waitMs > 0 ? breakerOpen(tool, streak.failures, waitMs) : undefined;
  }

  succeeded(tool: string, runtime: Runtime): void {
    if (streakOf(tool, runtime)) runtime.updateState({ _toolFailures: { [tool]: null } });
  }

  failed(tool: string, runtime: Runtime): void {
    const wasOpen = this.refusal(tool, runtime) !== undefined;
    runtime.updateState({ _toolFailures: { [tool]: { failures: 1, failedAt: Date.now() } } });
    if (wasOpen || this.refusal(tool, runtime) === undefined) return;
    runtime.emit({ type: "tool_paused", tool, coolDownMs: this.#coolDownMs });
  }
}

function streakOf(tool: string, runtime: Runtime): Streaks[string] | undefined {
  // `stateSchema` declares the key.
  const all = (runtime.readState("_toolFailures") ?? {}) as Streaks;
  return Object.hasOwn(all, tool) ? all[tool] : undefined;
}
