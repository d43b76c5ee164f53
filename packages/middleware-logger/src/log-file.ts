import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { errorMessage } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import { FORMAT_VERSION, type LogRecord } from "./record.js";

const MAX_FLUSH_MS = 5000;

/** Appends lines in the background. What cannot be written is counted and dropped, so it never holds up a run. */
export class LogFile {
  readonly #path: string;
  readonly #maxQueueBytes: number;
  #queue: string[] = [];
  #unwrittenBytes = 0;
  #writing = Promise.resolve();
  #lostRecords = 0;
  #endsMidLine = false;
  #warning: string | undefined;

  constructor(path: string, maxQueueBytes: number) {
    this.#path = path;
    this.#maxQueueBytes = maxQueueBytes;
  }

  append(line: string): void {
    const bytes = Buffer.byteLength(line);
    if (this.#unwrittenBytes + bytes > this.#maxQueueBytes) return this.#lose(1, "the disk is not keeping up");
    this.#unwrittenBytes += bytes;
    if (this.#queue.push(line) === 1) this.#writing = this.#writing.then(() => this.#writeQueue());
  }

  /** Waits for the lines that were appended so far, but not for a disk that hangs. */
  async flush(): Promise<void> {
    await withTimeLimit({ timeoutMs: MAX_FLUSH_MS }, () => this.#writing).catch(() => {});
  }

  /** Gives one warning for each spell of lost records. */
  takeWarning(): string | undefined {
    const warning = this.#warning;
    this.#warning = undefined;
    return warning;
  }

  async #writeQueue(): Promise<void> {
    const lines = this.#queue.splice(0);
    const lostRecords = this.#lostRecords;
    const gap: LogRecord = { version: FORMAT_VERSION, time: new Date().toISOString(), type: "gap", lostRecords };
    try {
      await this.#write(lostRecords > 0 ? [JSON.stringify(gap), ...lines] : lines);
      this.#lostRecords -= lostRecords;
    } catch (error) {
      this.#lose(lines.length, errorMessage(error));
    }
    for (const line of lines) this.#unwrittenBytes -= Buffer.byteLength(line);
  }

  /** Opens the file each time, so that it can be rotated or removed, and no handle needs closing. */
  async #write(lines: string[]): Promise<void> {
    const bytes = Buffer.from(`${this.#endsMidLine ? "\n" : ""}${lines.join("\n")}\n`);
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    const file = await open(this.#path, "a", 0o600);
    try {
      // One write, which another process cannot split. `appendFile` would make several.
      const { bytesWritten } = await file.write(bytes);
      if (bytesWritten > 0) this.#endsMidLine = bytes.toString("latin1", bytesWritten - 1, bytesWritten) !== "\n";
      if (bytesWritten < bytes.length) throw new Error("the disk took only part of a write");
    } finally {
      await file.close();
    }
  }

  #lose(records: number, reason: string): void {
    if (this.#lostRecords === 0) this.#warning = `Records for ${this.#path} are being dropped: ${reason}`;
    this.#lostRecords += records;
  }
}
