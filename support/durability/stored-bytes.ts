import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { querySql, type TestDatabase } from "./databases.js";
import { STORAGE_CASES } from "./storage-cases.js";

/** The column that names the thread, and each table's columns of data. The keyed tables have a row for each key. */
const POSTGRES = {
  thread: "thread_id",
  keyed: { checkpoint_blobs: "blob", checkpoint_writes: "blob" },
  others: { checkpoints: "checkpoint::text || metadata::text", checkpoint_large_values: "json" },
};
const SQLITE = {
  thread: "thread",
  keyed: { channel_values: "bytes", writes: "bytes" },
  others: { checkpoints: "checkpoint || metadata", large_values: "json" },
};

interface Measure {
  database: TestDatabase;
  checkpointer: BaseCheckpointSaver;
  size: number;
  /** Counts only the values and writes of this key of the state. */
  key?: string;
}

/** Runs a case on a new thread. Gives the size of its checkpoints, values and writes, before any compression. */
export async function bytesStoredBy(
  name: keyof typeof STORAGE_CASES,
  { database, checkpointer, size, key }: Measure,
): Promise<number> {
  const id = crypto.randomUUID();
  await STORAGE_CASES[name]({ checkpointer, config: { configurable: { thread_id: id } }, size });

  const { thread, keyed, others } = database.address.startsWith("postgresql:") ? POSTGRES : SQLITE;
  const [columns, filter] = key ? [keyed, `and channel = '${key}'`] : [{ ...keyed, ...others }, ""];
  const sizes = Object.entries(columns).map(
    ([table, column]) => `select octet_length(${column}) as size from ${table} where ${thread} = '${id}' ${filter}`,
  );
  const [row] = await querySql(database, `select sum(size) as bytes from (${sizes.join(" union all ")}) sizes`);
  return Number(row?.bytes);
}
