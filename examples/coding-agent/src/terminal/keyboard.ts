const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** The parts of a paste follow each other faster than this, and a person's keys do not. */
const BURST_GAP_MS = 40;
/** A marked paste whose end never comes must not keep the keyboard. */
const PASTE_GAP_MS = 3000;
/** More than this at once was not typed. */
const MAX_TYPED_LENGTH = 200;

/** A marked paste, or else one key that is no text, or else a stretch of text and the Enter that may end it. */
const PARTS =
  // oxlint-disable-next-line no-control-regex -- These are what a terminal sends.
  /\x1b\[200~(?<pasted>[^]*?)(?:\x1b\[201~|$)|\x1b(?:\[[\d;]*|O)?.?|[\0-\x08\x0e-\x1f\x7f]|(?<text>[^\0-\x08\x0e-\x1f\x7f]+)/g;

export interface KeyboardListener {
  onKeys(keys: string): void;
  onPaste(text: string): void;
}

/**
 * Tells pastes from keys, which readline does not: it would send each pasted line by itself. Most terminals mark a
 * paste when asked to. On the others, it is text that arrives at once and has a line break inside.
 */
export class Keyboard {
  readonly #input: NodeJS.ReadStream;
  readonly #output: NodeJS.WriteStream;
  readonly #listener: KeyboardListener;
  #burst = "";
  #timer: NodeJS.Timeout | undefined;
  #lastKeyAt = 0;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream, listener: KeyboardListener) {
    this.#input = input;
    this.#output = output;
    this.#listener = listener;
    input.setEncoding("utf8").on("data", (chunk: string) => this.#gather(chunk));
  }

  /** How long no key has been pressed. */
  get quietMs(): number {
    return this.#burst === "" ? Date.now() - this.#lastKeyAt : 0;
  }

  /** Takes the keyboard, or gives it back as it was. */
  hold(isHeld: boolean): void {
    if (process.env.TERM !== "dumb") this.#output.write(isHeld ? "\x1b[?2004h" : "\x1b[?2004l");
    if (this.#input.readable) this.#input.setRawMode(isHeld);
    if (isHeld) this.#input.resume();
    else this.#input.pause();
  }

  #gather(chunk: string): void {
    this.#lastKeyAt = Date.now();
    this.#burst += chunk;
    clearTimeout(this.#timer);
    if (/^[ -\x7f]$/.test(this.#burst)) return this.#deliver();

    const burst = this.#burst;
    const isInPaste = burst.lastIndexOf(PASTE_START) > burst.lastIndexOf(PASTE_END);
    // After a busy moment, timers run before the input that came meanwhile is read. An immediate runs after it.
    const deliverIfQuiet = (): void => void setImmediate(() => this.#burst === burst && this.#deliver());
    this.#timer = setTimeout(deliverIfQuiet, isInPaste ? PASTE_GAP_MS : BURST_GAP_MS).unref();
  }

  #deliver(): void {
    const parts = this.#burst.replace(/\r\n?/g, "\n").matchAll(PARTS);
    this.#burst = "";
    for (const { 0: keys, groups: { pasted, text = "" } = {} } of parts) {
      const body = text.replace(/\n$/, "");
      if (pasted !== undefined) {
        this.#listener.onPaste(pasted);
      } else if (body.length > MAX_TYPED_LENGTH || (body.includes("\n") && body.trim() !== "")) {
        this.#listener.onPaste(body);
        this.#listener.onKeys(text.slice(body.length));
      } else {
        this.#listener.onKeys(keys);
      }
    }
  }
}
