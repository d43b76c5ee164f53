import { decodeText, DeepError, encodeText, type TextFormat } from "@deep/core";
import * as prompt from "../prompt.js";
import { type Edit, replaceText } from "./replace-text.js";

const UTF_8: TextFormat = { encoding: "utf-8", bom: false };
/** Gives each byte a character of its own, and takes it back unchanged. */
const BYTES: TextFormat = { encoding: "windows-1252", bom: false };

/**
 * Edits UTF-8 that has stray bytes, which decoding and encoding again would destroy. The edit is made on the bytes, and
 * must give `expected`: what the same edit gave on the text.
 */
export function replaceAroundStrayBytes(bytes: Uint8Array, edit: Edit, expected: string): Uint8Array {
  const asBytes = (text: string): string => decodeText(encodeText(text, UTF_8), BYTES);
  const onBytes = { ...edit, oldText: asBytes(edit.oldText), newText: asBytes(edit.newText) };
  const before = decodeText(bytes, BYTES);
  let edited: Uint8Array;
  try {
    edited = encodeText(replaceText(before, onBytes).text, BYTES);
  } catch (cause) {
    throw new DeepError("bad_edit", prompt.STRAY_BYTES, { cause });
  }
  if (new TextDecoder().decode(edited) !== expected) throw new DeepError("bad_edit", prompt.STRAY_BYTES);
  return edited;
}

/**
 * Whether a change would rest on a guess. A file with a single byte beyond ASCII may be Windows-1252 or damaged UTF-8,
 * and the two write any other accent differently.
 */
export function needsUnknownEncoding({ encoding }: TextFormat, before: string, after: string): boolean {
  if (encoding !== "windows-1252") return false;
  const beyondAscii = (text: string): string => text.replace(/[^\x80-\uffff]+/g, "");
  const known = beyondAscii(before);
  return known.length === 1 && beyondAscii(after).replaceAll(known, "") !== "";
}
