import { ReducedValue } from "@langchain/langgraph";
import type { z } from "zod";

/** Turns what a subagent did to a shared value into an update of its parent's. */
export type MergeChanges<Value = unknown, Update = unknown> = (versions: {
  /** What the subagent started with. */
  before: Value;
  /** What it ended with. */
  after: Value;
  /** What the parent has now, with the changes of parallel calls. */
  current: Value;
}) => {
  update?: Update;
  /** For the parent's model: where changes clashed, and what was done about it. */
  notes?: string[];
};

export interface GrowingValueOptions<Value, Update> {
  /** Checks each update before it is stored. LangChain's `createAgent` also passes the whole value as one. */
  updateSchema: z.ZodType<Update, Update>;
  /** Must be pure, and must not change `value`: updates are replayed whenever a thread is loaded. */
  reducer: (value: Value, update: Update) => Value;
  /** Shares the value with subagents. They start with a copy, and this brings their changes back. */
  merge?: MergeChanges<Value, Update>;
  /** Gives what is stored in place of an update: a shorter one, for which `reducer` gives the same result on `value`. */
  compact?: (value: Value, update: Update) => Update;
}

export type GrowingValue<Value = unknown, Update = unknown> = ReducedValue<Value, Update> & {
  readonly merge?: MergeChanges<Value, Update>;
  compact?(this: void, value: Value, update: Update): Update;
};

const GROWING = Symbol.for("deep.state.growing");

/**
 * A field of a `StateSchema` that grows with the thread. Our loop stores its updates, not a copy at every step;
 * LangChain's `createAgent` sees an ordinary `ReducedValue`. `schema` needs a default: an array or an object.
 */
export function growingValue<Value extends object, Update>(
  schema: z.ZodType<Value, Value | undefined>,
  { updateSchema, reducer, merge, compact }: GrowingValueOptions<Value, Update>,
): GrowingValue<Value, Update> {
  // Optional, because LangChain's `createAgent` would demand the field in every input.
  const inputSchema = updateSchema.optional();
  const field = new ReducedValue<Value, Update | undefined>(schema, {
    inputSchema,
    reducer: (value, update) => (update === undefined ? value : reducer(value, update)),
  });
  // Callers never pass `undefined` themselves.
  return Object.assign(field, { [GROWING]: true, merge, compact }) as GrowingValue<Value, Update>;
}

export function isGrowingValue(field: unknown): field is GrowingValue {
  return typeof field === "object" && field !== null && GROWING in field;
}
