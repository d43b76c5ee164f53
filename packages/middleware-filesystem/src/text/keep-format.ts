import { decodeText, encodeText, type TextFormat } from "@deep/core";
import * as prompt from "../prompt.js";
import { needsUnknownEncoding } from "./stray-bytes.js";
import { endsLinesWithCr, type OpenFile } from "./text-file.js";

const UTF_8: TextFormat = { encoding: "utf-8", bom: false };

export interface Encoded {
  bytes: Uint8Array;
  /** With the line ends that were written. */
  text: string;
  notes: string[];
}

/** `read_file` shows neither an encoding nor line ends, so new content takes those of the file that it replaces. */
export function encodeLike(old: OpenFile | undefined, content: string): Encoded {
  if (!old?.format) return { bytes: encodeText(content, UTF_8), text: content, notes: [] };

  const before = decodeText(old.head, old.format);
  // Content that spells out a CR has line ends of its own.
  const lineEnd = content.includes("\r") ? "\n" : usualLineEnd(before);
  const body = old.format.bom ? content.replace(/^\ufeff/, "") : content;
  const text = body.replaceAll("\n", lineEnd);
  const format = canHold(old.format, text) && !needsUnknownEncoding(old.format, before, text) ? old.format : UTF_8;
  const kept = [
    format.encoding !== "utf-8" && `${format.encoding} encoding`,
    format.bom && "byte order mark",
    text !== body && `${lineEnd === "\r" ? "CR" : "CRLF"} line ends`,
  ].filter((each) => each !== false);
  const notes = [kept.length > 0 && prompt.keptFormat(kept), format !== old.format && prompt.NOW_UTF_8];
  return { bytes: encodeText(text, format), text, notes: notes.filter((each) => each !== false) };
}

function usualLineEnd(text: string): string {
  if (endsLinesWithCr(text)) return "\r";
  const countOf = (lineEnd: string): number => text.split(lineEnd).length - 1;
  return countOf("\r\n") > countOf("\n") / 2 ? "\r\n" : "\n";
}

function canHold(format: TextFormat, text: string): boolean {
  try {
    encodeText(text, format);
    return true;
  } catch {
    return false;
  }
}
