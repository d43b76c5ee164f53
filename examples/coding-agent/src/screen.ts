import { styleText } from "node:util";
import { clip } from "@deep/core/kit";

type Style = Parameters<typeof styleText>[0];

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };
const MAX_LINE_LENGTH = 100;

/** Where a screen's text goes, if not straight to its stream. */
interface Sink {
  write(text: string): void;
  status?(text: string): void;
}

/** The output. It has colour only on a terminal, and no text from a model or a command can move the cursor. */
export class Screen {
  readonly #stream: NodeJS.WriteStream;
  readonly #sink: Sink;
  #isMidLine = false;

  constructor(stream: NodeJS.WriteStream, sink: Sink = stream) {
    this.#stream = stream;
    this.#sink = sink;
  }

  /** Part of the answer, as it streams. */
  text(text: string): void {
    if (text === "") return;
    this.#sink.write(plain(text));
    this.#isMidLine = !text.endsWith("\n");
  }

  /** Whole lines. Those of a subagent are behind its name. */
  lines(text: string, { style, agent = "agent" }: { style?: Style; agent?: string } = {}): void {
    const prefix = agent === "agent" ? "" : this.#paint("magenta", `  ${plain(agent)} │ `);
    this.#writeLines(plain(text), (line) => prefix + this.#paint(style, line));
  }

  /** What the person is to judge. Nothing in it is invisible, and a bar keeps it from passing for our own words. */
  quote(text: string, { isDiff = false }: { isDiff?: boolean } = {}): void {
    const styleOf = (line: string): Style | undefined => (isDiff ? DIFF_STYLES[line.charAt(0)] : undefined);
    this.#writeLines(spelledOut(text), (line) => `│ ${this.#paint(styleOf(line), line)}`);
  }

  /** On a terminal, one line that the next replaces. `""` takes it away. */
  status(text: string): void {
    this.#sink.status?.(text && this.#paint("dim", shorten(plain(text))));
  }

  #writeLines(text: string, format: (line: string) => string): void {
    const lines = text.split("\n").map((line) => `${format(line)}\n`);
    this.#sink.write((this.#isMidLine ? "\n" : "") + lines.join(""));
    this.#isMidLine = false;
  }

  #paint(style: Style | undefined, text: string): string {
    return style ? styleText(style, text, { stream: this.#stream }) : text;
  }
}

/** The start of `text`, on one line. */
export function shorten(text: string): string {
  return clip(text, MAX_LINE_LENGTH - 1).replace(/\s*\n\s*/g, " ");
}

function plain(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}

function spelledOut(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
