/** Text with some differences taken out, so that it can be searched as if they were not there. */
export interface Folded {
  text: string;
  /** Where a position in `text` is in the original: before whatever was dropped there. */
  toOriginal: (index: number) => number;
}

/** Makes CRLF read as LF. */
export function foldLineEnds(text: string): Folded {
  return drop(text, /\r(?=\n)/g);
}

/** Also drops spaces at the ends of lines, and makes typographic quotes and spaces plain. */
export function foldTypography(text: string): Folded {
  const plain = text
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[\u00a0\u202f]/g, " ");
  return drop(plain, /(?<![ \t])[ \t]+(?:\r?(?=\n)|$)|\r(?=\n)/g);
}

function drop(original: string, pattern: RegExp): Folded {
  const positions: number[] = [];
  const totals = [0];
  const text = original.replace(pattern, (dropped: string, index: number) => {
    const before = totals.at(-1) ?? 0;
    positions.push(index - before);
    totals.push(before + dropped.length);
    return "";
  });

  function toOriginal(index: number): number {
    let [low, high] = [0, positions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((positions[middle] ?? 0) < index) low = middle + 1;
      else high = middle;
    }
    return index + (totals[low] ?? 0);
  }
  return { text, toOriginal };
}
