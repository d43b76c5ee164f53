import { DeepError, type Lock } from "@deep/core";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { asPool } from "./as-pool.js";
import { type Database, sqlStateOf } from "./database.js";
import { LARGE_VALUES } from "./large-values.js";

const SETUP_TIMEOUT_MS = 120_000;
const INSUFFICIENT_PRIVILEGE = "42501";
/** It is written in the comment of the table of large values, which every role may read. Format 1 has no such table. */
const FORMAT = 2;

/**
 * Makes what is missing, one worker at a time. All of the tables but that of large values are LangGraph's, the store's
 * too. A role that may create nothing can still use the tables that another role made, which may be those of format 1.
 */
export async function setUp(database: Database, lock: Lock): Promise<{ hasLargeValues: boolean }> {
  const { schema, query } = database;
  const lease = await lock.acquire("setup", { timeoutMs: SETUP_TIMEOUT_MS });
  if (!lease) {
    const message = `Another worker is still setting up schema ${schema} after ${SETUP_TIMEOUT_MS} ms.`;
    throw new DeepError("database_unavailable", message);
  }
  try {
    const format = await checkedFormat(database);
    await makeFormat1(database).catch(async (error: unknown) => {
      ignoreIfForbidden(error);
      await query(`select task_path, expires_at from ${schema}.checkpoint_writes, ${schema}.store limit 0`).catch(
        () => {
          throw error;
        },
      );
    });
    if (format < 2) await makeFormat2(database).catch(ignoreIfForbidden);
    const [access] = await query<{ is_granted: boolean | null }>(
      `select bool_and(has_table_privilege(to_regclass($1), action)) as is_granted
      from unnest('{select, insert, delete}'::text[]) action`,
      [`${schema}.${LARGE_VALUES}`],
    );
    return { hasLargeValues: access?.is_granted === true };
  } finally {
    await lease.release();
  }
}

async function checkedFormat({ schema, query }: Database): Promise<number> {
  const [table] = await query<{ comment: string | null }>(
    `select obj_description(pg_class.oid, 'pg_class') as comment
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace where nspname = (parse_ident($1))[1] and relname = $2`,
    [schema, LARGE_VALUES],
  );
  if (!table) return 1;
  // A dump can leave comments out.
  const format = Number(/^Deep format (\d+)$/.exec(table.comment ?? "")?.[1] ?? 2);
  if (format <= FORMAT) return format;
  const versions = `has format ${format}, and this version reads up to ${FORMAT}`;
  throw new DeepError("unsupported_format", `Schema ${schema} ${versions}. Upgrade @deep/postgres.`);
}

async function makeFormat1(database: Database): Promise<void> {
  const { schema, query } = database;
  await new PostgresSaver(asPool(database), undefined, { schema: schema.slice(1, -1) }).setup();
  // Even with "if not exists", making an index waits for every write to the table, and holds up later ones.
  const [index] = await query<{ id: unknown }>("select to_regclass($1) as id", [`${schema}.store_in_byte_order`]);
  if (index?.id !== null) return;
  await query(`
    create table if not exists ${schema}.store (
      namespace_path text not null, key text not null, value jsonb not null,
      created_at timestamptz default current_timestamp, updated_at timestamptz default current_timestamp,
      expires_at timestamptz,
      primary key (namespace_path, key)
    );
    create index store_in_byte_order on ${schema}.store (namespace_path collate "C", key collate "C")`);
}

async function makeFormat2({ schema, query }: Database): Promise<void> {
  const table = `${schema}.${LARGE_VALUES}`;
  await query(`
    create table ${table} (thread_id text, hash text, json bytea not null, primary key (thread_id, hash));
    create index on ${table} (hash);
    comment on table ${table} is 'Deep format 2'`);
}

function ignoreIfForbidden(error: unknown): void {
  if (sqlStateOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
}
