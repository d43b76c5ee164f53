import { createAgent } from "@deep/core";
import { asyncTasksOf, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { expect } from "vitest";

export const start = (description) => ({ call: "start_async_task", args: { description, agentName: "worker" } });

/** A parent with one subagent, "worker", whose model makes the calls that a test asks for. */
export function parentOf(subagent, { limits, middleware = [], ...options } = {}) {
  const replies = [];
  const model = scriptedModel(() => replies.shift() ?? "Done.");
  const subagents = [{ name: "worker", description: "Works.", ...subagent }];
  const events = [];
  const agent = createAgent({
    model,
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
    middleware: [createAsyncSubAgentMiddleware({ subagents, ...limits }), ...middleware],
    ...options,
  });

  function thread(thread_id = crypto.randomUUID(), runConfig = {}) {
    const config = { ...runConfig, configurable: { thread_id, user_id: "u1" } };
    const tasks = asyncTasksOf(agent, config);
    async function turn(calls = [], input = {}) {
      if (calls.length > 0) replies.push(calls);
      const result = await agent.invoke({ messages: "Go.", ...input }, config);
      const added = result.messages.slice(result.messages.findLastIndex(({ text }) => text === "Go.") + 1);
      const of = (type) => added.filter((message) => message.type === type);
      return { ...result, results: of("tool"), notices: of("human").map(({ text }) => text) };
    }
    const call = async (name, args) => (await turn([{ call: `${name}_async_task`, args }])).results[0];
    const begin = async (description) => (await turn([start(description)])).results[0].text.split(" ").at(-1);
    async function until(status, taskId) {
      const find = async () => (await tasks.list()).find((task) => task.taskId === taskId);
      await expect.poll(find, { timeout: 45_000 }).toMatchObject({ status });
      return find();
    }
    return { config, tasks, turn, call, begin, until };
  }
  return { agent, model, replies, events, thread };
}
