import type { FileRecord } from "../backend/file-record.js";

/** A shorter file costs little to store whole. */
const MIN_PATCHED_LENGTH = 1024;
const COMPARED_AT_ONCE = 1024;

/** A file's next record, told as one change to the text of the record before it. */
export interface FilePatch extends Omit<FileRecord, "content"> {
  patch: {
    /** Tells the record that it applies to from any other. */
    base: string;
    /** How many characters stay at the start, and at the end. */
    head: number;
    tail: number;
    text: string;
  };
}

/** `next` as a change to `previous`, if that is much shorter. */
export function toPatch(previous: FileRecord | undefined, next: FileRecord): FilePatch | FileRecord {
  const { content: after, ...rest } = next;
  const before = previous?.content;
  if (!previous || typeof before !== "string" || typeof after !== "string" || after.length < MIN_PATCHED_LENGTH)
    return next;

  const most = Math.min(before.length, after.length);
  let head = sharedLength(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  let tail = sharedLength(most - head, (from, to) => endOf(before, from, to) === endOf(after, from, to));
  // Postgres refuses half a character.
  if (isSecondHalf(after, head)) head--;
  if (isSecondHalf(after, after.length - tail)) tail--;
  const text = after.slice(head, after.length - tail);
  return text.length > after.length / 2 ? next : { ...rest, patch: { base: versionOf(previous), head, tail, text } };
}

/** If the file has been replaced since the patch was made, as by an answer's update, that newer record stays. */
export function applyPatch(previous: FileRecord | undefined, { patch, ...rest }: FilePatch): FileRecord | undefined {
  if (typeof previous?.content !== "string" || versionOf(previous) !== patch.base) return previous;
  const { content } = previous;
  return { content: content.slice(0, patch.head) + patch.text + content.slice(content.length - patch.tail), ...rest };
}

function versionOf({ modified_at, content }: FileRecord): string {
  return `${modified_at} ${content.length}`;
}

function sharedLength(most: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of [COMPARED_AT_ONCE, 1]) {
    while (length + stride <= most && isSame(length, length + stride)) length += stride;
  }
  return length;
}

/** A piece of text, by its distance from the end. */
function endOf(text: string, from: number, to: number): string {
  return text.slice(text.length - to, text.length - from);
}

function isSecondHalf(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
