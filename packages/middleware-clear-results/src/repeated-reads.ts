import { idInPath } from "./restore.js";
import { type BulkyResult, pathOf, READER } from "./results.js";

/** The reads that gave the very text of the read of that file before them. */
export function repeatedReadsIn(results: readonly BulkyResult[]): BulkyResult[] {
  const latest = new Map<string, unknown>();
  return results.filter(({ call, message: { content } }) => {
    // A model that asks for a result by its note's path must get it, whatever we believe it can see.
    if (call.name !== READER || typeof content !== "string" || idInPath(pathOf(call)) !== undefined) return false;
    const page = JSON.stringify([pathOf(call), call.args.offset ?? 0]);
    const isRepeat = latest.get(page) === content;
    latest.set(page, content);
    return isRepeat;
  });
}
