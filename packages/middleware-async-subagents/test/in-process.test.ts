import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware } from "@deep/core";
import { asyncTasksOf, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { bundle } from "#support/bundle.js";
import { worker } from "./fixtures/worker.js";
import { parentOf, start } from "./parent.js";

const echo = ({ messages }) => messages.at(-1).text;

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

test("a task outlives its parent's run and abort signal, and keeps the store and the context", async () => {
  const { open, opened } = gate();
  const store = new InMemoryStore();
  const save = toolOf("save", (_, runtime) => runtime.store.put([runtime.userId], "context", runtime.context));
  const model = scriptedModel([() => opened.then(() => ({ call: "save" })), "Saved."]);
  const controller = new AbortController();
  const { thread } = parentOf({ model }, { tools: [save], store });
  const taskId = await thread("t", { signal: controller.signal, context: { plan: "pro" } }).begin("Work.");

  controller.abort();
  open();

  expect((await thread("t").until("success", taskId)).result).toBe("Saved.");
  expect((await store.get(["u1"], "context")).value).toEqual({ plan: "pro" });
});

test("nothing of a task appears on its parent's stream", async () => {
  const spoken = gate();
  const model = scriptedModel([{ text: "Secret.", calls: [{ call: "signal" }] }, "Secret."]);
  const { agent, replies, thread } = parentOf({ model, tools: [toolOf("signal", () => spoken.open())] });
  replies.push(
    start("Work."),
    spoken.opened.then(() => "Done."),
  );

  const chunks = await agent.stream(
    { messages: "Go." },
    { ...thread().config, streamMode: "messages", subgraphs: true },
  );

  let text = "";
  for await (const [, [message]] of chunks) if (message.type === "ai") text += message.text;
  expect(text).toBe("Done.");
});

test("the parent's guards apply, and a task can start no tasks", async () => {
  const deploy = vi.fn();
  const guard = defineMiddleware({
    name: "guard",
    beforeToolCall: ({ toolCall }) => toolCall.name !== "deploy" || "No.",
  });
  const model = scriptedModel([{ call: "deploy" }, echo]);
  const { begin, until } = parentOf({ model }, { tools: [toolOf("deploy", deploy)], middleware: [guard] }).thread();

  expect((await until("success", await begin("Work."))).result).toBe("No.");
  expect(deploy).not.toHaveBeenCalled();
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(["deploy"]);
});

test("a task that hits a limit says so", async () => {
  const { begin, until } = parentOf({ ...worker, maxTurns: 1 }).thread();

  expect(await until("success", await begin("who"))).toMatchObject({ stopReason: "max_turns" });
});

test("an update in the middle of a call leaves no call without a result", async () => {
  const { begin, until, call } = parentOf(worker).thread();
  const taskId = await begin("deploy");
  await until("waiting", taskId);

  await call("update", { taskId, message: "open calls" });

  expect((await until("success", taskId)).result).toBe("0");
});

test("after a malformed decision, the approval can still be given", async () => {
  const { begin, until, tasks } = parentOf(worker).thread();
  const taskId = await begin("deploy");
  const interruptId = (await until("waiting", taskId)).interrupts[0].id;

  await expect(tasks.resume({ taskId, interruptId, value: { decisions: [] } })).rejects.toThrow(/decision/i);
  await tasks.resume({ taskId, interruptId, value: { decisions: [{ type: "approve" }] } });

  expect((await until("success", taskId)).result).toBe("Got deployed");
});

test("running tasks are bounded for each thread and in all, and an ended one frees its place", async () => {
  const { thread } = parentOf(worker, { limits: { maxRunningTasks: 3, maxRunningTasksPerThread: 2 } });
  const [one, two] = [thread(), thread()];
  const startAll = async ({ turn }, count) =>
    (await turn(Array(count).fill(start("hang")))).results
      .filter(({ status }) => status === "error")
      .map(({ text }) => text);

  expect(await startAll(one, 3)).toEqual([expect.stringContaining("limit of 2")]);
  expect(await startAll(two, 2)).toEqual([expect.stringContaining("limit of 3")]);
  for (const { taskId } of await one.tasks.list()) await one.tasks.cancel(taskId);
  expect(await startAll(two, 1)).toEqual([]);

  for (const { taskId } of await two.tasks.list()) await two.tasks.cancel(taskId);
});

test("files in state go to the task, and each of its changes comes back once", async () => {
  const { open, opened } = gate();
  const put = toolOf("put", (files, { updateState }) => updateState({ files }));
  const get = toolOf("get", (_, { readState }) => readState("files")["/in"].content);
  const first = { call: "put", args: { "/out": "one", "/both": "task" } };
  const model = scriptedModel([
    () => opened.then(() => first),
    { call: "get" },
    echo,
    { call: "put", args: { "/more": "two" } },
    "Ok.",
  ]);
  const { turn, until, call } = parentOf({ model }, { tools: [put, get], backend: new StateBackend() }).thread();
  const textsOf = ({ files }) =>
    Object.fromEntries(Object.entries(files).map(([path, { content }]) => [path, content]));

  const [taskId] = Object.keys((await turn([start("Work.")], { files: { "/in": "in", "/both": "old" } })).asyncTasks);
  await turn([], { files: { "/both": "parent" } });
  open();
  expect((await until("success", taskId)).result).toBe("in");
  const merged = await turn();
  expect(textsOf(merged)).toEqual({ "/in": "in", "/out": "one", "/both": "parent", "/both.conflict": "task" });
  expect(merged.notices[0]).toContain("/both.conflict");

  await turn([], { files: { "/out": null, "/both.conflict": null } });
  await call("update", { taskId, message: "More." });
  await until("success", taskId);
  expect(textsOf(await turn())).toEqual({ "/in": "in", "/both": "parent", "/more": "two" });
});

test("a task is left to the process that runs it, and resumed when that process dies", async () => {
  const folder = await mkdtemp(join(tmpdir(), "deep-async-"));
  const path = join(folder, "threads.db");
  const host = fork(await bundle(new URL("fixtures/host.ts", import.meta.url)), [path], { execArgv: [] });
  onTestFinished(() => void host.kill("SIGKILL"));
  await once(host, "message");
  const { checkpointer, close } = await openSqlite({ path });
  onTestFinished(() => close().then(() => rm(folder, { recursive: true })));
  const [first, second] = [vi.fn(), vi.fn()];
  const subagent = { model: scriptedModel(["Finished."]), tools: [toolOf("first", first), toolOf("second", second)] };
  const { turn, call, until } = parentOf(subagent, { checkpointer }).thread("t");

  const [taskId] = Object.keys((await turn()).asyncTasks);
  expect((await call("cancel", { taskId })).text).toContain("Another run");
  expect(second).not.toHaveBeenCalled();
  host.kill("SIGKILL");
  await once(host, "exit");

  expect((await until("success", taskId)).result).toBe("Finished.");
  expect([first.mock.calls.length, second.mock.calls.length]).toEqual([0, 1]);
  expect((await turn()).notices).toEqual([expect.stringContaining("success")]);
}, 120_000);

test("after a restart, a cancelled or failed task stays so, and one that is gone is reported", async () => {
  const checkpointer = new MemorySaver();
  const before = parentOf(worker, { checkpointer }).thread("t");
  const ids = [await before.begin("hang"), await before.begin("fail"), await before.begin("hang")];
  await before.until("error", ids[1]);
  for (const taskId of [ids[0], ids[2]]) await before.tasks.cancel(taskId);
  await checkpointer.deleteThread(ids[2]);

  const tasks = await parentOf(worker, { checkpointer }).thread("t").tasks.list();

  expect(tasks).toMatchObject([
    { status: "cancelled" },
    { status: "error", error: "The model is gone" },
    { status: "error", error: expect.stringContaining("no longer has") },
  ]);
});

test("an agent with no checkpointer hears of a task within the run", async () => {
  const model = scriptedModel(({ messages }) => {
    if (messages.length === 2) return start("one");
    return messages.some(({ text }) => text.includes("success")) ? "Heard." : { call: "pause" };
  });
  const pause = toolOf("pause", () => new Promise((resolve) => setImmediate(resolve)));
  const middleware = [
    createAsyncSubAgentMiddleware({ subagents: [{ name: "worker", description: "Works.", ...worker }] }),
  ];
  const agent = createAgent({ model, tools: [pause], middleware });

  expect(echo(await agent.invoke({ messages: "Go." }))).toBe("Heard.");
  expect(() => asyncTasksOf(agent, { configurable: { thread_id: "t" } })).toThrow(/checkpointer/);
});

test.each([
  [{ graphId: "g", url: "localhost:2024" }, /url/],
  [{ graphId: "g", model: scriptedModel([]) }, /model/],
  [{ promt: "" }, /"worker".*\n.*promt/],
  [
    { middleware: [defineMiddleware({ name: "own", requires: ["absent"] })] },
    /"worker".*needs the middleware "absent"/,
  ],
])("a bad subagent fails the build: %#", (subagent, message) => {
  expect(() => parentOf(subagent, { middleware: [defineMiddleware({ name: "guard" })] })).toThrow(message);
});
