import type { FileRecord } from "../backend/file-record.js";
import { applySplice, type Splice, spliceBetween } from "../kit/splice.js";

/** A shorter file costs little to store whole. */
const MIN_PATCHED_LENGTH = 1024;

/** A file's next record, told as one change to the text of the record before it. */
export interface FilePatch extends Omit<FileRecord, "content"> {
  patch: Splice & {
    /** Tells the record that it applies to from any other. */
    base: string;
  };
}

/** `next` as a change to `previous`, if that is much shorter. */
export function toPatch(previous: FileRecord | undefined, next: FileRecord): FilePatch | FileRecord {
  const { content: after, ...rest } = next;
  const before = previous?.content;
  if (!previous || typeof before !== "string" || typeof after !== "string" || after.length < MIN_PATCHED_LENGTH)
    return next;

  const splice = spliceBetween(before, after);
  return splice.text.length > after.length / 2 ? next : { ...rest, patch: { base: versionOf(previous), ...splice } };
}

/** If the file has been replaced since the patch was made, as by an answer's update, that newer record stays. */
export function applyPatch(previous: FileRecord | undefined, { patch, ...rest }: FilePatch): FileRecord | undefined {
  if (typeof previous?.content !== "string" || versionOf(previous) !== patch.base) return previous;
  return { content: applySplice(previous.content, patch), ...rest };
}

function versionOf({ modified_at, content }: FileRecord): string {
  return `${modified_at} ${content.length}`;
}
