// The model asks which day suits. The run pauses, and goes on with the answer.
import { createAgent } from "@deep/core";
import { createAskUserMiddleware } from "@deep/middleware-ask-user";
import { scriptedModel } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";

const agent = createAgent({
  model: scriptedModel([
    { call: "ask_user", args: { question: "Which day?", choices: ["Thursday", "Friday"] } },
    ({ messages }) => `The table is booked for ${messages.at(-1)?.text}.`,
  ]),
  middleware: [createAskUserMiddleware()],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "dinner" } };

const paused = await agent.invoke({ messages: "Book a table for the team" }, config);
for (const { id = "", value } of paused.__interrupt__ ?? []) {
  console.log(value.question, value.choices);
  const { messages } = await agent.invoke(new Command({ resume: { [id]: "Friday" } }), config);
  console.log(messages.at(-1)?.text);
}
