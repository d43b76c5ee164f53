import { copyFileSync, readFileSync } from "node:fs";
import pg from "pg";
import { onTestFinished } from "vitest";
import { type KINDS, openStorage, startDatabase } from "./databases.js";

/** Opens a copy of a fixture, which lasts until the test ends. */
export async function openFixture(
  kind: (typeof KINDS)[number],
  fixture: URL,
  options?: Parameters<typeof openStorage>[1],
) {
  const database = await startDatabase(kind);
  onTestFinished(() => database.stop());
  if (kind === "sqlite") copyFileSync(fixture, database.address);
  else {
    const pool = new pg.Pool({ connectionString: database.address });
    await pool.query(readFileSync(fixture, "utf8"));
    await pool.end();
  }
  const storage = await openStorage(database.address, options);
  onTestFinished(storage.close);
  return { ...storage, database };
}
