import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import pg from "pg";

export type SaverName = "none" | "stock" | "deep";

export interface Database {
  saver: SaverName;
  connectionString: string;
  checkpointer: BaseCheckpointSaver | undefined;
  /** The serialised size of a thread's checkpoints, values and writes, before Postgres compresses them. */
  bytesOf(threadId: string): Promise<number>;
  checkpointsOf(threadId: string): Promise<number>;
  close(): Promise<void>;
}

export async function openDatabase(saver: SaverName, connectionString: string): Promise<Database> {
  const pool = new pg.Pool({ connectionString });
  const number = async (sql: string, threadId: string): Promise<number> =>
    Number((await pool.query(sql, [threadId])).rows[0].n);
  const deep = saver === "deep" ? await (await import("@deep/postgres")).openPostgres({ connectionString }) : undefined;
  const stock = saver === "stock" ? new PostgresSaver(pool) : undefined;
  await stock?.setup();
  return {
    saver,
    connectionString,
    checkpointer: deep?.checkpointer ?? stock,
    bytesOf: (threadId) =>
      number(
        `select sum(size) as n from (
           select octet_length(checkpoint::text) + octet_length(metadata::text) as size from checkpoints where thread_id = $1
           union all select octet_length(blob) from checkpoint_blobs where thread_id = $1
           union all select octet_length(blob) from checkpoint_writes where thread_id = $1
           ${deep ? "union all select octet_length(json) from checkpoint_large_values where thread_id = $1" : ""}) sizes`,
        threadId,
      ),
    checkpointsOf: (threadId) => number("select count(*) as n from checkpoints where thread_id = $1", threadId),
    async close() {
      await deep?.close();
      await pool.end();
    },
  };
}
