import { stripVTControlCharacters } from "node:util";
import { type Screen, shorten } from "./screen.js";

const HEAD_LINES = 20;
const TAIL_LINES = 10;
const MAX_OPEN_LINE_LENGTH = 1000;

/** Shows one command's output: its first lines as they come, then the latest in one place, and at the end its last. */
export class CommandOutput {
  readonly #screen: Screen;
  readonly #agent: string | undefined;
  #count = 0;
  #tail: string[] = [];
  #openLine = "";

  constructor(screen: Screen, agent: string | undefined) {
    this.#screen = screen;
    this.#agent = agent;
  }

  add(text: string): void {
    const pieces = (this.#openLine + text).split("\n");
    this.#openLine = pieces.pop()?.slice(-MAX_OPEN_LINE_LENGTH) ?? "";
    const lines = pieces.map(lastFrame).filter((line) => line !== "");
    const head = lines.splice(0, Math.max(0, HEAD_LINES - this.#count));
    this.#count += head.length + lines.length;
    this.#tail = [...this.#tail, ...lines].slice(-TAIL_LINES);
    this.#show(head);
    const latest = lastFrame(this.#openLine) || this.#tail.at(-1);
    this.#screen.status(latest ? `    ${latest}` : "");
  }

  end(): void {
    this.add("\n");
    this.#screen.status("");
    const skipped = this.#count - HEAD_LINES - this.#tail.length;
    this.#show(skipped > 0 ? [`… ${skipped} lines are not shown`, ...this.#tail] : this.#tail);
  }

  #show(lines: string[]): void {
    const text = lines.map((line) => shorten(`    ${line}`)).join("\n");
    if (text !== "") this.#screen.lines(text, { style: "dim", agent: this.#agent });
  }
}

/** A progress display draws each frame over the one before. */
function lastFrame(line: string): string {
  return stripVTControlCharacters(line).trimEnd().split("\r").at(-1) ?? "";
}
