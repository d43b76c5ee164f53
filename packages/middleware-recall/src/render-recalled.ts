import { clip, estimateTokens } from "@deep/core/kit";
import { CUT_MARK, recallBlock } from "./prompt.js";
import type { RecallEntry } from "./recall-index.js";
import { dataLine } from "./data-line.js";

/** A shorter piece of a summary says nothing. */
const MIN_SUMMARY_LENGTH = 20;

/** The prompt's block for as many entries as fit, the last perhaps cut; or "" if none does. */
export function renderRecalled(entries: readonly RecallEntry[], maxTokens: number): string {
  const lines: string[] = [];
  const fits = (line: string): boolean => estimateTokens(recallBlock([...lines, line])) <= maxTokens;
  for (const { title, summary, updatedAt } of entries) {
    const lineOf = (length: number): string =>
      dataLine({ title, date: updatedAt.slice(0, 10), summary: clip(summary, length, CUT_MARK) });
    let length = summary.length;
    while (!fits(lineOf(length)) && length > MIN_SUMMARY_LENGTH) length = Math.floor(length * 0.9);
    if (fits(lineOf(length))) lines.push(lineOf(length));
    if (length < summary.length) break;
  }
  return lines.length > 0 ? recallBlock(lines) : "";
}
