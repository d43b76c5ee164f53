// A task goes on after its parent has answered. The parent hears that it has ended at its next turn.
import { setTimeout as sleep } from "node:timers/promises";
import { createAgent } from "@deep/core";
import { asyncTasksOf, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";

const auditor = {
  name: "auditor",
  description: "Audits the books.",
  model: scriptedModel([() => sleep(200, "The books balance.")]),
};
const start = { call: "start_async_task", args: { description: "Audit the third quarter.", agentName: "auditor" } };

const agent = createAgent({
  model: scriptedModel([start, "The audit has begun.", "Yes, the audit has ended."]),
  middleware: [createAsyncSubAgentMiddleware({ subagents: [auditor] })],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "books" } };

await agent.invoke({ messages: "Audit the books." }, config);
const tasks = asyncTasksOf(agent, config);
while ((await tasks.list()).some(({ status }) => status === "running")) await sleep(50);
const { messages } = await agent.invoke({ messages: "Any news?" }, config);

for (const { type, text } of messages) if (text) console.log(`${type}: ${text}`);
console.log("Result:", (await tasks.list())[0]?.result);
