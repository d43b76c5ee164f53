import { decodeText, detectTextFormat, type TextFormat } from "@deep/core";
import type { Workspace } from "../workspace.js";

const DISK_CHUNK_BYTES = 1024 * 1024;
const FLAT_CHUNK_BYTES = 8 * 1024 * 1024;
/** Strings this short die young, which keeps the collector in step with a long scan. */
const DECODE_BYTES = 32 * 1024;

export type FileFormat = TextFormat & { hasStrayBytes?: true };

export interface OpenFile {
  /** The first chunk. */
  head: Uint8Array;
  /** Whether `head` is all of the file. */
  isWhole: boolean;
  version: string;
  /** `undefined` if the file is binary. */
  format: TextFormat | undefined;
  chunks: () => AsyncIterable<Uint8Array>;
}

/** Gets a line, or the next piece of a long one, without its line end. The first line is 1. `false` stops the scan. */
export type LineVisitor = (piece: string, line: number, endsLine: boolean) => boolean;

/** Reads the start of a file. The rest is read only as far as a scan goes. */
export async function openFile({ backend, callOptions, isFlat }: Workspace, path: string): Promise<OpenFile> {
  const size = isFlat ? FLAT_CHUNK_BYTES : DISK_CHUNK_BYTES;
  const read = (start: number): Promise<{ bytes: Uint8Array; version: string }> =>
    backend.read(path, { ...callOptions, range: { start, end: start + size } });
  const { bytes: head, version } = await read(0);
  const isWhole = head.length < size;

  async function* chunks(): AsyncIterable<Uint8Array> {
    yield head;
    for (let start = size, isLast = isWhole; !isLast; start += size) {
      const { bytes } = await read(start);
      isLast = bytes.length < size;
      yield bytes;
    }
  }
  return { head, isWhole, version, format: formatOf(head, { partial: !isWhole }), chunks };
}

/** One stray byte makes a file invalid as UTF-8. Read as Windows-1252, all its other accents would turn to nonsense. */
export function formatOf(bytes: Uint8Array, options?: { partial: boolean }): FileFormat | undefined {
  const format = detectTextFormat(bytes, options);
  if (format?.encoding !== "windows-1252") return format;
  const text = decodeText(bytes, { encoding: "utf-8", bom: false });
  const beyondAscii = text.replace(/[^\x80-\uffff]+/g, "");
  const isMostlyValid = beyondAscii.replaceAll("\ufffd", "").length * 2 >= beyondAscii.length;
  return isMostlyValid ? { encoding: "utf-8", bom: text.startsWith("\ufeff"), hasStrayBytes: true } : format;
}

/** A lone CR ends a line only in a file with no LF. Elsewhere it is a terminal's way to redraw one. */
export function endsLinesWithCr(text: string): boolean {
  return !text.includes("\n") && text.includes("\r");
}

/** Visits each line of a text file, holding one chunk at a time. */
export async function scanLines(file: OpenFile, format: TextFormat, visit: LineVisitor): Promise<void> {
  const separator = !file.head.includes(0x0a) && file.head.includes(0x0d) ? /\r\n?/g : /\r\n/g;
  let line = 1;
  let isOpen = false;
  let held = "";
  const feed = (raw: string): boolean => {
    const text = raw.replace(separator, "\n");
    for (let start = 0; start < text.length;) {
      const end = text.indexOf("\n", start);
      isOpen = end < 0;
      if (isOpen) return visit(text.slice(start), line, false);
      if (!visit(text.slice(start, end), line++, true)) return false;
      start = end + 1;
    }
    return true;
  };
  for await (const decoded of decodeChunks(file, format)) {
    const text = held + decoded;
    // Its LF may come with the next piece.
    held = text.endsWith("\r") ? "\r" : "";
    if (!feed(held ? text.slice(0, -1) : text)) return;
  }
  if (feed(held) && isOpen) visit("", line, true);
}

async function* decodeChunks(file: OpenFile, format: TextFormat): AsyncIterable<string> {
  // In Windows-1252 each byte is a character, so no piece ends in the middle of one.
  const decoder = format.encoding === "windows-1252" ? undefined : new TextDecoder(format.encoding);
  for await (const chunk of file.chunks()) {
    for (let start = 0; start < chunk.length; start += DECODE_BYTES) {
      const bytes = chunk.subarray(start, start + DECODE_BYTES);
      yield decoder?.decode(bytes, { stream: true }) ?? decodeText(bytes, format);
    }
  }
  yield decoder?.decode() ?? "";
}
