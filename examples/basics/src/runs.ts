// A run outlives its worker: one closes in the middle of it, and another finishes it.
import { createAgent } from "@deep/core";
import { createRuns } from "@deep/runs";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";

const storage = await openSqlite({ path: ":memory:" });
const usage = { inputTokens: 900, outputTokens: 50 };
const agent = createAgent({
  model: scriptedModel([
    { calls: [{ call: "book" }], usage },
    { text: "Your train is booked.", usage },
  ]),
  tools: [toolOf("book", () => void deploy())],
  checkpointer: storage.checkpointer,
});
const options = { agent, storage, prices: { "*": { inputPerMillion: 3, outputPerMillion: 15 } } };
const web = await createRuns({ ...options, limits: { maxRunning: 0 } });
let worker = await createRuns(options);

async function deploy(): Promise<void> {
  await worker.close();
  worker = await createRuns(options);
}

const where = { userId: "ada", threadId: "trip" };
await web.send(where, "Book a train to Porto");
for await (const event of web.watch(where)) {
  if (event.type !== "status") continue;
  console.log(`Event ${event.seq}: ${event.status}`);
  if (event.status !== "queued" && event.status !== "running") break;
}
console.log("Spent:", await web.usage({ userId: "ada" }));

await web.deleteUser("ada");
console.log("Threads after deleting the user:", await web.list({ userId: "ada" }));
await Promise.all([web.close(), worker.close()]);
await storage.close();
