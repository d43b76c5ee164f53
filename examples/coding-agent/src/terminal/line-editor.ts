import { EventEmitter } from "node:events";
import { clearScreenDown, cursorTo, moveCursor } from "node:readline";
import { createInterface, type Interface } from "node:readline/promises";
import { PassThrough } from "node:stream";
import { MAX_HISTORY_ENTRIES } from "./history.js";
import { Keyboard } from "./keyboard.js";
import { Pastes } from "./pastes.js";

const BACKSPACE = "\x7f";
const MAX_PASTE_LENGTH = 1_000_000;

/** The line that is being typed. It stays below all output, and a paste goes into it whole. */
export class LineEditor extends EventEmitter<{ line: [text: string]; interrupt: []; close: [] }> {
  /** Whether the up arrow will bring back the lines that are entered. */
  remembers = true;
  readonly #output: NodeJS.WriteStream;
  readonly #keyboard: Keyboard;
  readonly #keys = new PassThrough();
  readonly #pastes = new Pastes();
  readonly #readline: Interface;
  #isClosed = false;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream, history: string[]) {
    super();
    this.#output = output;
    this.#keyboard = new Keyboard(input, output, {
      onKeys: (keys) => this.#press(keys),
      onPaste: (text) => this.#paste(text),
    });
    let remembered = history.map((text) => this.#pastes.fold(text));
    this.#readline = createInterface({
      input: this.#keys,
      output,
      terminal: true,
      prompt: "",
      history: [...remembered],
      historySize: MAX_HISTORY_ENTRIES,
    })
      .on("line", (line) => {
        // The cursor is on a new row, which has no prompt yet.
        this.#readline.setPrompt("");
        this.emit("line", this.#pastes.unfold(line));
      })
      .on("history", (lines) => {
        if (this.remembers) remembered = [...lines];
        else lines.splice(0, lines.length, ...remembered);
      })
      .on("SIGINT", () => this.emit("interrupt"))
      .on("SIGTSTP", () => this.#suspend())
      .on("close", () => {
        this.#isClosed = true;
        this.#keyboard.hold(false);
        output.write("\n");
        this.emit("close");
      });
    input.once("end", () => this.close());
    this.#keyboard.hold(true);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get isEmpty(): boolean {
    return this.#readline.line === "";
  }

  get quietMs(): number {
    return this.#keyboard.quietMs;
  }

  /** Prints whole lines, and draws `prompt` and the typed text again below them. */
  draw(lines: string, prompt = this.#readline.getPrompt()): void {
    if (this.#isClosed) return void this.#output.write(lines);
    if (process.env.TERM === "dumb") return void this.#output.write(`\n${lines}${prompt}${this.#readline.line}`);
    const { rows } = this.#readline.getCursorPos();
    this.#output.cork();
    moveCursor(this.#output, 0, -rows);
    cursorTo(this.#output, 0);
    clearScreenDown(this.#output);
    // Readline starts to draw as far above the cursor as it did the last time.
    this.#output.write(lines + "\n".repeat(rows));
    this.#readline.setPrompt(prompt);
    this.#readline.prompt(true);
    this.#output.uncork();
  }

  /** Empties the line, and gives what was in it. */
  take(): string {
    if (this.#isClosed) return "";
    const text = this.#pastes.unfold(this.#readline.line);
    this.#readline.write(null, { ctrl: true, name: "e" });
    this.#readline.write(null, { ctrl: true, name: "u" });
    return text;
  }

  insert(text: string): void {
    if (!this.#isClosed) this.#readline.write(this.#pastes.fold(text));
  }

  close(): void {
    if (!this.#isClosed) this.#readline.close();
  }

  #paste(text: string): void {
    if (text.length <= MAX_PASTE_LENGTH) return this.insert(text);
    this.draw("That paste has over a million characters, and was left out. Save it in a file, and name the file.\n");
  }

  /** One key at a time: given several, readline puts them at the end of the line, wherever the cursor is. */
  #press(keys: string): void {
    for (const key of keys) {
      const { line, cursor } = this.#readline;
      // Half a label would stand for nothing.
      const label = key === BACKSPACE ? this.#pastes.labelAtEndOf(line.slice(0, cursor)) : undefined;
      this.#keys.write(key.repeat(label?.length ?? 1));
    }
  }

  /** Ctrl-Z. Readline would stop this process alone, and leave the shell waiting for npm. */
  #suspend(): void {
    this.#keyboard.hold(false);
    process.kill(0, "SIGTSTP");
    this.#keyboard.hold(true);
    this.draw("");
  }
}
