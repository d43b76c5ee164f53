// What a user says in one thread is recalled in their next, and never in another user's.
import { createAgent } from "@deep/core";
import { createRecallMiddleware, SqliteRecallIndex } from "@deep/middleware-recall";
import { scriptedModel } from "@deep/testing";

const index = new SqliteRecallIndex({ path: ":memory:" });
const summarizer = scriptedModel(["Tea\nDrinks only green tea.", "Order\nOrdered tea.", "Order\nOrdered tea."]);
const agent = createAgent({
  model: scriptedModel(({ system }) => (system.includes("green tea") ? "Green, as always." : "Which kind?")),
  middleware: [createRecallMiddleware({ index, model: summarizer })],
});

await agent.invoke({ messages: "I only drink green tea" }, { configurable: { user_id: "ada", thread_id: "first" } });

for (const user_id of ["ada", "bob"]) {
  const configurable = { user_id, thread_id: `order-${user_id}` };
  const { messages } = await agent.invoke({ messages: "Order me some tea" }, { configurable });
  console.log(`To ${user_id}:`, messages.at(-1)?.text);
}

await index.forgetUser("ada");
console.log("After forgetting ada:", await index.search("ada", "tea", { limit: 5 }));
await index.close();
