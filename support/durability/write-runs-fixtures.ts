// Writes the samples of the tables of runs. They guard a promise, so never rewrite one that was released.
// Usage, from the repository's root, with pg_dump on the PATH: npx tsx support/durability/write-runs-fixtures.ts
import { constants, copyFileSync, writeFileSync } from "node:fs";
import { KINDS, openStorage, startDatabase } from "./databases.js";
import { dumpPostgres } from "./dump.js";
import { openSampleRuns, runsFixtureOf } from "./runs-sample.js";

const FORMAT = 1;
const userId = "ada@example.com";

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    const storage = await openStorage(database.address);
    const worker = await openSampleRuns(storage);
    for (const [threadId, message] of Object.entries({ done: "Launch 🚀", waiting: "ask" })) {
      await worker.send({ userId, threadId }, message, { id: "first" });
      for await (const event of worker.watch({ userId, threadId })) {
        if (event.type === "status" && event.status === threadId) break;
      }
    }
    await worker.close();
    const sender = await openSampleRuns(storage, { maxRunning: 0 });
    for (const threadId of ["stopped", "queued"]) await sender.send({ userId, threadId }, threadId);
    await sender.stop({ userId, threadId: "stopped" });
    await sender.close();
    await storage.close();
    if (kind === "sqlite") copyFileSync(database.address, runsFixtureOf(kind, FORMAT), constants.COPYFILE_EXCL);
    else writeFileSync(runsFixtureOf(kind, FORMAT), dumpPostgres(database.address), { flag: "wx" });
  } finally {
    await database.stop();
  }
}
