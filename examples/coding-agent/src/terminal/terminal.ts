import { EventEmitter, once } from "node:events";
import { createLocalLock, errorMessage } from "@deep/core";
import { sleep, sliceWhole } from "@deep/core/kit";
import { addToHistory, readHistory } from "./history.js";
import { LineEditor } from "./line-editor.js";

const PROMPT = "you> ";
/** How long the keys must rest before a question appears: with an empty line, and in the middle of one. */
const PAUSE_MS = { empty: 250, typing: 1500 };
const POLL_MS = 60;
/** The signal of whoever asks ends the wait before this does. */
const MAX_TURN_WAIT_MS = 2 ** 31 - 1;

/** The means to put a question, while nothing else is printed. */
export interface Dialog {
  print(lines: string): void;
  /** The next line, or `undefined` if the input has ended. */
  read(prompt: string): Promise<string | undefined>;
  /** Adds text that was no answer to the message that is being written. */
  keep(text: string): void;
}

interface OpenQuestion {
  answers: string[];
  heldOutput: string;
}

/** Shares one screen and one keyboard between the agent's output, its questions and the person's messages. */
export class Terminal {
  readonly stream: NodeJS.WriteStream;
  readonly #historyPath: string;
  readonly #editor: LineEditor;
  readonly #turns = createLocalLock();
  readonly #changes = new EventEmitter();
  readonly #messages: string[] = [];
  /** The last line of output, while it has no end. It is drawn with the prompt. */
  #openLine = "";
  #status = "";
  #question: OpenQuestion | undefined;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream, historyPath: string) {
    this.stream = output;
    this.#historyPath = historyPath;
    this.#editor = new LineEditor(input, output, readHistory(historyPath))
      .on("line", (text) => this.#onLine(text))
      .on("interrupt", () => this.#onInterrupt())
      .on("close", () => this.#changes.emit("change"));
  }

  write(text: string): void {
    if (this.#question) return void (this.#question.heldOutput += text);
    if (this.#editor.isClosed) return void this.stream.write(text);
    const all = this.#openLine + text;
    const end = all.lastIndexOf("\n") + 1;
    // What has scrolled off the screen cannot be drawn again, so a very long line is ended between two words.
    const room = ((this.stream.columns || 80) * (this.stream.rows || 24)) / 4;
    const cut = all.length - end > room ? Math.max(all.lastIndexOf(" ") + 1, all.length - room / 2) : end;
    this.#openLine = sliceWhole(all, cut);
    this.#draw(sliceWhole(all, 0, cut) + (cut > end ? "\n" : ""));
  }

  /** A line above the prompt that the next one replaces. */
  status(text: string): void {
    if (text === this.#status) return;
    this.#status = text;
    if (!this.#question) this.#draw("");
  }

  /** What the person sends, until the input ends or `signal` aborts. A message that is not taken stays for the next call. */
  async *messages(signal?: AbortSignal): AsyncGenerator<string> {
    while (!signal?.aborted) {
      if (!this.#question) this.#draw("");
      const text = await this.#next(this.#messages, signal);
      if (text === undefined) return;
      yield text;
    }
  }

  /** Runs `use` when other questions are over and the person pauses. What they were typing comes back afterwards. */
  async dialog<Result>(signal: AbortSignal, use: (dialog: Dialog) => Promise<Result>): Promise<Result> {
    const lease = await this.#turns.acquire("terminal", { timeoutMs: MAX_TURN_WAIT_MS, signal });
    try {
      do await sleep(POLL_MS, signal);
      while (this.#editor.quietMs < (this.#editor.isEmpty ? PAUSE_MS.empty : PAUSE_MS.typing));
      return await this.#ask(signal, use);
    } finally {
      await lease?.release();
    }
  }

  close(): void {
    this.#editor.close();
  }

  async #ask<Result>(signal: AbortSignal, use: (dialog: Dialog) => Promise<Result>): Promise<Result> {
    const editor = this.#editor;
    if (this.#openLine !== "") this.write("\n");
    const question: OpenQuestion = { answers: [], heldOutput: "" };
    const draft = [editor.take()];
    this.#question = question;
    editor.remembers = false;
    try {
      return await use({
        print: (lines) => editor.draw(lines, ""),
        keep: (text) => draft.push(text),
        read: async (prompt) => {
          editor.draw("", prompt);
          const answer = await this.#next(question.answers, signal);
          signal.throwIfAborted();
          return answer;
        },
      });
    } finally {
      this.#question = undefined;
      editor.remembers = true;
      draft.push(...question.answers, editor.take());
      this.write(question.heldOutput);
      for (const text of draft) editor.insert(text);
    }
  }

  async #next(lines: string[], signal?: AbortSignal): Promise<string | undefined> {
    while (lines.length === 0 && !this.#editor.isClosed && !signal?.aborted)
      await once(this.#changes, "change", { signal }).catch(() => {});
    return lines.shift();
  }

  #onLine(text: string): void {
    // Enter has left all that was drawn with the prompt on the screen.
    this.#openLine = "";
    if (this.#question) this.#question.answers.push(text);
    else if (text.trim() === "") this.#draw("");
    else this.#send(text);
    this.#changes.emit("change");
  }

  #send(text: string): void {
    this.#messages.push(text);
    try {
      addToHistory(this.#historyPath, text);
    } catch (error) {
      this.write(`The input history was not saved: ${errorMessage(error)}\n`);
    }
  }

  /** Readline takes Ctrl-C for itself. A run listens for the signal; with none, it clears the line or leaves. */
  #onInterrupt(): void {
    if (process.emit("SIGINT", "SIGINT")) return;
    if (this.#editor.take() === "") this.close();
  }

  #draw(lines: string): void {
    const above = [this.#openLine, this.#status].filter((line) => line !== "");
    // Readline cannot tell how wide a tab is in a line that wraps.
    this.#editor.draw(lines, [...above, PROMPT].join("\n").replaceAll("\t", "  "));
  }
}
