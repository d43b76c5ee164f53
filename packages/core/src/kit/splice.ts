const COMPARED_AT_ONCE = 1024;

/** One change to a text. */
export interface Splice {
  /** How many characters stay at the start, and at the end. */
  head: number;
  tail: number;
  /** What comes between them. */
  text: string;
}

/** The smallest splice that turns `before` into `after` and cuts no character in half. */
export function spliceBetween(before: string, after: string): Splice {
  const most = Math.min(before.length, after.length);
  let head = sharedLength(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  let tail = sharedLength(most - head, (from, to) => endOf(before, from, to) === endOf(after, from, to));
  // Postgres refuses half a character.
  if (isSecondHalf(after, head)) head--;
  if (isSecondHalf(after, after.length - tail)) tail--;
  return { head, tail, text: after.slice(head, after.length - tail) };
}

export function applySplice(before: string, { head, tail, text }: Splice): string {
  return before.slice(0, head) + text + before.slice(before.length - tail);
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
