import { createDeepAgent } from "@deep/agent";
import { createAgent, defineMiddleware, isDeepAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";
import { REPO, run } from "#support/pack.js";
import { thread } from "./helpers.js";

const withRenamed = (internal) =>
  run(REPO, "env", `RENAMED=${internal}`, process.execPath, "--import", "tsx", "support/renamed-langgraph/run.ts");

test.concurrent.each([
  "__pregel_send",
  "branch:to",
  "__pregel_tasks",
  "__pregel_task_id",
  "__pregel_checkpointer",
  "__pregel_read",
])("a LangGraph that has renamed %s is refused, by its version", async (internal) => {
  expect(await withRenamed(internal)).toMatch(
    new RegExp(`^unsupported_langgraph: @langchain/langgraph \\d\\S+ has no "${internal}`),
  );
});

test("one that has renamed something else is not", async () => {
  expect(await withRenamed("__pregel_previous")).toMatch(/^done/);
});

test("isDeepAgent knows our agents, also behind withConfig", () => {
  const model = scriptedModel([]);
  const agents = [
    createAgent({ model }),
    createDeepAgent({ model }).withConfig({}),
    createLangChainAgent({ model }),
    { plan: {} },
  ];

  expect(agents.map(isDeepAgent)).toEqual([true, true, false, false]);
});

test("the runtime tells parallel subagents and calls apart, and a resumed run keeps its id", async () => {
  const seen: any[] = [];
  const note = toolOf("note", ({ asks }, { runId, parentRunId, toolCallId, checkpointer }) => {
    seen.push({ runId, parentRunId, toolCallId, checkpointer });
    return asks ? interrupt("Sure?") : "ok";
  });
  const task = (description) => ({ call: "task", args: { subagent_type: "general-purpose", description } });
  const model = scriptedModel(({ messages }) => {
    const [first, last] = [messages[1].text, messages.at(-1)!];
    if (last.type === "tool") return last.name === "task" ? { call: "note", id: "top", args: { asks: true } } : "Done.";
    return first === "Go" ? [task("a"), task("b")] : { call: "note", id: first };
  });
  const checkpointer = new MemorySaver();
  const agent = createDeepAgent({ model, tools: [note], checkpointer });

  await agent.invoke({ messages: "Go" }, thread());
  await agent.invoke(new Command({ resume: "Yes." }), thread());

  const [a, b, top, resumed] = seen;
  expect(new Set([a.runId, b.runId, top.runId]).size).toBe(3);
  expect([a.parentRunId, b.parentRunId, top.parentRunId]).toEqual([top.runId, top.runId, undefined]);
  expect(new Set([a.toolCallId, b.toolCallId])).toEqual(new Set(["a", "b"]));
  expect(resumed).toEqual({ runId: top.runId, parentRunId: undefined, toolCallId: "top", checkpointer });
});

test.each([createAgent, createLangChainAgent as any])("only a tool's hooks have a call's id", async (create) => {
  const ids: unknown[] = [];
  const spy = defineMiddleware({
    name: "spy",
    beforeModel: (_, { toolCallId }) => void ids.push(toolCallId),
    beforeToolCall: ({ runtime }) => void ids.push(runtime.toolCallId),
  });
  const tools = [toolOf("work", (_, { toolCallId }) => ids.push(toolCallId))];

  await create({ model: scriptedModel([{ call: "work", id: "one" }, "Done."]), tools, middleware: [spy] }).invoke({
    messages: "Go",
  });

  expect(ids).toEqual([undefined, "one", "one", undefined]);
});
