import { DeepError } from "@deep/core";
import { diffArrays } from "diff";
import * as prompt from "../prompt.js";
import { foldLineEnds, foldTypography } from "./fold.js";
import { nearestLines } from "./nearest-lines.js";
import { endsLinesWithCr } from "./text-file.js";

const MAX_PLACES_SHOWN = 20;
const MAX_PLACES = 100_000;
const MAX_ADDED_LENGTH = 32_000_000;
const MAX_ALIGNED_CHANGES = 1000;

export interface Edit {
  oldText: string;
  newText: string;
  replaceAll: boolean;
}

export interface Replaced {
  text: string;
  places: number;
  firstLine: number;
  /** Whether the file had other quotes, accents or trailing spaces than the edit. */
  isNear: boolean;
}

interface Span {
  start: number;
  end: number;
}

/** Applies an edit, in the file's own line ends. Throws `bad_edit`, in words for the model, unless its place is clear. */
export function replaceText(text: string, edit: Edit): Replaced {
  if (endsLinesWithCr(text)) {
    const toLf = (each: string): string => each.replace(/\r\n?/g, "\n");
    const replaced = replaceText(toLf(text), { ...edit, oldText: toLf(edit.oldText), newText: toLf(edit.newText) });
    return { ...replaced, text: replaced.text.replaceAll("\n", "\r") };
  }
  const { oldText, newText, replaceAll } = edit;
  if (oldText === "" && text !== "") throw refusal(prompt.EMPTY_OLD_STRING);

  // An edit that spells out a CR is about line ends, so it is taken as it stands.
  const isVerbatim = text === oldText ? !text.includes("\n") : oldText.includes("\r") && text.includes(oldText);
  const exact = isVerbatim ? findAll(text, oldText, replaceAll) : findExact(text, oldText, replaceAll);
  const isNear = exact.length === 0;
  const spans = isNear ? findNear(text, oldText) : exact;
  if (spans.length === 0) throw refusal(prompt.notFound(nearestLines(text, oldText)));
  if (spans.length > 1 && (isNear || !replaceAll)) {
    const lines = [...new Set(spans.slice(0, MAX_PLACES_SHOWN).map(({ start }) => lineAt(text, start)))].join(", ");
    const shown = spans.length > MAX_PLACES_SHOWN ? `${lines}, …` : lines;
    throw refusal((isNear ? prompt.ambiguousNear : prompt.ambiguous)(spans.length, shown));
  }

  if (spans.length * newText.length > MAX_ADDED_LENGTH) throw refusal(prompt.addsTooMuch(MAX_ADDED_LENGTH));

  const rewrite = isVerbatim ? () => newText : createRewriter(text, edit);
  let result = "";
  let copied = 0;
  for (const span of spans) {
    result += text.slice(copied, span.start) + rewrite(span);
    copied = span.end;
  }
  result += text.slice(copied);
  if (result === text) throw refusal(prompt.NO_CHANGE);
  return { text: result, places: spans.length, firstLine: lineAt(text, spans[0]?.start ?? 0), isNear };
}

/** Unless all are to be replaced, places that overlap count too: "aa" is not unique in "aaa". */
function findAll(text: string, wanted: string, isDisjoint: boolean): Span[] {
  if (wanted === "") return text === "" ? [{ start: 0, end: 0 }] : [];
  const spans: Span[] = [];
  for (let start = text.indexOf(wanted); start >= 0;) {
    if (spans.length === MAX_PLACES) throw refusal(prompt.tooManyPlaces(MAX_PLACES));
    spans.push({ start, end: start + wanted.length });
    start = text.indexOf(wanted, start + (isDisjoint || spans.length > 1 ? wanted.length : 1));
  }
  return spans;
}

function findExact(text: string, wanted: string, isDisjoint: boolean): Span[] {
  const { text: folded, toOriginal } = foldLineEnds(text);
  const spans = findAll(folded, foldLineEnds(wanted).text, isDisjoint);
  return spans.map(({ start, end }) => ({ start: toOriginal(start), end: toOriginal(end) }));
}

function findNear(text: string, wanted: string): Span[] {
  const { text: folded, toOriginal } = foldTypography(text);
  const plain = foldTypography(wanted).text;
  // An accent may be one character with its letter, or one of its own, as macOS writes them.
  const needle = [plain, plain.normalize("NFC"), plain.normalize("NFD")].find((form) => folded.includes(form)) ?? plain;
  // Spaces that were dropped from the end stand for the end of a line: "a " is not near "ab".
  const mustEndLine = /[ \t\u00a0\u202f]/.test(wanted.at(-1) ?? "");
  return findAll(folded, needle, false)
    .filter(({ end }) => needle !== "" && (!mustEndLine || (folded[end] ?? "\n") === "\n"))
    .map(({ start, end }) => ({ start: toOriginal(start), end: toOriginal(end) }));
}

/** Gives the text for a span. Lines that the edit only repeats keep their own quotes, spaces and line ends. */
function createRewriter(text: string, { oldText, newText }: Edit): (span: Span) => string {
  const [oldLines, newLines] = [oldText.split(/\r?\n/), newText.split(/\r?\n/)];
  const changes = diffArrays(oldLines, newLines, { maxEditLength: MAX_ALIGNED_CHANGES }) ?? [];
  /** For each new line, the old line that it repeats. */
  const sources: (number | undefined)[] = [];
  let oldIndex = 0;
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count; step++) {
      if (!removed) sources.push(added ? undefined : oldIndex);
      if (!added) oldIndex++;
    }
  }

  const lastBreak = text.lastIndexOf("\n");
  let nextBreak = -1;
  return ({ start, end }) => {
    if (nextBreak < start && nextBreak !== lastBreak) nextBreak = text.indexOf("\n", Math.min(start, lastBreak));
    const localEnd = text[nextBreak - 1] === "\r" ? "\r\n" : "\n";
    // Lines and their ends, in turn.
    const original = text.slice(start, end).split(/(\r?\n)/);
    const lines = newLines.map((line, index) => {
      const source = sources[index];
      const [kept = line, lineEnd = localEnd] = source === undefined ? [] : original.slice(2 * source, 2 * source + 2);
      return index === newLines.length - 1 ? kept : kept + lineEnd;
    });
    return lines.join("");
  };
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let end = text.indexOf("\n"); end >= 0 && end < position; end = text.indexOf("\n", end + 1)) line++;
  return line;
}

function refusal(message: string): DeepError {
  return new DeepError("bad_edit", message);
}
