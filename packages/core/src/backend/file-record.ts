import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { toBase64 } from "@exodus/bytes/base64.js";

/** A file as it is kept in state and in a store. */
export interface FileRecord {
  /** Text, or base64. Records from deepagents may also hold one string for each line, or raw bytes. */
  content: string | string[] | Uint8Array;
  encoding?: "base64";
  mimeType?: string;
  created_at: string;
  modified_at: string;
}

/** The record that follows `previous`. Its `modified_at` is always the later, so it can tell versions apart. */
export function createFileRecord(bytes: Uint8Array, previous?: FileRecord): FileRecord {
  const modified_at = new Date(Math.max(Date.now(), Date.parse(previous?.modified_at ?? "") + 1 || 0)).toISOString();
  const times = { created_at: previous?.created_at ?? modified_at, modified_at };
  const text = storableText(bytes);
  if (text !== undefined) return { content: text, mimeType: "text/plain", ...times };
  return { content: toBase64(bytes), encoding: "base64", mimeType: "application/octet-stream", ...times };
}

/** Postgres refuses NUL in JSON, so text that holds one is kept as base64 too. */
function storableText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function fileRecordBytes({ content, encoding }: FileRecord): Uint8Array {
  if (Array.isArray(content)) return new TextEncoder().encode(content.join("\n"));
  // A store that keeps JSON gives raw bytes back as an object with numbered keys.
  if (typeof content !== "string") return Uint8Array.from(Object.values(content));
  if (encoding !== "base64") return new TextEncoder().encode(content);
  return latin1fromString(atob(content));
}
