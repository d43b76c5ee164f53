// Of 200 tools the model is given none. It finds the one that it needs, and the log has a plain call of that tool.
import { createAgent } from "@deep/core";
import { createToolSearchMiddleware } from "@deep/middleware-tool-search";
import { scriptedModel, toolOf } from "@deep/testing";

const tools = Array.from({ length: 200 }, (_, floor) => toolOf(`read_meter_${floor}`, () => `${floor * 3} kWh`));
const model = scriptedModel([
  { call: "search_tools", args: { query: "read_meter_42" } },
  { call: "call_tool", args: { name: "read_meter_42", arguments: "{}" } },
  "Meter 42 shows 126 kWh.",
]);
const agent = createAgent({ model, tools, middleware: [createToolSearchMiddleware()] });

const { messages } = await agent.invoke({ messages: "What does meter 42 show?" });
console.log(`Offered: ${model.requests[0]?.tools.map(({ name }) => name).join(", ")}`);
for (const { type, name, text } of messages) if (type === "tool") console.log(`${name}: ${text}`);
