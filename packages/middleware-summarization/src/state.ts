import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

export const summarySchema = z.object({
  version: z.literal(1),
  /** The cut, by id and not by position, so that it holds when the log is rewritten. Either side of it will do. */
  lastDroppedId: z.string().optional(),
  firstKeptId: z.string().optional(),
  /** How many messages were kept. The usage that they report is of requests from before this summary. */
  keptCount: z.number(),
  /** What the summarizer wrote. */
  text: z.string(),
  /** The user's latest request, if it is among what was dropped. */
  request: z.string().optional(),
  /** The plan as it stood. Showing the live one would change the start of every request. */
  plan: z.string().optional(),
  /** What middleware asked to keep in view, as it stood. */
  reminders: z.string().optional(),
  skills: z.array(z.string()),
  /** The newest archive, and whether all that was dropped is in it or in those before it. */
  archive: z.object({ path: z.string(), isComplete: z.boolean() }).optional(),
});

export const backoffSchema = z.object({ failures: z.number(), turnsToSkip: z.number() });

/** The windows that overflows have shown, in tokens, by model. */
export const windowsSchema = z.record(z.string(), z.number());

export type Summary = z.infer<typeof summarySchema>;

/** A step may write twice, which LangChain's `createAgent` allows only for a key with a reducer. */
function latest(): ReducedValue<unknown, unknown> {
  return new ReducedValue(z.unknown().optional(), { reducer: (_, update) => update });
}

export const stateSchema = new StateSchema({
  _summary: latest(),
  _summaryBackoff: latest(),
  _windows: latest(),
  /** Only read: a thread that deepagents summarized has it. */
  _summarizationEvent: z.unknown().optional(),
});
