import { createHash } from "node:crypto";
import { DeepError } from "@deep/core";
import { joinLargeStrings, loadJson, splitLargeStrings } from "@deep/core/kit";
import { JsonPlusSerializer } from "@langchain/langgraph-checkpoint";
import { LRUCache } from "lru-cache";
import type { Database, Query } from "./database.js";

export const LARGE_VALUES = "checkpoint_large_values";

/**
 * The type of a row whose long strings are in that table. Their marker and their hashes follow, each after a space, so
 * that pruning can tell which are in use without decoding anything.
 */
const SPLIT_JSON = "json-of-deep-format-2";
const MAX_CACHED_LENGTH = 64 * 1024 * 1024;

/** In SQL: whether a row's type is one that this serializer writes as JSON. */
export const IS_JSON = `(type = 'json' or type like '${SPLIT_JSON} %')`;

/** Selects bytes as `blob`, or as `text` where they are known to be UTF-8. Bytes travel as hex, at twice the size. */
export function jsonAsText(column: string, isUtf8 = "true"): string {
  const isText = `${isUtf8} and getdatabaseencoding() = 'UTF8'`;
  return `case when not (${isText}) then ${column} end as blob,
    case when ${isText} then convert_from(${column}, 'UTF8') end as text`;
}

export interface Encoded {
  type: string;
  blob: Uint8Array;
  /** The strings that were taken out, by hash. */
  large?: Map<string, string>;
}

/** Also reads the rows of format 2. LangGraph's saver does not tell it their thread, so it finds strings by hash alone. */
export class LargeValueSerializer extends JsonPlusSerializer {
  readonly #database: Database;
  /** Rows that refer to one string then share it. */
  readonly #strings = new LRUCache<string, string>({
    maxSize: MAX_CACHED_LENGTH,
    sizeCalculation: (text) => text.length,
  });

  constructor(database: Database) {
    super();
    this.#database = database;
  }

  async dumpSplit(value: unknown): Promise<Encoded> {
    const split = splitLargeStrings(value);
    const [type, blob] = await this.dumpsTyped(split ? split.rest : value);
    if (!split) return { type, blob };
    // UTF-8 would give one hash to strings that differ in an unpaired surrogate.
    const hashOf = (text: string): string => createHash("sha256").update(text, "utf16le").digest("base64url");
    const large = new Map(split.strings.map((text) => [hashOf(text), text]));
    return { type: [SPLIT_JSON, split.marker, ...large.keys()].join(" "), blob, large };
  }

  override async loadsTyped(type: string, data: Uint8Array | string): Promise<unknown> {
    const [name, marker = "", ...hashes] = type.split(" ");
    if (name !== "json" && name !== SPLIT_JSON) return super.loadsTyped(type, data);
    const json = typeof data === "string" ? data : new TextDecoder().decode(data);
    const load = (text: string): Promise<unknown> => loadJson(text, (part) => super.loadsTyped("json", part));
    return name === "json" ? load(json) : joinLargeStrings(json, { marker, strings: await this.#read(hashes) }, load);
  }

  /** Spares the loads of these rows a query each. */
  async fetchStringsOf(rows: { type: string }[]): Promise<void> {
    const hashes = rows.flatMap(({ type }) => (type.startsWith(SPLIT_JSON) ? type.split(" ").slice(2) : []));
    await this.#read([...new Set(hashes)]);
  }

  async #read(hashes: string[]): Promise<string[]> {
    const found = new Map(hashes.map((hash) => [hash, this.#strings.get(hash)]));
    const wanted = hashes.filter((hash) => !found.get(hash));
    const select = `select name as hash, ${jsonAsText("json")} from unnest($1::text[]) name,
      lateral (select json from ${this.#database.schema}.${LARGE_VALUES} where hash = name limit 1) stored`;
    type Row = { hash: string; blob: Buffer; text: string | null };
    const rows = wanted.length > 0 ? await this.#database.prepared<Row>(select, [wanted]) : [];
    for (const { hash, blob, text: json } of rows) {
      const text: string = JSON.parse(json ?? blob.toString());
      found.set(hash, text);
      this.#strings.set(hash, text);
    }
    return hashes.map((hash) => found.get(hash) ?? missing(hash));
  }
}

/** Sends only the strings that the thread lacks. Call it inside the thread's gate, where pruning cannot remove one. */
export async function writeLargeValues(
  query: Query,
  { schema, thread, large }: { schema: string; thread: string; large: Map<string, string> },
): Promise<void> {
  const table = `${schema}.${LARGE_VALUES}`;
  const lacking = await query<{ name: string }>(
    // In one order, so that two saves of the same strings cannot wait for each other.
    `select name from unnest($2::text[]) name
    where not exists (select from ${table} where thread_id = $1 and hash = name) order by name`,
    [thread, [...large.keys()]],
  );
  for (const { name } of lacking) {
    const json = Buffer.from(JSON.stringify(large.get(name)));
    await query(`insert into ${table} values ($1, $2, $3) on conflict do nothing`, [thread, name, json]);
  }
}

/** Whether any of a thread's rows refers to a large value. This needs no access to their table. */
export async function refersToLargeValues(query: Query, schema: string, thread: string): Promise<boolean> {
  return (await query(`${splitTypes(schema)} limit 1`, [thread])).length > 0;
}

export async function deleteUnusedLargeValues(query: Query, schema: string, thread: string): Promise<void> {
  await query(
    `delete from ${schema}.${LARGE_VALUES} where thread_id = $1
      and hash not in (select unnest(string_to_array(type, ' ')) from (${splitTypes(schema)}) types)`,
    [thread],
  );
}

function splitTypes(schema: string): string {
  return ["checkpoint_blobs", "checkpoint_writes"]
    .map((table) => `select type from ${schema}.${table} where thread_id = $1 and type like '${SPLIT_JSON} %'`)
    .join(" union all ");
}

function missing(hash: string): never {
  const advice = "If the thread was being deleted or pruned, read it again. If not, restore that table from a backup.";
  throw new DeepError("database_failed", `The table ${LARGE_VALUES} lacks ${hash}, which the thread needs. ${advice}`);
}
