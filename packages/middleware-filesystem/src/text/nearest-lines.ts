import { sliceWhole } from "@deep/core/kit";

const MAX_LINES_COMPARED = 100_000;
const MAX_LINES_SHOWN = 12;
const MAX_LINE_LENGTH = 300;
const MIN_LIKENESS = 0.4;

/** The numbered lines of `text` that look most like `wanted`, or "" if none comes close. */
export function nearestLines(text: string, wanted: string): string {
  const lines = text.split(/\r?\n/, MAX_LINES_COMPARED);
  const wantedLines = wanted.split(/\r?\n/, MAX_LINES_SHOWN);
  const anchor = wantedLines.reduce((longest, line) => (line.trim().length > longest.trim().length ? line : longest));
  const anchorPairs = pairsOf(anchor);

  let best = { likeness: MIN_LIKENESS, index: -1 };
  for (const [index, line] of lines.entries()) {
    const pairs = pairsOf(line);
    const shared = [...anchorPairs].filter((pair) => pairs.has(pair)).length;
    const likeness = (2 * shared) / (pairs.size + anchorPairs.size);
    if (likeness > best.likeness) best = { likeness, index };
  }
  if (best.index < 0) return "";
  const first = Math.max(0, best.index - wantedLines.indexOf(anchor) - 1);
  return lines
    .slice(first, first + wantedLines.length + 2)
    .map((line, index) => `${first + index + 1}\t${sliceWhole(line, 0, MAX_LINE_LENGTH)}`)
    .join("\n");
}

/** Two lines are alike as far as they have the same pairs of neighbouring characters. */
function pairsOf(line: string): Set<string> {
  const text = line.trim().slice(0, MAX_LINE_LENGTH).toLowerCase();
  return new Set(Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)));
}
