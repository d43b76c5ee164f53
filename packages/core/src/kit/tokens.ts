/** What one UTF-16 unit costs: a quarter of a token in English words, and a whole one in Chinese. */
function costOf(code: number): number {
  const isLetterOrSpace = code === 0x20 || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
  return isLetterOrSpace ? 0.25 : code < 0x800 ? 0.5 : 1;
}

/** Roughly how many tokens a text takes, with no tokenizer. It errs on the high side. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += costOf(text.charCodeAt(index));
  return Math.ceil(tokens);
}

/** How many UTF-16 units at one end of `text` fit in `tokens`. Never half a character. */
export function lengthWithinTokens(text: string, tokens: number, end: "start" | "end" = "start"): number {
  const codeAt = (offset: number): number => text.charCodeAt(end === "start" ? offset : text.length - 1 - offset);
  let length = 0;
  for (let spent = 0; length < text.length && spent < tokens; length++) spent += costOf(codeAt(length));
  const splitsPair = (codeAt(length) & 0xfc00) === (end === "start" ? 0xdc00 : 0xd800);
  return splitsPair ? length + 1 : length;
}
