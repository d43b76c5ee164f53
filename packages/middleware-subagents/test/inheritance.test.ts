import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createLoggerMiddleware } from "@deep/middleware-logger";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { scriptedModel, toolOf } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { role, task, team } from "./team.js";

const echo = ({ messages }) => messages.at(-1).text;
const deny = (tool, name = "guard") =>
  defineMiddleware({ name, beforeToolCall: ({ toolCall }) => toolCall.name !== tool || `No ${tool}.` });
const offered = ({ model }) => model.requests[0].tools.map(({ name }) => name).toSorted();
const withFiles = (options) => ({ backend: new StateBackend(), middleware: [createFilesystemMiddleware(options)] });

test("the parent's guard applies in a role, in a compiled agent of ours, and two levels down", async () => {
  const deploy = vi.fn();
  const tools = [toolOf("deploy", deploy)];
  const runnable = createAgent({ model: scriptedModel([{ call: "deploy" }, echo]), tools });
  const subagents = [
    role("direct", [{ call: "deploy" }, echo]),
    { name: "compiled", description: "Compiled.", runnable },
    role("outer", [task("inner"), echo]),
    role("inner", [{ call: "deploy" }, echo]),
  ];
  const calls = ["direct", "compiled", "outer"].map((name) => task(name));

  const { results } = await team([calls], { subagents, maxDepth: 2 }, { tools, middleware: [deny("deploy")] }).run();

  expect(results.map(({ text }) => text)).toEqual(["No deploy.", "No deploy.", "No deploy."]);
  expect(deploy).not.toHaveBeenCalled();
});

test("the parent's budget is spent by its subagents together", async () => {
  const search = vi.fn();
  const subagents = ["a", "b"].map((name) =>
    role(name, ({ messages }) => ({ call: "search", args: { page: messages.length } })),
  );
  const options = {
    tools: [toolOf("search", search)],
    middleware: [createBudgetMiddleware({ run: { maxToolCalls: 7 } })],
  };

  const { results, stopReason } = await team([[task("a"), task("b")]], { subagents }, options).run();

  expect(search).toHaveBeenCalledTimes(5);
  expect(results.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining("budget")));
  expect(stopReason).toBe("budget");
});

