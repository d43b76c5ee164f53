// Writes the samples of stored data that the tests open. They guard a promise, so never rewrite one that was released.
// Usage, from the repository's root, with pg_dump on the PATH: npx tsx support/durability/write-fixtures.ts
import { copyFileSync, writeFileSync } from "node:fs";
import { dumpPostgres } from "./dump.js";
import { KINDS, openStorage, startDatabase } from "./databases.js";
import { FIXTURES, writeSample } from "./sample.js";

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    const storage = await openStorage(database.address);
    await writeSample(storage);
    await storage.close();
    if (kind === "sqlite") copyFileSync(database.address, FIXTURES.sqlite);
    else writeFileSync(FIXTURES.postgres, dumpPostgres(database.address));
  } finally {
    await database.stop();
  }
}
