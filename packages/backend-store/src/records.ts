import { createHash } from "node:crypto";
import { type Entry, type FileRecord, fileRecordBytes } from "@deep/core";

/** `undefined` if the value is something else that the app keeps in the store. */
export function toRecord(value: Record<string, unknown>): FileRecord | undefined {
  const { content } = value;
  // The cast trusts the times, which are only passed on; `content` is checked below.
  const record = value as unknown as FileRecord;
  if (typeof content === "string" || Array.isArray(content) || ArrayBuffer.isView(content)) return record;
  if (typeof content !== "object" || content === null) return undefined;
  // deepagents stores raw bytes. JSON makes a Buffer `{ type, data }`, and any other array of bytes numbered keys.
  if ("data" in content && Array.isArray(content.data)) return { ...record, content: Uint8Array.from(content.data) };
  return "0" in content || Object.keys(content).length === 0 ? record : undefined;
}

/** Decodes nothing for the usual record, since a listing makes one of these for each file. */
export function fileEntry(path: string, record: FileRecord): Entry {
  const { content, encoding = "utf8", modified_at: modifiedAt } = record;
  const size = typeof content === "string" ? Buffer.byteLength(content, encoding) : fileRecordBytes(record).length;
  return { path, type: "file", size, modifiedAt };
}

/** An app may change a record and leave its time, so the version also has a hash of the content. */
export function versionOf(record: FileRecord, bytes = fileRecordBytes(record)): string {
  return `${record.modified_at}/${createHash("sha256").update(bytes).digest("base64url").slice(0, 16)}`;
}
