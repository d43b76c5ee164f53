import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openPostgres, type PostgresStorage } from "@deep/postgres";
import { openSqlite } from "@deep/sqlite";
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

export function openStorage(address: string): Promise<PostgresStorage> {
  return address.startsWith("postgresql:")
    ? openPostgres({ connectionString: address })
    : openSqlite({ path: address });
}