test("the parent's log has its subagents' calls", async () => {
  const folder = await mkdtemp(join(tmpdir(), "deep-subagents-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "log.jsonl");
  const options = { tools: [toolOf("search")], middleware: [createLoggerMiddleware({ path })] };

  await team([task("scout")], { subagents: [role("scout", [{ call: "search" }, "Found."])] }, options).run();

  const records = (await readFile(path, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records).toContainEqual(expect.objectContaining({ agent: "scout", tool: "search" }));
});

test("middleware keeps the parent's order, and stays behind if inherit is false", async () => {
  const order = [];
  const note = (name, fields) =>
    defineMiddleware({ name, ...fields, beforeAgent: (_, { agent }) => void (agent.depth > 0 && order.push(name)) });
  const middleware = [note("first", { requires: ["subagents"] }), note("private", { inherit: false }), note("last")];

  await team([task("a")], { subagents: [role("a", ["A."], { middleware: [note("own")] })] }, { middleware }).run();

  expect(order).toEqual(["own", "first", "last"]);
});

test("a role's guard of the same name as its parent's runs beside it", async () => {
  const script = [[{ call: "deploy" }, { call: "pay" }], ({ messages }) => messages.at(-2).text + messages.at(-1).text];
  const subagents = [role("a", script, { middleware: [deny("pay")] })];
  const options = { tools: [toolOf("deploy"), toolOf("pay")], middleware: [deny("deploy")] };

  expect((await team([task("a")], { subagents }, options).run()).results[0].text).toBe("No deploy.No pay.");
});

test("a role's own filesystem, which would lift its parent's permissions or list of tools, fails the build", () => {
  const subagents = [role("a", [], { middleware: [createFilesystemMiddleware()] })];

  for (const guard of [
    { permissions: [{ operations: ["write"], paths: ["/a"], mode: "deny" }] },
    { tools: ["read_file"] },
  ]) {
    expect(() => team([], { subagents }, withFiles(guard))).toThrow(/"a".*"filesystem" clashes/);
  }
});

test("a role's approval gate that its parent's would hide fails the build", () => {
  const gate = (tool) => createApprovalMiddleware({ interruptOn: { [tool]: true } });
  const subagents = [role("a", [], { middleware: [gate("pay")] })];

  expect(() => team([], { subagents }, { middleware: [gate("task")] })).toThrow(/"approval".*another name/);
});

test("a role limited to named tools cannot delete, and is not told of tools that it lacks", async () => {
  const script = [{ call: "delete", args: { file_path: "/a" } }, echo];
  const tester = role("tester", script, { tools: ["read_file", "search", toolOf("run_tests")] });
  const options = { ...withFiles(), tools: [toolOf("search"), toolOf("deploy")] };
  options.middleware.push(createTodoListMiddleware());

  const { files } = await team([task("tester")], { subagents: [tester] }, options).run({ files: { "/a": "a" } });

  expect(offered(tester)).toEqual(["read_file", "run_tests", "search"]);
  expect(tester.model.requests[0].system).not.toContain("write_todos");
  expect(tester.model.requests[1].messages.at(-1).status).toBe("error");
  expect(Object.keys(files)).toEqual(["/a"]);
});

test("a list of tools alone keeps the built-in ones, and an empty list keeps none", async () => {
  const subagents = [role("some", ["A."], { tools: [toolOf("lookup")] }), role("none", ["B."], { tools: [] })];
  const options = { tools: [toolOf("search")], middleware: [createTodoListMiddleware()] };

  await team([[task("some"), task("none")]], { subagents }, options).run();

  expect(subagents.map(offered)).toEqual([["lookup", "write_todos"], []]);
});

test("a limited role gains no tool from middleware that adds one, nor by delegating", async () => {
  const extra = toolOf("extra", vi.fn());
  const adder = defineMiddleware({
    name: "adder",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, extra] }),
    wrapToolCall: (request, handler) =>
      handler(request.toolCall.name === "extra" ? { ...request, tool: extra } : request),
  });
  const outer = role("outer", [task("inner"), echo], { tools: ["task", "search"] });
  const inner = role("inner", [{ call: "extra" }, echo], { tools: ["search", "deploy", "write_todos"] });
  const options = { tools: [toolOf("search"), toolOf("deploy")], middleware: [createTodoListMiddleware(), adder] };

  const { results } = await team([task("outer")], { subagents: [outer, inner], maxDepth: 2 }, options).run();

  expect([outer, inner].map(offered)).toEqual([["search", "task"], ["search"]]);
  expect(results[0].text).toBe("extra is not among the tools of your role.");
});

test("adaptStack gets the lineage, so that narrowing adds up", async () => {
  const paths = ["/outer", "/inner", "/free"];
  const writes = paths.map((file_path) => ({ call: "write_file", args: { file_path, content: "x" } }));
  const forbid = (path) => ({ permissions: [{ operations: ["write"], paths: [path], mode: "deny" }] });
  const subagents = [
    role("outer", [task("inner"), echo], forbid("/outer")),
    role("inner", [writes, "Ok."], forbid("/inner")),
  ];
  const adaptStack = (inherited, lineage) => {
    const narrowed = createFilesystemMiddleware({ permissions: lineage.map(({ permissions = [] }) => permissions) });
    return inherited.map((each) => (each.name === "filesystem" ? narrowed : each));
  };

  const { files } = await team([task("outer")], { subagents, adaptStack, maxDepth: 2 }, withFiles()).run();

  expect(Object.keys(files)).toEqual(["/free"]);
});

test("a subagent has the caller's context, user and store", async () => {
  const store = new InMemoryStore();
  const who = toolOf("who", (_, runtime) => runtime.store.put([runtime.userId], "plan", runtime.context));
  const options = { tools: [who], store, contextSchema: z.object({ plan: z.string() }) };
  const { run } = team([task("a")], { subagents: [role("a", [{ call: "who" }, "Ok."])] }, options);

  await run({}, { context: { plan: "pro" }, configurable: { thread_id: "t", user_id: "u1" } });

  expect((await store.get(["u1"], "plan")).value).toEqual({ plan: "pro" });
});

test("a build warning is given once for the parent's middleware, and by name for a role's own", async () => {
  const noisy = (name) => defineMiddleware({ name, onBuild: (_, warn) => warn(`From ${name}.`) });
  const subagents = [role("a", ["A."], { middleware: [noisy("own")] }), role("b", ["B."])];
  const { run, events } = team([[task("a"), task("b")]], { subagents }, { middleware: [noisy("shared")] });

  await run();

  const warnings = events.filter(({ type }) => type === "warning").map(({ message }) => message);
  expect(warnings).toEqual(['Subagent "a": From own.', "From shared."]);
});
