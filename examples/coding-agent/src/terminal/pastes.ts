const MAX_INLINE_LENGTH = 500;
const LABEL = /\[paste \d+: \d+ (?:lines|characters)\]/g;

/** Readline edits one line that fits the screen. Any other text is kept here, and a label stands for it in the line. */
export class Pastes {
  readonly #texts = new Map<string, string>();

  /** What to put in the line for this text. */
  fold(text: string): string {
    if (text.length <= MAX_INLINE_LENGTH && !/(?!\t)[\p{Cc}\p{Zl}\p{Zp}]/u.test(text)) return text;
    const lines = text.trimEnd().split("\n").length;
    const label = `[paste ${this.#texts.size + 1}: ${lines > 1 ? `${lines} lines` : `${text.length} characters`}]`;
    this.#texts.set(label, text);
    return label;
  }

  /** The line with each label's text in its place. */
  unfold(line: string): string {
    return line.replace(LABEL, (label) => this.#texts.get(label) ?? label);
  }

  /** The label with which `line` ends, if any. */
  labelAtEndOf(line: string): string | undefined {
    return line.match(LABEL)?.find((label) => line.endsWith(label));
  }
}
