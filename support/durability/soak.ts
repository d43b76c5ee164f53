// On each database, kills workers at random moments and checks that every thread ends whole. Then plays the simulation.
// Usage: npm run soak -- [kills] [seeds]
import { z } from "zod";
import { runSeeds } from "../simulation/run-seeds.js";
import { KINDS, startDatabase } from "./databases.js";
import { killAndResume } from "./kill-and-resume.js";

const count = z.coerce.number().int().min(1);
const kills = count.default(100).parse(process.argv[2]);
const seeds = Math.ceil(count.default(10_000).parse(process.argv[3]) / KINDS.length);

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  try {
    console.log(kind, await killAndResume(database, kills));
  } finally {
    await database.stop();
  }
}

const runs = KINDS.map((database, index) => runSeeds({ database, from: 1 + index * seeds, seeds }));
for (const run of await Promise.allSettled(runs)) {
  console.log(run.status === "fulfilled" ? run.value : String(run.reason));
  if (run.status === "rejected") process.exitCode = 1;
}
