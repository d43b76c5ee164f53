import type { Entry } from "@deep/core";
import { sliceWhole } from "@deep/core/kit";
import * as prompt from "../prompt.js";
import { openFile, scanLines } from "../text/text-file.js";
import type { Workspace } from "../workspace.js";
import { type Notes, skipUnreadable } from "./list-sorted.js";
import type { Matcher } from "./matcher.js";

const MAX_LINE_LENGTH = 16_000_000;
export const MAX_OUTPUT_LENGTH = 2_000_000;
const WINDOW_LENGTH = 400;

export interface FileSearch {
  find: Matcher;
  mode: "content" | "files_with_matches" | "count";
  context: number;
  /** A time, as `Date.now` gives it. */
  deadline: number;
  notes: Notes;
}

/**
 * What to print for a file: in "content" mode, each of up to `maxHits` matching lines with its context; in the others,
 * one line. `undefined` for a file that has no match, is binary, or may not be read.
 */
export async function searchFile(
  workspace: Workspace,
  entry: Entry,
  { find, mode, context, deadline, notes }: FileSearch,
  maxHits: number,
): Promise<{ path: string; hits: string[] } | undefined> {
  const { path } = entry;
  const hits: string[][] = [];
  const before: string[] = [];
  let [count, lastMatch] = [0, -Infinity];
  let length = 0;
  let text = "";
  let isCut = false;

  function show(...rows: string[]): void {
    hits.at(-1)?.push(...rows);
    for (const each of rows) length += each.length;
  }

  function visitLine(whole: string, line: number): boolean {
    const column = find(whole);
    if (column >= 0) count++;
    if (mode !== "content") return mode === "count" || count === 0;
    if (column >= 0) {
      hits.push([]);
      show(...before.splice(0), row(line, ":", whole, column));
      lastMatch = line;
    } else if (line - lastMatch <= context) {
      show(row(line, "-", whole, 0));
    } else if (context > 0 && before.push(row(line, "-", whole, 0)) > context) {
      before.shift();
    }
    return hits.length < maxHits && length <= MAX_OUTPUT_LENGTH;
  }

  try {
    const file = await openFile(workspace, path);
    if (!file.format) return undefined;
    await scanLines(file, file.format, (piece, line, endsLine) => {
      if (text.length < MAX_LINE_LENGTH) text += piece;
      else isCut = true;
      if (!endsLine) return true;
      const whole = text;
      text = "";
      return visitLine(whole, line) && Date.now() <= deadline;
    });
  } catch (error) {
    return skipUnreadable(error, notes);
  }
  if (isCut) notes.add(prompt.longLinesCut(MAX_LINE_LENGTH));
  if (count === 0 || !(await workspace.admit(entry))) return undefined;
  if (mode === "content") return { path, hits: hits.map((rows) => rows.join("\n")) };
  return { path, hits: [mode === "count" ? `${path}: ${count}` : path] };
}

/** A long line is shown as a window round `column`, with the place that `read_file` would need. */
function row(line: number, mark: string, text: string, column: number): string {
  const start = text.length > WINDOW_LENGTH ? Math.max(0, column - WINDOW_LENGTH / 4) : 0;
  const opening = start > 0 ? `[column ${start}] …` : "";
  const closing = start + WINDOW_LENGTH < text.length ? "…" : "";
  // Joined, because a slice would keep all of its source in memory.
  return [`  ${line}${mark} `, opening, sliceWhole(text, start, start + WINDOW_LENGTH), closing].join("");
}
