// A critic sends a wrong answer back. The user's stream has only the one that passed.
import { createAgent } from "@deep/core";
import { createReflectionMiddleware } from "@deep/middleware-reflection";
import { scriptedModel } from "@deep/testing";

const reflection = createReflectionMiddleware({
  criteria: "Every fact is right.",
  model: scriptedModel(["REVISE: That is the largest city, not the capital.", "APPROVE"]),
});
const agent = createAgent({
  model: scriptedModel(["Sydney.", "Canberra."]),
  middleware: [reflection],
  onEvent(event) {
    if (event.type === "reflection_reviewed") console.log(`Review ${event.round}: ${event.feedback ?? "approved"}`);
  },
});

const stream = await agent.stream({ messages: "What is the capital of Australia?" }, { streamMode: "messages" });
for await (const [message] of stream) console.log(`The user sees: ${message.text}`);
