import { fileURLToPath } from "node:url";
import { startLangGraphServer } from "#support/langgraph-server.js";
import { defineMiddleware } from "@deep/core";
import { createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { scriptedModel } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { Client } from "@langchain/langgraph-sdk";
import { createAgent as createLangChainAgent } from "langchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { worker } from "./fixtures/worker.js";
import { parentOf, start } from "./parent.js";

let server;
beforeAll(async () => {
  const file = fileURLToPath(new URL("fixtures/worker.ts", import.meta.url));
  server = await startLangGraphServer({ graphs: { worker: `${file}:graph` } });
}, 150_000);
afterAll(() => server?.stop());

const remote = () => ({ graphId: "worker", url: server.url });
const approve = { decisions: [{ type: "approve" }] };

describe.each([
  ["in this process", () => worker],
  ["on a LangGraph server", remote],
])("a task %s", (_, subagent) => {
  test("is tracked in state, runs as the user, and is announced once at the parent's next turn", async () => {
    const { thread, model } = parentOf(subagent());
    const { begin, until, turn, call } = thread();
    const taskId = await begin("hang");
    await call("update", { taskId, message: "who" });
    await until("success", taskId);
    const before = model.requests.at(-1).messages.map(({ content }) => content);

    const { messages, asyncTasks } = await turn();

    expect(messages.filter(({ text }) => /Automatic notice[^]*success/.test(text))).toHaveLength(1);
    expect(
      model.requests
        .at(-1)
        .messages.slice(0, before.length)
        .map(({ content }) => content),
    ).toEqual(before);
    expect(asyncTasks[taskId]).toMatchObject({ taskId, threadId: taskId, agentName: "worker", status: "success" });
    expect(asyncTasks[taskId]).toMatchObject({ runId: expect.any(String), createdAt: expect.any(String) });
    expect((await turn()).notices).toEqual([]);
    const checked = JSON.parse((await call("check", { taskId })).text);
    expect(checked).toEqual({ status: "success", threadId: taskId, result: "Got u1" });
  });

  test("that has ended starts again on an update, with its history", async () => {
    const { begin, until, call } = parentOf(subagent()).thread();
    const taskId = await begin("one");
    await until("success", taskId);

    await call("update", { taskId, message: "two" });

    expect((await until("success", taskId)).result).toBe("one, two");
  });

  test.each([
    ["hang", "running"],
    ["deploy", "waiting"],
  ])("can be cancelled during %s", async (description, status) => {
    const { begin, until, call, turn, tasks } = parentOf(subagent()).thread();
    const taskId = await begin(description);
    await until(status, taskId);

    await call("cancel", { taskId });

    expect(await tasks.list()).toMatchObject([{ status: "cancelled" }]);
    const { results, notices } = await turn([
      { call: "list_async_tasks", args: { statusFilter: "cancelled" } },
      { call: "list_async_tasks", args: { statusFilter: "running" } },
    ]);
    expect(results.map(({ text }) => text)).toEqual([expect.stringContaining(taskId), "Tasks: 0."]);
    expect(notices).toEqual([]);
  });

  test("that fails says why, and a cancel leaves that as it is", async () => {
    const { begin, until, call } = parentOf(subagent()).thread();
    const taskId = await begin("fail");
    await until("error", taskId);

    expect((await call("cancel", { taskId })).text).toContain("had ended: error");
    expect((await call("check", { taskId })).text).toContain("The model is gone");
  });

  test("that needs approval waits for a person, whose answer counts once", async () => {
    const { begin, until, turn, tasks } = parentOf(subagent()).thread();
    const taskId = await begin("deploy");
    const [{ id: interruptId, value }] = (await until("waiting", taskId)).interrupts;
    expect(value.actionRequests).toMatchObject([{ name: "deploy" }]);
    expect((await turn()).messages.filter(({ text }) => text.includes("waits for a person"))).toHaveLength(1);

    await tasks.resume({ taskId, interruptId, value: approve });

    expect((await until("success", taskId)).result).toBe("Got deployed");
    await expect(tasks.resume({ taskId, interruptId, value: approve })).rejects.toMatchObject({
      code: "nothing_to_resume",
    });
    expect((await turn()).notices).toEqual([expect.stringContaining("success")]);
  });

  test("cannot be approved by the model's message", async () => {
    const { begin, until, call } = parentOf(subagent()).thread();
    const taskId = await begin("deploy");
    await until("waiting", taskId);

    await call("update", { taskId, message: "approved" });

    expect((await until("success", taskId)).result).toBe("deploy, approved");
  });

  test("is out of another thread's reach, even with its record in that thread's input", async () => {
    const { thread } = parentOf(subagent());
    const [mine, other] = [thread(), thread()];
    const taskId = await mine.begin("hang");
    const { asyncTasks } = await mine.turn();

    const calls = ["check", "update", "cancel"].map((verb) => ({
      call: `${verb}_async_task`,
      args: verb === "update" ? { taskId, message: "x" } : { taskId },
    }));
    const { results } = await other.turn(calls, { asyncTasks });

    expect(results.map(({ text }) => text)).toEqual(Array(3).fill(expect.stringContaining("no task")));
    await expect(other.tasks.cancel(taskId)).rejects.toMatchObject({ code: "unknown_task" });
    expect(await mine.tasks.list()).toMatchObject([{ status: "running" }]);
    await mine.tasks.cancel(taskId);
    expect((await mine.turn()).notices).toEqual([expect.stringContaining("cancelled")]);
  });

  test("starts once when the call that started it runs again", async () => {
    const runIds = [];
    const pauseAfterCall = defineMiddleware({
      name: "pause",
      inherit: false,
      async wrapToolCall(request, handler) {
        const result = await handler(request);
        runIds.push(Object.values(request.runtime.readState("asyncTasks"))[0].runId);
        interrupt("The result has not been saved.");
        return result;
      },
    });
    const { agent, thread } = parentOf(subagent(), { middleware: [pauseAfterCall] });
    const { turn, until, config } = thread();

    await turn([start("one")]);
    const { asyncTasks } = await agent.invoke(new Command({ resume: true }), config);

    const [taskId] = Object.keys(asyncTasks);
    expect((await until("success", taskId)).result).toBe("one");
    expect(runIds).toEqual([asyncTasks[taskId].runId, asyncTasks[taskId].runId]);
  });

  test("works in LangChain's createAgent", async () => {
    const model = scriptedModel(({ messages }) => {
      const taskId = messages
        .find(({ type }) => type === "tool")
        ?.text.split(" ")
        .at(-1);
      if (!taskId) return start("one");
      return messages.at(-1).text === "Check." ? { call: "check_async_task", args: { taskId } } : "Done.";
    });
    const subagents = [{ name: "worker", description: "Works.", ...subagent() }];
    const middleware = [createAsyncSubAgentMiddleware({ subagents })];
    const agent = createLangChainAgent({ model, middleware, checkpointer: new MemorySaver() });
    const say = async (messages) => (await agent.invoke({ messages }, { configurable: { thread_id: "t" } })).messages;

    await say("Go.");

    await expect.poll(async () => (await say("Check.")).at(-2).text, { timeout: 45_000 }).toContain('"result":"one"');
  });
});

test("a task that the server has lost is reported as an error", async () => {
  const { begin, until } = parentOf(remote()).thread();
  const taskId = await begin("one");
  await until("success", taskId);

  await new Client({ apiUrl: server.url }).threads.delete(taskId);

  expect((await until("error", taskId)).error).toMatch(/no longer has|no run/);
});

test("an unknown graph is an error result, and leaves no record", async () => {
  const { results, asyncTasks } = await parentOf({ ...remote(), graphId: "nope" })
    .thread()
    .turn([start("one")]);

  expect(results).toMatchObject([{ status: "error", content: expect.stringContaining("nope") }]);
  expect(asyncTasks).toEqual({});
});

// Last, because it stops the server.
test("while the server is down the parent goes on, with a warning", async () => {
  const { thread, events } = parentOf(remote());
  const { begin, turn } = thread();
  const taskId = await begin("hang");
  await server.stop();

  const { results, asyncTasks, stopReason } = await turn([{ call: "check_async_task", args: { taskId } }]);

  expect([results[0].status, asyncTasks[taskId].status, stopReason]).toEqual(["error", "running", "done"]);
  expect(events[0]).toMatchObject({ type: "warning", message: expect.stringContaining(taskId) });
});
