// Two workers get the same message at once. One runs it, and the other waits and then gives the same answer.
import { createAgent } from "@deep/core";
import { openPostgres } from "@deep/postgres";
import { scriptedModel } from "@deep/testing";

const connectionString = process.env.DATABASE_URL;
if (!connectionString) {
  console.log("Set DATABASE_URL to run this example. It makes LangGraph's tables there.");
  process.exit(0);
}

const workers = await Promise.all([openPostgres({ connectionString }), openPostgres({ connectionString })]);
const model = scriptedModel(["Your order is placed."]);
const thread_id = crypto.randomUUID();
const input = { messages: [{ role: "user", content: "Order more tea.", id: "order-1" }] };

const results = await Promise.all(
  workers.map(({ checkpointer }) =>
    createAgent({ model, checkpointer }).invoke(input, { configurable: { thread_id } }),
  ),
);

console.log(results.map(({ messages }) => messages.at(-1)?.text));
console.log(`Model calls: ${model.requests.length}`);

await workers[0].checkpointer.deleteThread(thread_id);
await Promise.all(workers.map(({ close }) => close()));
