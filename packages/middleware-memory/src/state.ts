import { growingValue } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

const memory = z.object({
  /** A path, or the name that a loader gave. */
  source: z.string(),
  content: z.string(),
  /** Whether the source goes on after `content`. */
  isCut: z.boolean(),
});

const snapshot = z.object({
  version: z.literal(1),
  userId: z.string().optional(),
  /** Whether every source answered. */
  isComplete: z.boolean(),
  memories: z.array(memory),
});

const contents = z.record(z.string(), z.string());

export type Memory = z.infer<typeof memory>;
export type Snapshot = z.infer<typeof snapshot>;

const latest = <Value>(_old: Value, update: Value): Value => update;

/**
 * Input can set a public key, so the prompt is made from `_memory`, and `memoryContents` is a copy for programs.
 * Both are growing values, because some savers would store a plain key again at every step.
 */
export const stateSchema = new StateSchema({
  memoryContents: growingValue(contents.default({}), { updateSchema: contents, reducer: latest }),
  _memory: growingValue(snapshot.default({ version: 1, isComplete: false, memories: [] }), {
    updateSchema: snapshot,
    reducer: latest,
  }),
});
