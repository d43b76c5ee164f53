import { CUT_MARK } from "./prompt.js";

/** The start of `text`, marked if that is not all of it. It never splits a character. */
export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "") + CUT_MARK : text;
}

/** One line of JSON that cannot close the tag round it. */
export function dataLine(value: object): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
