// An excluded tool is not offered, and a call to it is refused.
import { createAgent } from "@deep/core";
import { createToolFilterMiddleware } from "@deep/middleware-tool-filter";
import { scriptedModel, toolOf } from "@deep/testing";

const model = scriptedModel([{ call: "deploy" }, "I cannot deploy from here."]);
const agent = createAgent({
  model,
  tools: [toolOf("search"), toolOf("deploy", () => console.log("This never runs."))],
  middleware: [createToolFilterMiddleware({ exclude: ["deploy"] })],
});

const { messages } = await agent.invoke({ messages: "Ship it" });

console.log(`Offered: ${model.requests[0]?.tools.map(({ name }) => name).join(", ")}`);
for (const { type, text } of messages.slice(-2)) console.log(`${type}: ${text}`);
