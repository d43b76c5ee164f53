import { DeepError, type Lock } from "@deep/core";
import type { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { type Database, sqlStateOf } from "./database.js";

const SETUP_TIMEOUT_MS = 120_000;
const INSUFFICIENT_PRIVILEGE = "42501";

/** Makes what is missing, one worker at a time. All of the tables are LangGraph's, the store's too. */
export async function setUp({ schema, query }: Database, lock: Lock, saver: PostgresSaver): Promise<void> {
  const lease = await lock.acquire("setup", { timeoutMs: SETUP_TIMEOUT_MS });
  if (!lease) {
    const message = `Another worker is still setting up schema ${schema} after ${SETUP_TIMEOUT_MS} ms.`;
    throw new DeepError("database_unavailable", message);
  }
  try {
    await saver.setup();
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
  } catch (error) {
    if (sqlStateOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    // A role that may not create anything can still use tables that another role made.
    await query(`select task_path, expires_at from ${schema}.checkpoint_writes, ${schema}.store limit 0`).catch(() => {
      throw error;
    });
  } finally {
    await lease.release();
  }
}
