import { growingValue } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

const entrySchema = z.object({
  runId: z.string(),
  /** Set if a background task spent it. */
  taskId: z.string().optional(),
  tokens: z.number(),
  cost: z.number(),
  toolCalls: z.number(),
  durationMs: z.number(),
  unpricedReplies: z.number(),
});
const entriesSchema = z.record(z.string(), entrySchema);

/** What one invocation has spent, in all of its agents. A run is one invocation, and one more for each resume. */
export type Entry = z.infer<typeof entrySchema>;
export type Entries = z.infer<typeof entriesSchema>;
export type Measure = Exclude<keyof Entry, "runId" | "taskId">;

const MEASURES = ["tokens", "cost", "toolCalls", "durationMs", "unpricedReplies"] as const;

/** An entry only grows, so of two copies the larger is the later. */
export function isLater(entry: Entry, than: Entry | undefined): boolean {
  return !than || MEASURES.some((measure) => entry[measure] > than[measure]);
}

export const stateSchema = new StateSchema({
  _budgetRunId: z.string().optional(),
  /** By the invocation's id. Copies may arrive twice and in any order, from parallel calls and background tasks. */
  _budgetSpent: growingValue(
    entriesSchema.default(() => ({})),
    {
      updateSchema: entriesSchema,
      reducer: (entries, update) => ({
        ...entries,
        ...Object.fromEntries(Object.entries(update).filter(([id, entry]) => isLater(entry, entries[id]))),
      }),
      merge: ({ after, current }) => {
        const news = Object.entries(after).filter(([id, entry]) => isLater(entry, current[id]));
        return { update: news.length > 0 ? Object.fromEntries(news) : undefined };
      },
    },
  ),
});
