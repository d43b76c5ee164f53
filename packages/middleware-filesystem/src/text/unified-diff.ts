import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

const MAX_CHANGED_LINES = 2000;
const MAX_DIFF_LENGTH = 200_000;

/** `undefined` stands for no file. A diff is saved with the thread, so a very large change has none. */
export function unifiedDiff(path: string, before: string | undefined, after: string | undefined): string | undefined {
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const oldName = before === undefined ? "/dev/null" : `a${path}`;
  const newName = after === undefined ? "/dev/null" : `b${path}`;
  const diff = createTwoFilesPatch(oldName, newName, before ?? "", after ?? "", undefined, undefined, options);
  return diff !== undefined && diff.length <= MAX_DIFF_LENGTH ? diff : undefined;
}
