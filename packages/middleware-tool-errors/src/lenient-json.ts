/** A string, a number, or a comma that follows a value and comes before a closing bracket. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|,(?<![[{]\s*,)(?=\s*[\]}])/gs;
const CODE_FENCE = /^```(?:json)?(.*)```$/is;

/**
 * Parses JSON that has only one reading: it may have a code fence, trailing commas, and raw line breaks or tabs in
 * strings. Gives `undefined` for anything else, and for a number that would change on the way.
 *
 * Repair libraries guess, and close what was cut off, which would run half a call.
 */
export function parseLeniently(text: string): unknown {
  let isExact = true;
  const mend = (token: string): string => {
    if (token === ",") return "";
    if (token.startsWith('"')) return token.replace(/\\.|[\n\r\t]/gs, escapeWhitespace);
    isExact &&= survivesAsNumber(token);
    return token;
  };
  try {
    const value: unknown = JSON.parse(text.trim().replace(CODE_FENCE, "$1").replace(TOKEN, mend));
    return isExact ? value : undefined;
  } catch {
    return undefined;
  }
}

function escapeWhitespace(match: string): string {
  return match.startsWith("\\") ? match : JSON.stringify(match).slice(1, -1);
}

function survivesAsNumber(text: string): boolean {
  const value = Number(text);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER && significantDigits(text) === significantDigits(String(value));
}

function significantDigits(text: string): string | undefined {
  return /[1-9](?:\d*[1-9])?/.exec(text.replace(/e.*|[-.]/gi, ""))?.[0];
}
