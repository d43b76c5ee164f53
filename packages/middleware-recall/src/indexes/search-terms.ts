/** The middleware's longest query has no more. */
const MAX_QUERY_TERMS = 4000;

/** Scripts that put no space between words, or that join particles to them. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{Script_Extensions=${script}}`)
  .join("");
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const RUN = new RegExp(`([${UNSPACED}]+)|[^${UNSPACED}]+`, "gu");

/**
 * Any one term is a match, so these would make every English entry match every question. The last line has words that
 * summaries use whatever their subject: "The user wants…".
 */
const STOP_WORDS = new Set(
  `a about an and are as at be but by can could d did do does for from had has have how i if in is it ll m me my of on or
  our please re s should so t that the their them there they this to us ve was we were what when where which who why
  will with would you your again no not
  need needs user users want wanted wants`.split(/\s+/),
);

/** The words of `text`. An unspaced run gives each pair of neighbours, which needs no dictionary. */
function termsOf(text: string, { withSingles }: { withSingles: boolean }): string[] {
  const words = text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
  return words
    .flatMap((word) => [...word.matchAll(RUN)])
    .flatMap(([run, unspaced]) => {
      const letters = Array.from(unspaced ?? "");
      if (letters.length < 2) return [run];
      const pairs = letters.slice(1).map((letter, index) => `${letters[index]}${letter}`);
      return withSingles ? [...pairs, ...letters] : pairs;
    });
}

/** `text` with spaces where FTS5 must split it. Changing this changes the file's format. */
export function indexedText(text: string): string {
  return termsOf(text, { withSingles: true }).join(" ");
}

/** An FTS5 query for any of the terms, or "" if there are none. Each is quoted, and none can hold a quote. */
export function anyTermQuery(text: string): string {
  const terms = [...new Set(termsOf(text, { withSingles: false }))].filter((term) => !STOP_WORDS.has(term));
  return terms
    .slice(0, MAX_QUERY_TERMS)
    .map((term) => `"${term}"`)
    .join(" OR ");
}
