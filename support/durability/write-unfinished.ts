// Writes the fixtures of `unfinished.ts`. They are worth something only if release 0.1 wrote them, so never run it here.
// Usage: copy both files into a checkout of that release, and there: npx tsx support/durability/write-unfinished.ts
import { constants, copyFileSync, writeFileSync } from "node:fs";
import { KINDS, openStorage, startDatabase } from "./databases.js";
import { dumpPostgres } from "./dump.js";
import { leaveStopped, leaveWaiting, unfinishedFixtureOf } from "./unfinished.js";

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    const { checkpointer, close } = await openStorage(database.address);
    await leaveWaiting(checkpointer);
    await leaveStopped(checkpointer);
    await close();
    if (kind === "sqlite") copyFileSync(database.address, unfinishedFixtureOf(kind), constants.COPYFILE_EXCL);
    else writeFileSync(unfinishedFixtureOf(kind), dumpPostgres(database.address), { flag: "wx" });
  } finally {
    await database.stop();
  }
}
