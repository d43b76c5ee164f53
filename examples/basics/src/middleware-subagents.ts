// A parent hands two tasks to a role that may only search. Both run at once, and only their answers come back.
import { createAgent } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";

const scout = {
  name: "scout",
  description: "Looks up one fact.",
  tools: ["search"],
  model: scriptedModel(({ messages }) => {
    const last = messages.at(-1);
    return last?.type === "tool" ? last.text : { call: "search", args: { city: last?.text } };
  }),
};
const ask = (description: string) => ({ call: "task", args: { description, subagent_type: "scout" } });

const agent = createAgent({
  model: scriptedModel([[ask("Oslo"), ask("Lisbon")], "Lisbon is warmer."]),
  tools: [toolOf("search", ({ city }) => (city === "Oslo" ? "Oslo: 4 °C" : "Lisbon: 17 °C")), toolOf("book_flight")],
  middleware: [createSubAgentMiddleware({ subagents: [scout] })],
});

const { messages } = await agent.invoke({ messages: "Which is warmer, Oslo or Lisbon?" });

for (const { type, text } of messages) if (text) console.log(`${type}: ${text}`);
console.log(
  "The scout's tools:",
  scout.model.requests[0]?.tools.map(({ name }) => name),
);
