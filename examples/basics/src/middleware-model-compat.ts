// Half an emoji would make most providers refuse every request of the thread. The request gets a whole character.
import { createAgent } from "@deep/core";
import { createModelCompatMiddleware } from "@deep/middleware-model-compat";
import { scriptedModel } from "@deep/testing";

const model = scriptedModel(["The title was cut in the middle of an emoji."]);
const agent = createAgent({ model, middleware: [createModelCompatMiddleware()] });

const { messages } = await agent.invoke({ messages: `What is wrong with this title? ${"Launch 🚀".slice(0, 8)}` });

console.log("In the log:", JSON.stringify(messages[0]?.text));
console.log("Sent:", JSON.stringify(model.requests[0]?.messages[0]?.text));
