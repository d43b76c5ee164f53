// Kills workers at random moments, on each database, and checks that every thread ends whole.
// Usage, from the repository's root: npx tsx support/durability/soak.ts [kills]
import { z } from "zod";
import { KINDS, startDatabase } from "./databases.js";
import { killAndResume } from "./kill-and-resume.js";

const kills = z.coerce.number().int().min(1).default(100).parse(process.argv[2]);

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    console.log(kind, await killAndResume(database, kills));
  } finally {
    await database.stop();
  }
}
