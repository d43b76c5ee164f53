import { afterAll, expect, test } from "vitest";
import { openStorage, startDatabase } from "#support/durability/databases.js";
import { bytesStoredBy } from "#support/durability/stored-bytes.js";

// What is stored is the loop's choice, so one saver is enough. The benchmark runs larger sizes on all three.
const database = await startDatabase("postgres");
const { checkpointer, close } = await openStorage(database.address);
afterAll(async () => {
  await close();
  await database.stop();
});

test.each([
  { name: "growingFile", size: 5 },
  { name: "stops", size: 5 },
  // At this size the messages would drown out the budget's own entries.
  { name: "budget", size: 5, key: "_budgetSpent" },
  { name: "orderedCalls", size: 20 },
] as const)("$name: ten times the work stores at most 15 times the bytes", async ({ name, size, ...only }) => {
  const small = await bytesStoredBy(name, { database, checkpointer, size, ...only });
  const large = await bytesStoredBy(name, { database, checkpointer, size: 10 * size, ...only });

  expect(large / small).toBeGreaterThan(5);
  expect(large / small).toBeLessThanOrEqual(15);
});
