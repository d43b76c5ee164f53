import { createHash } from "node:crypto";
import { decodeText, detectTextFormat, encodeText, type TextFormat } from "@deep/core";

/** A larger file is never sent to the editor or asked of it. */
export const MAX_BUFFER_BYTES = 8 * 1024 * 1024;

const UTF_8: TextFormat = { encoding: "utf-8", bom: false };
const BOM = "\ufeff";

export interface Decoded {
  text: string;
  format: TextFormat;
}

/** `undefined` for bytes that no editor would hold as text. */
export function decode(bytes: Uint8Array): Decoded | undefined {
  const format = bytes.length <= MAX_BUFFER_BYTES ? detectTextFormat(bytes) : undefined;
  return format && { text: decodeText(bytes, format), format };
}

/** The same for two texts that differ only in what editors change when they open a file: the mark and the line ends. */
export function digestOf(text: string): string {
  return createHash("sha256").update(plain(text)).digest("base64url").slice(0, 22);
}

/** Whether the editor took the file for another encoding. Written back, its text would destroy the file. */
export function isMisread(buffer: string, { text, format }: Decoded): boolean {
  return format.encoding !== "utf-8" && ["\ufffd", "\0"].some((sign) => buffer.includes(sign) && !text.includes(sign));
}

/** A buffer as it would be saved over `saved`: in that encoding if it fits, and with those line ends. */
export function toBytes(buffer: string, saved: Decoded | undefined): Uint8Array {
  const text = saved && hidesLineEnds(buffer, saved) ? plain(buffer).replaceAll("\n", "\r\n") : withoutBom(buffer);
  try {
    return encodeText(text, saved?.format ?? UTF_8);
  } catch {
    return new TextEncoder().encode(text);
  }
}

/** New text in the form in which the editor gave the old. */
export function toBuffer({ text }: Decoded, buffer: string, saved: Decoded | undefined): string {
  const mark = buffer.startsWith(BOM) ? BOM : "";
  return mark + (saved && hidesLineEnds(buffer, saved) ? plain(text) : text);
}

function hidesLineEnds(buffer: string, { text }: Decoded): boolean {
  return !buffer.includes("\r\n") && text.split("\r\n").length - 1 > (text.split("\n").length - 1) / 2;
}

function plain(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, "\n");
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
