// Plays seeded scenarios with injected faults, and checks Deep's promises after each.
// Usage: npm run simulate -- [--from 1] [--seeds 300] [--database sqlite|postgres]
import { parseArgs } from "node:util";
import { z } from "zod";
import { KINDS, openStorage, startDatabase } from "../durability/databases.js";
import { simulateSeed, type Tally } from "./simulate.js";

const MAX_FAILURES = 5;

const count = z.coerce.number().int().min(1);
const text = { type: "string" } as const;
const {
  from,
  seeds,
  database: kind,
} = z
  .object({ from: count.default(1), seeds: count.default(300), database: z.enum(KINDS).default("sqlite") })
  .parse(parseArgs({ options: { from: text, seeds: text, database: text } }).values);

const database = await startDatabase(kind);
const storage = await openStorage(database.address);
const site = { saver: storage.checkpointer, store: storage.store, folder: database.folder };
const tally: Tally = {};
let [played, failures] = [0, 0];
for (; played < seeds && failures < MAX_FAILURES; played++) {
  await simulateSeed(from + played, site, tally).catch((error: Error) => {
    console.error(`${error.message} --database ${kind}\n`);
    failures++;
  });
}
await storage.close();
await database.stop();
console.log(`${kind}: ${played} seeds from ${from}, of which ${failures} failed. Faults that struck:`, tally);
process.exitCode = failures > 0 ? 1 : 0;
