import type { Ledger, Scope } from "./ledger.js";
import type { Measure } from "./state.js";

export interface Limits {
  /** Input and output, cached or not. */
  maxTokens?: number;
  /** Needs `prices`. */
  maxCost?: number;
  maxToolCalls?: number;
  /** Wall time, without the time that the run waits on an interrupt. */
  maxDurationMs?: number;
}

export interface Breach {
  /** "prices" is a reply that could not be priced, under `maxCost`. */
  limit: keyof Limits | "prices" | "repeats";
  scope: Scope | "user";
  spent: number;
  max: number;
}

const MEASURES = {
  maxTokens: "tokens",
  maxCost: "cost",
  maxToolCalls: "toolCalls",
  maxDurationMs: "durationMs",
} satisfies Record<keyof Limits, Measure>;

const MODEL_LIMITS = ["maxTokens", "maxCost", "maxDurationMs"] as const;
/** A model that has used its last tool call may still answer. */
const TOOL_LIMITS = [...MODEL_LIMITS, "maxToolCalls"] as const;

/** The limit that forbids the next call, if there is one. */
export function findBreach(next: "model" | "tool", ledger: Ledger, limits: Record<Scope, Limits>): Breach | undefined {
  for (const scope of ["run", "thread"] as const) {
    for (const limit of next === "model" ? MODEL_LIMITS : TOOL_LIMITS) {
      const max = limits[scope][limit];
      if (max === undefined) continue;
      const spent = ledger.total(MEASURES[limit], scope);
      if (spent >= max) return { limit, scope, spent, max };
    }
  }
  const unpriced = ledger.total("unpricedReplies", "run");
  return unpriced > 0 ? { limit: "prices", scope: "run", spent: unpriced, max: 0 } : undefined;
}
