import type { CommandResult } from "@deep/core";

/** Keeps the first and the last bytes of a stream, `maxBytes` in all, however long it gets. */
export class BoundedOutput {
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #headBytes: number;
  readonly #tailBytes: number;
  #head = "";
  #ring: Buffer | undefined;
  #total = 0;

  constructor(maxBytes: number) {
    this.#headBytes = Math.floor(maxBytes / 2);
    this.#tailBytes = maxBytes - this.#headBytes;
  }

  /** Gives the text that `chunk` adds to the head. */
  add(chunk: Buffer): string {
    const forHead = chunk.subarray(0, Math.max(0, this.#headBytes - this.#total));
    const text = this.#decoder.decode(forHead, { stream: true });
    this.#head += text;
    this.#total += forHead.length;
    for (let rest = chunk.subarray(forHead.length); rest.length > 0;) {
      this.#ring ??= Buffer.alloc(this.#tailBytes);
      const copied = rest.copy(this.#ring, (this.#total - this.#headBytes) % this.#tailBytes);
      this.#total += copied;
      rest = rest.subarray(copied);
    }
    return text;
  }

  finish(): Pick<CommandResult, "output" | "truncated"> {
    const ring = this.#ring ?? Buffer.alloc(0);
    const afterHead = Math.max(0, this.#total - this.#headBytes);
    const dropped = afterHead - this.#tailBytes;
    if (dropped <= 0)
      return { output: this.#head + this.#decoder.decode(ring.subarray(0, afterHead)), truncated: false };

    const oldest = afterHead % this.#tailBytes;
    // The cut may fall inside a character.
    const tail = Buffer.concat([ring.subarray(oldest), ring.subarray(0, oldest)])
      .toString()
      .replace(/^\ufffd{1,3}/, "");
    const note = `[${dropped} bytes of output dropped. To see them, send the output to a file.]`;
    return { output: `${this.#head}\n${note}\n${tail}`, truncated: true };
  }
}
