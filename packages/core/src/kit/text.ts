/** Like `slice`, but a bound in the middle of a character moves back. Providers refuse half a character. */
export function sliceWhole(text: string, start: number, end = text.length): string {
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);
  return text.slice(whole(Math.max(0, start)), whole(Math.max(0, end)));
}

/** The first `maxLength` characters of `text`, and then `mark` if that is not all of it. */
export function clip(text: string, maxLength: number, mark = "…"): string {
  return text.length > maxLength ? sliceWhole(text, 0, maxLength) + mark : text;
}

/** Both ends of a text that is longer than `maxLength`, with `mark` in place of its middle. */
export function clipMiddle(text: string, maxLength: number, mark: string): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  return sliceWhole(text, 0, half) + mark + sliceWhole(text, text.length - half);
}
