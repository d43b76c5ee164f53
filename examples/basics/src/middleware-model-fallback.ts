// A rate limit moves the call to a second model, and the first is left alone while it cools down.
import { createAgent } from "@deep/core";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { scriptedModel } from "@deep/testing";

const rateLimit = Object.assign(new Error("Too many requests."), { status: 429, headers: { "retry-after": "60" } });
const primary = scriptedModel([rateLimit]);
const backup = scriptedModel(() => "The backup answers.");

const agent = createAgent({
  model: primary,
  middleware: [createModelFallbackMiddleware({ models: [backup] })],
  onEvent(event) {
    if (event.type === "model_failed") console.log(`Failed (${event.kind}): ${event.message}`);
  },
});

for (const question of ["Are you there?", "And now?"]) {
  const { messages } = await agent.invoke({ messages: question });
  console.log(`${question} ${messages.at(-1)?.text}`);
}
console.log(`Calls to the primary: ${primary.requests.length}. To the backup: ${backup.requests.length}.`);
