// For the benchmark: prints, as JSON, the bytes that one case stores with each saver at each of the given sizes.
// Usage, from the repository's root: npx tsx support/durability/measure-storage.ts growingFile 40 400
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { KINDS, openStorage, startDatabase } from "./databases.js";
import type { STORAGE_CASES } from "./storage-cases.js";
import { bytesStoredBy } from "./stored-bytes.js";

// The benchmark passes the name of a case.
const [name, ...sizes] = process.argv.slice(2) as [keyof typeof STORAGE_CASES, ...string[]];
const bytes: Record<string, number[]> = {};

for (const kind of KINDS) {
  const database = await startDatabase(kind);
  const storage = await openStorage(database.address);
  const stock = kind === "postgres" ? PostgresSaver.fromConnString(database.address) : undefined;
  try {
    for (const [saver, checkpointer] of Object.entries({ [kind]: storage.checkpointer, ...(stock && { stock }) })) {
      for (const size of sizes)
        (bytes[saver] ??= []).push(await bytesStoredBy(name, { database, checkpointer, size: Number(size) }));
    }
  } finally {
    await Promise.all([storage.close(), stock?.end()]);
    await database.stop();
  }
}
console.log(JSON.stringify(bytes));
