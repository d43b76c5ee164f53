/** One line of JSON that cannot close the tag round it. */
export function dataLine(value: object): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
