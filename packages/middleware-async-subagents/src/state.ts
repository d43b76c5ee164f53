import { type GrowingValue, growingValue } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { spending } from "./spending.js";

export const STATUSES = [
  "pending",
  "running",
  "waiting",
  "success",
  "error",
  "cancelled",
  "timeout",
  "interrupted",
] as const;

const asyncTask = z.object({
  taskId: z.string(),
  agentName: z.string(),
  /** The task's own thread. The same as `taskId`. */
  threadId: z.string(),
  runId: z.string(),
  /** As it was when the parent last looked. "waiting" means for a person. */
  status: z.enum(STATUSES),
  createdAt: z.string(),
  description: z.string().optional(),
  updatedAt: z.string().optional(),
  checkedAt: z.string().optional(),
});

const tracking = z.object({
  /** Identifies the last news of the task that the model got. */
  heard: z.string(),
  /** The task's checkpoint up to which its changes to shared state have come back. */
  mergedUpTo: z.string().optional(),
  /** The task's tokens that the parent's runs have counted. */
  counted: spending.optional(),
  /** With `wholeCheckpoints`, old checkpoints may be gone. This is then the shared state that the task's run began with. */
  base: z.record(z.string(), z.unknown()).optional(),
});

export type AsyncTask = z.infer<typeof asyncTask>;
export type Status = AsyncTask["status"];
export type Tracking = z.infer<typeof tracking>;

function byTaskId<Entry>(entry: z.ZodType<Entry, Entry>): GrowingValue<Record<string, Entry>, Record<string, Entry>> {
  const entries = z.record(z.string(), entry);
  return growingValue(
    entries.default(() => ({})),
    { updateSchema: entries, reducer: (value, update) => ({ ...value, ...update }) },
  );
}

export const stateSchema = new StateSchema({ asyncTasks: byTaskId(asyncTask), _asyncTaskTracking: byTaskId(tracking) });

export function isLive(status: Status): boolean {
  return status === "pending" || status === "running" || status === "waiting";
}
