// Writes the samples of stored data that the tests open. They guard a promise, so never rewrite one that was released.
// Usage, from the repository's root, with pg_dump on the PATH: npx tsx support/durability/write-fixtures.ts
import { constants, copyFileSync, writeFileSync } from "node:fs";
import { dumpPostgres } from "./dump.js";
import { KINDS, openStorage, startDatabase } from "./databases.js";
import { fixtureOf, writeDelegatedSample, writeSample } from "./sample.js";

const FORMAT = 2;

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    const storage = await openStorage(database.address);
    await writeSample(storage);
    await writeDelegatedSample(storage);
    await storage.close();
    if (kind === "sqlite") copyFileSync(database.address, fixtureOf(kind, FORMAT), constants.COPYFILE_EXCL);
    else writeFileSync(fixtureOf(kind, FORMAT), dumpPostgres(database.address), { flag: "wx" });
  } finally {
    await database.stop();
  }
}
