import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { createRequire } from "node:module";
import { join } from "node:path";
import { openPostgres, type PostgresStorage } from "@deep/postgres";
import { openSqlite, type SqliteOptions } from "@deep/sqlite";
import pg from "pg";
import { createPostgresDatabase } from "../shared-postgres.js";

export const KINDS = ["sqlite", "postgres"] as const;

export interface TestDatabase {
  /** A path or a connection string. */
  address: string;
  /** For other files. It is deleted with the database. */
  folder: string;
  stop(): Promise<void>;
}

export async function startDatabase(kind: (typeof KINDS)[number]): Promise<TestDatabase> {
  const folder = await mkdtemp(join(tmpdir(), "deep-durability-"));
  const server = kind === "postgres" ? await createPostgresDatabase() : undefined;
  return {
    address: server?.connectionString ?? join(folder, "agent.db"),
    folder,
    async stop() {
      await server?.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export function openStorage(
  address: string,
  options: Pick<SqliteOptions, "largeValues"> = {},
): Promise<PostgresStorage> {
  return address.startsWith("postgresql:")
    ? openPostgres({ connectionString: address, ...options })
    : openSqlite({ path: address, ...options });
}

/** Runs one statement past our savers, as an operator would. */
export async function querySql(
  { address }: Pick<TestDatabase, "address">,
  sql: string,
): Promise<Record<string, unknown>[]> {
  if (address.startsWith("postgresql:")) {
    const pool = new pg.Pool({ connectionString: address });
    return (await pool.query(sql).finally(() => pool.end())).rows;
  }
  // The driver is a dependency of that package alone.
  const Libsql = createRequire(new URL("../../packages/sqlite/", import.meta.url))("libsql");
  const connection = new Libsql(address);
  try {
    return connection.prepare(sql).all();
  } finally {
    connection.close();
  }
}

/** How many rows the tables of threads hold. */
export async function countThreadRows(database: Pick<TestDatabase, "address">): Promise<number> {
  const tables = database.address.startsWith("postgresql:")
    ? ["checkpoints", "checkpoint_blobs", "checkpoint_writes", "checkpoint_large_values"]
    : ["checkpoints", "channel_values", "writes", "large_values", "locks"];
  const counts = tables.map((table) => `(select count(*) from ${table})`);
  const [row] = await querySql(database, `select ${counts.join(" + ")} as count`);
  return Number(row?.count);
}
