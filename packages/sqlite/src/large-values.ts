import { createHash } from "node:crypto";
import { DeepError } from "@deep/core";
import { joinLargeStrings, splitLargeStrings } from "@deep/core/kit";
import type { SerializerProtocol } from "@langchain/langgraph-checkpoint";
import type { Database } from "./database.js";

/**
 * The type of a row whose long strings are in `large_values`. Their marker and their hashes follow, each after a space,
 * so that pruning can tell which are in use without decoding anything.
 */
const SPLIT_JSON = "json-of-deep-format-2";

export interface Encoded {
  type: string;
  bytes: Uint8Array;
  /** The strings that were taken out, by hash. */
  large: Map<string, string>;
}

export async function encodeInline(serde: SerializerProtocol, value: unknown): Promise<Encoded> {
  const [type, bytes] = await serde.dumpsTyped(value);
  return { type, bytes, large: new Map() };
}

export async function encodeSplit(serde: SerializerProtocol, value: unknown): Promise<Encoded> {
  const split = splitLargeStrings(value);
  if (!split) return encodeInline(serde, value);
  // UTF-8 would give one hash to strings that differ in an unpaired surrogate.
  const hashOf = (text: string): string => createHash("sha256").update(text, "utf16le").digest("base64url");
  const large = new Map(split.strings.map((text) => [hashOf(text), text]));
  const [, bytes] = await serde.dumpsTyped(split.rest);
  return { type: [SPLIT_JSON, split.marker, ...large.keys()].join(" "), bytes, large };
}

/** `large` is what `readLargeValues` gave for the row. */
export function decode(
  serde: SerializerProtocol,
  { type, bytes }: { type: string; bytes: ArrayBuffer },
  large: Map<string, string>,
): Promise<unknown> {
  const [name, marker = "", ...hashes] = type.split(" ");
  if (name !== SPLIT_JSON) return serde.loadsTyped(type, new Uint8Array(bytes));
  const strings = hashes.map((hash) => large.get(hash) ?? missing(hash));
  return joinLargeStrings(new TextDecoder().decode(bytes), { marker, strings }, (json) =>
    serde.loadsTyped("json", json),
  );
}

/** Call it in the transaction that writes the rows. */
export function writeLargeValues(database: Database, thread: string, rows: Encoded[]): void {
  for (const [hash, text] of rows.flatMap(({ large }) => [...large])) {
    if (database.all("select 1 from large_values where thread = ? and hash = ?", thread, hash).length > 0) continue;
    database.run("insert into large_values values (?, ?, ?)", thread, hash, JSON.stringify(text));
  }
}

/** Call it in the transaction that read the rows. */
export function readLargeValues(database: Database, thread: string, rows: { type: string }[]): Map<string, string> {
  const select = "select json from large_values where thread = ? and hash = ?";
  return new Map(
    hashesIn(rows).flatMap((hash) =>
      database.all<{ json: string }>(select, thread, hash).map(({ json }) => [hash, JSON.parse(json)] as const),
    ),
  );
}

/** Deletes those of a thread's large values to which none of its rows refers. */
export function deleteUnusedLargeValues(database: Database, thread: string): void {
  // A file of format 1 has no such table, but another process may add it at any time.
  if (database.all("select 1 from sqlite_master where name = 'large_values'").length === 0) return;
  const rows = database.all<{ type: string }>(
    "select type from channel_values where thread = ?1 union select type from writes where thread = ?1",
    thread,
  );
  const remove = "delete from large_values where thread = ? and hash not in (select value from json_each(?))";
  database.run(remove, thread, JSON.stringify(hashesIn(rows)));
}

function hashesIn(rows: { type: string }[]): string[] {
  return [...new Set(rows.flatMap(({ type }) => (type.startsWith(SPLIT_JSON) ? type.split(" ").slice(2) : [])))];
}

function missing(hash: string): never {
  const advice = "Restore that table from a backup, or delete the thread.";
  throw new DeepError("database_failed", `The table large_values lacks ${hash}, which the thread needs. ${advice}`);
}
