import type { Runtime } from "@deep/core";
import { z } from "zod";
import * as prompt from "./prompt.js";

const dates = z.object({ inPrompt: z.string(), lastTold: z.string() });

/** The system prompt keeps a thread's first date, since a change to it would cost the provider's whole cache. */
export const dateField = dates.optional();

/** The sentence for the system prompt, and `news` if the date has changed. Without `mayAdd`, that waits for a later turn. */
export function tellDate(
  runtime: Runtime,
  { known, mayAdd }: { known: unknown; mayAdd: boolean },
): { fact: string; news?: string } {
  const today = new Date().toISOString().slice(0, 10);
  const { inPrompt = today, lastTold } = dates.safeParse(known).data ?? {};
  const isNews = mayAdd && lastTold !== undefined && lastTold !== today;
  if (isNews || lastTold === undefined) runtime.updateState({ _date: { inPrompt, lastTold: today } });
  return { fact: prompt.dateIs(inPrompt), news: isNews ? prompt.dateIsNow(today) : undefined };
}

/** For a summary, which may drop the news of a later date. */
export function dateNote(runtime: Runtime): string | undefined {
  const { data } = dates.safeParse(runtime.readState("_date"));
  return data && data.lastTold !== data.inPrompt ? prompt.dateIsNow(data.lastTold) : undefined;
}
