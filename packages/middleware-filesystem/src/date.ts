import type { Runtime } from "@deep/core";
import * as prompt from "./prompt.js";
import { readOwn, type State } from "./state.js";

/** The sentence for the system prompt, and `news` if the date has changed. Without `mayAdd`, that waits for a later turn. */
export function tellDate(
  runtime: Runtime,
  { known, mayAdd }: { known: State["_date"]; mayAdd: boolean },
): { fact: string; news?: string } {
  const today = new Date().toISOString().slice(0, 10);
  const { inPrompt = today, lastTold } = known ?? {};
  const isNews = mayAdd && lastTold !== undefined && lastTold !== today;
  if (isNews || lastTold === undefined) runtime.updateState({ _date: { inPrompt, lastTold: today } });
  return { fact: prompt.dateIs(inPrompt), news: isNews ? prompt.dateIsNow(today) : undefined };
}

/** For a summary, which may drop the news of a later date. */
export function dateNote(runtime: Runtime): string | undefined {
  const dates = readOwn(runtime, "_date");
  return dates && dates.lastTold !== dates.inPrompt ? prompt.dateIsNow(dates.lastTold) : undefined;
}
