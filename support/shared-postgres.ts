import pg from "pg";
import { type PostgresServer, startPostgres } from "./postgres.js";

const VARIABLE = "DEEP_TEST_POSTGRES";

/** Vitest's global set-up: one server for all test files. Its workers inherit the variable. */
export async function setup(): Promise<() => Promise<void>> {
  const server = await startPostgres();
  process.env[VARIABLE] = server.connectionString;
  return server.stop;
}

/** An empty database on the tests' shared server. Outside the tests, it gets a server of its own. */
export async function createPostgresDatabase(): Promise<Omit<PostgresServer, "restart">> {
  const connectionString = process.env[VARIABLE];
  if (!connectionString) return startPostgres();

  const administer = async (sql: string): Promise<void> => {
    const client = new pg.Client({ connectionString });
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  const name = `test_${crypto.randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name}`);
  const drop = `drop database if exists ${name}`;
  return {
    connectionString: new URL(name, connectionString).href,
    // A pool's `end` returns while its connections still close. A plain drop waits for them, where force fails them.
    stop: () => administer(drop).catch(() => administer(`${drop} with (force)`)),
  };
}
