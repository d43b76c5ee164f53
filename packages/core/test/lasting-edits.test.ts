import { createAgent, defineMiddleware } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { ClearToolUsesEdit, contextEditingMiddleware, createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";

const LOG = "abc ".repeat(500);
const thread = { configurable: { thread_id: "t" } };
const editing = () =>
  contextEditingMiddleware({ edits: [new ClearToolUsesEdit({ trigger: { tokens: 3000 }, keep: { messages: 2 } })] });
const inLangChain = (options) => createLangChainAgent(options).withConfig({ recursionLimit: 200 });
const clearedIn = ({ messages }) => messages.filter(({ text }) => text === "[cleared]").length;

async function play(create, { calls = 14, middleware = [editing()], checkpointer = new MemorySaver() } = {}) {
  const model = scriptedModel([...Array(calls).fill({ call: "logs" }), "Done."]);
  const agent = create({ model, tools: [toolOf("logs", () => LOG)], middleware, checkpointer });
  const result = await agent.invoke({ messages: "Go" }, thread);
  return { cleared: model.requests.map(clearedIn), result, checkpointer, agent };
}

test("contextEditingMiddleware clears at the same turns as in LangChain's loop, and the log stays whole", async () => {
  const [ours, theirs] = [await play(createAgent), await play(inLangChain)];

  expect(ours.cleared).toEqual(theirs.cleared);
  expect(new Set(ours.cleared).size).toBe(4);
  expect(clearedIn(ours.result)).toBe(0);
  expect(Object.keys(ours.result)).not.toContain("_requestEdits");
});

test("what it cleared stays cleared on another worker, and comes back without it", async () => {
  const { cleared, checkpointer } = await play(createAgent, { calls: 7 });

  const other = await play(createAgent, { calls: 0, checkpointer });
  const without = await play(createAgent, { calls: 0, checkpointer, middleware: [] });

  expect([other.cleared, without.cleared]).toEqual([[cleared.at(-1)], [0]]);
  expect(cleared.at(-1)).toBeGreaterThan(0);
});

test("a cleared result that the program then rewrites is sent as rewritten", async () => {
  const { agent, result, cleared, checkpointer } = await play(createAgent, { calls: 7 });
  const { id, tool_call_id } = result.messages[2];

  await agent.updateState(thread, { messages: [new ToolMessage({ id, tool_call_id, content: "Corrected." })] });
  const next = await play(createAgent, { calls: 0, checkpointer });

  expect(next.cleared).toEqual([cleared.at(-1)! - 1]);
});

test("middleware further out still sees the whole results", async () => {
  const seen: number[] = [];
  const outer = defineMiddleware({
    name: "outer",
    wrapModelCall: (request, handler) => (seen.push(clearedIn(request)), handler(request)),
  });

  const { cleared } = await play(createAgent, { middleware: [outer, editing()] });

  expect([Math.max(...seen), Math.max(...cleared) > 0]).toEqual([0, true]);
});
