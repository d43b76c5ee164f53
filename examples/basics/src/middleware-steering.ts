// The user writes twice while a tool runs. One message enters at once, and the other when the agent would stop.
import { createAgent } from "@deep/core";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { scriptedModel, toolOf } from "@deep/testing";

const inbox = createInbox();
const searchHotels = toolOf("search_hotels", async () => {
  await inbox.send("trip", "Then find a train.", { when: "end" });
  await inbox.send("trip", "Under 100 euros, please.");
  return "The Linden, 140 euros. The Anchor, 90 euros.";
});
const agent = createAgent({
  model: scriptedModel([{ call: "search_hotels" }, "Take the Anchor.", "There is a train at 9:12."]),
  tools: [searchHotels],
  middleware: [createSteeringMiddleware({ inbox })],
});

const { messages } = await agent.invoke({ messages: "Find a hotel in Ghent" }, { configurable: { thread_id: "trip" } });
for (const { type, text } of messages) if (text) console.log(`${type}: ${text}`);
