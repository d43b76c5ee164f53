import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware, filesSchema } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";
import { RunnableLambda } from "@langchain/core/runnables";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { config, resultsOf, role, task, team } from "./team.js";

const tools = [
  toolOf("put", ({ path, text }, { updateState }) => updateState({ files: { [path]: text ?? null } })),
  toolOf("get", ({ path }, { readState }) => readState("files")[path]?.content ?? "missing"),
  toolOf("ask", () => interrupt("?")),
];
const put = (path, text) => ({ call: "put", args: { path, text } });
const get = (path) => ({ call: "get", args: { path } });
const echo = ({ messages }) => messages.at(-1).text;
const textsOf = (files) => Object.fromEntries(Object.entries(files).map(([path, { content }]) => [path, content]));

function inParallel(subagents, options) {
  const calls = subagents.map(({ name }) => task(name));
  return team([calls], { subagents }, { tools, backend: new StateBackend(), ...options });
}

test("of parallel tasks, only changes come back: an edit, a deletion and nothing from an idle one", async () => {
  const subagents = [
    role("editor", [put("/a", "new"), "Edited."]),
    role("remover", [put("/b", null), "Removed."]),
    role("idle", [get("/c"), get("/c"), echo]),
  ];

  const { files, results } = await inParallel(subagents).run({ files: { "/a": "old", "/b": "b", "/c": "c" } });

  expect(textsOf(files)).toEqual({ "/a": "new", "/c": "c" });
  expect(results.map(({ text }) => text)).toEqual(["Edited.", "Removed.", "c"]);
});

test("when two edit one file, both versions are kept and the parent is told, also across a resume", async () => {
  const subagents = [
    role("slow", [put("/a", "slow"), { call: "ask" }, "One."]),
    role("quick", [put("/a", "quick"), "Two."]),
  ];
  const { agent, run } = inParallel(subagents);

  await run({ files: { "/a": "old", "/b": "b" } });
  const result = await agent.invoke(new Command({ resume: "yes" }), config);

  expect(textsOf(result.files)).toEqual({ "/a": "quick", "/a.conflict": "slow", "/b": "b" });
  expect(resultsOf(result)[0].text).toContain("/a.conflict");
});

test("what a failed subagent had written comes back", async () => {
  const { files, results } = await inParallel([role("writer", [put("/draft", "half"), new Error("Gone")])]).run();

  expect(textsOf(files)).toEqual({ "/draft": "half" });
  expect(results[0].status).toBe("error");
});

test("files pass down and up through two levels", async () => {
  const subagents = [
    role("outer", [put("/b", "outer"), task("inner"), echo]),
    role("inner", [put("/a", null), put("/c", "inner"), get("/b"), echo]),
  ];
  const { run } = team([task("outer")], { subagents, maxDepth: 2 }, { tools, backend: new StateBackend() });

  const { files, results } = await run({ files: { "/a": "a", "/kept": "kept" } });

  expect(results[0].text).toBe("outer");
  expect(textsOf(files)).toEqual({ "/b": "outer", "/c": "inner", "/kept": "kept" });
});

test("threads that run at once each show their subagents their own files", async () => {
  const model = scriptedModel((request) => {
    if (request.messages.at(-1).type === "tool") return echo(request);
    return request.system.includes("Task started") ? get("/owner") : task("general-purpose");
  });
  const agent = createAgent({ model, tools, backend: new StateBackend(), middleware: [createSubAgentMiddleware()] });

  const inputs = [{ "/owner": "1" }, { "/owner": "2" }, {}].map((files) => ({ messages: "Go.", files }));
  const results = await Promise.all(inputs.map((input) => agent.invoke(input)));

  expect(results.map(echo)).toEqual(["1", "2", "missing"]);
});

test("a task stores its changes, and no copy of the files that it was given", async () => {
  const files = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`/${index}`, "x".repeat(10_000)]));
  const checkpointer = new MemorySaver();
  const subagents = [role("editor", [put("/0", "new"), get("/1"), echo])];

  const { results } = await inParallel(subagents, { checkpointer }).run({ files });

  let bytes = 0;
  for await (const tuple of checkpointer.list(config)) {
    if (tuple.config.configurable.checkpoint_ns === "") continue;
    bytes += JSON.stringify([tuple.checkpoint, tuple.metadata, tuple.pendingWrites]).length;
  }
  expect(results[0].text).toHaveLength(10_000);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(100_000);
});

test.each([
  ["an agent of ours", (model) => createAgent({ model, tools })],
  ["one with a schema", (model) => createAgent({ model, tools, stateSchema: z.object({ n: z.number().default(0) }) })],
  ["a LangChain agent", (model) => createLangChainAgent({ model, tools, stateSchema: filesSchema })],
])("%s shares the files", async (_, compile) => {
  const runnable = compile(scriptedModel([put("/b", "new"), get("/a"), echo]));

  const { files, results } = await inParallel([{ name: "it", description: "It.", runnable }]).run({
    files: { "/a": "a" },
  });

  expect(results[0].text).toBe("a");
  expect(textsOf(files)).toEqual({ "/a": "a", "/b": "new" });
});

test("a runnable that has no files of its own cannot wipe the parent's", async () => {
  const runnable = RunnableLambda.from(() => ({ messages: [{ role: "assistant", content: "Hi." }], files: {} }));

  const { files, results } = await inParallel([{ name: "it", description: "It.", runnable }]).run({
    files: { "/a": "a" },
  });

  expect(results[0].text).toBe("Hi.");
  expect(textsOf(files)).toEqual({ "/a": "a" });
});

test("a plain state field of an inherited middleware is each agent's own", async () => {
  const seen = [];
  const counter = defineMiddleware({
    name: "counter",
    stateSchema: z.object({ calls: z.number().default(0) }),
    beforeModel({ calls }, { agent }) {
      if (agent.depth > 0) seen.push(calls);
      return { calls: calls + 1 };
    },
  });

  const result = await inParallel([role("a", ["A."]), role("b", ["B."])], { middleware: [counter] }).run({ calls: 10 });

  expect(seen).toEqual([0, 0]);
  expect(result.calls).toBe(12);
});
