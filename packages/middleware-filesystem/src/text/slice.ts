/** Like `slice`, but a bound in the middle of a character moves back. Providers refuse half a character. */
export function sliceWhole(text: string, start: number, end = text.length): string {
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);
  return text.slice(whole(Math.max(0, start)), whole(Math.max(0, end)));
}
