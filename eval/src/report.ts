import { table } from "./page.js";
import type { Result } from "./run-task.js";
import { SIDE_NAMES } from "./sides.js";

const COUNTS = ["turns", "toolErrors", "inputTokens", "outputTokens"] as const;
const COUNT_LABELS = ["Turns", "Tool errors", "Tokens in", "Tokens out"];

/** The totals of each side, and then each task's results. */
export function report(results: Result[]): string {
  const totals = SIDE_NAMES.flatMap((side) => {
    const own = results.filter((result) => result.side === side);
    if (own.length === 0) return [];
    const passes = own.filter(({ passed }) => passed).length;
    const sums = COUNTS.map((count) => own.reduce((sum, result) => sum + result[count], 0));
    const crashes = own.filter(({ ending }) => ending === "crashed").length;
    return [[side, `${passes} of ${own.length}`, ...sums, crashes]];
  });
  const names = [...new Set(results.map(({ task }) => task))];
  const byTask = names.flatMap((name) => results.filter(({ task }) => task === name));
  const rows = byTask.map((result) => {
    const { task, side, passed, ending } = result;
    return [task, side, passed ? "yes" : "no", ...COUNTS.map((count) => result[count]), ending];
  });
  return [
    table(["Side", "Passed", ...COUNT_LABELS, "Crashes"], totals),
    table(["Task", "Side", "Passed", ...COUNT_LABELS, "The run"], rows),
  ].join("\n\n");
}
