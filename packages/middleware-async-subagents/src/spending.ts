import { z } from "zod";

const counts = z.record(z.string(), z.number());

export const spending = z.object({ usage: counts, usageByModel: z.record(z.string(), counts) });

export type Spending = z.infer<typeof spending>;
type Counts = z.infer<typeof counts>;

export const NOTHING: Spending = { usage: {}, usageByModel: {} };

export function add(a: Spending, b: Spending): Spending {
  return combine(a, b, (x, y) => x + y);
}

/** What `total` holds beyond `counted`. */
export function beyond(total: Spending, counted: Spending): Spending {
  return combine(total, counted, (x, y) => Math.max(0, x - y));
}

function combine(a: Spending, b: Spending, operate: (x: number, y: number) => number): Spending {
  const combineCounts = (x: Counts = {}, y: Counts = {}): Counts => byKey(x, y, (m = 0, n = 0) => operate(m, n));
  return { usage: combineCounts(a.usage, b.usage), usageByModel: byKey(a.usageByModel, b.usageByModel, combineCounts) };
}

function byKey<Value>(
  a: Record<string, Value>,
  b: Record<string, Value>,
  operate: (x: Value | undefined, y: Value | undefined) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.keys({ ...a, ...b }).map((key) => [key, operate(a[key], b[key])]));
}
