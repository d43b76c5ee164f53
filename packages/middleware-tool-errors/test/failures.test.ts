import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BackendError, createAgent, DeepError, defineMiddleware, errorResult } from "@deep/core";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { stampRetryable } from "@langchain/core/errors";
import { tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";

afterEach(() => void vi.useRealTimers());

const call = { call: "act" };
const calls = (count) => Array(count).fill(call);
const thread = (thread_id) => ({ configurable: { thread_id } });
const throwing = (error) =>
  vi.fn((): unknown => {
    throw error;
  });
const down = () => throwing(new Error("Down."));
const run = (act, script, options = {}) =>
  runMiddleware(createToolErrorsMiddleware(options), { tools: [toolOf("act", act)], script });
const oneCallEachRun = () => scriptedModel(({ messages }) => (messages.at(-1)?.type === "human" ? call : "Done."));
const quickRetry = { retry: { act: { initialDelayMs: 0 } } };

test("a throw becomes a result, in the formatter's words if it has any", async () => {
  const formatError = vi.fn().mockReturnValueOnce("Try the mirror.");
  const { toolResults } = await run(down(), calls(2), { formatError });

  expect(toolResults).toMatchObject([
    { status: "error", content: "Try the mirror." },
    { status: "error", content: "Error: Down." },
  ]);
  expect(formatError).toHaveBeenCalledWith(new Error("Down."), expect.objectContaining({ name: "act" }));
});

test("a formatter that throws is a warning, and the error's text is withheld", async () => {
  const { toolResults, events } = await run(down(), [call], { formatError: throwing(new Error("Oops.")) });

  expect(toolResults[0].content).toBe("Error: act failed.");
  expect(events).toMatchObject([{ type: "warning", message: expect.stringContaining("Oops.") }]);
});

test("a healthy call writes no state", async () => {
  const checkpointer = new MemorySaver();
  const putWrites = vi.spyOn(checkpointer, "putWrites");
  const middleware = [createToolErrorsMiddleware()];
  const agent = createAgent({ model: oneCallEachRun(), tools: [toolOf("act")], middleware, checkpointer });

  await agent.invoke({ messages: "Go" }, thread("a"));

  const keys = putWrites.mock.calls.flatMap(([, writes]) => writes.map(([key]) => key));
  expect(keys).toContain("messages");
  expect(keys).not.toContain("_toolFailures");
});

test("three failures pause a tool in that thread alone, across restarts, until the cool-down ends", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const [act, checkpointer] = [down(), new MemorySaver()];
  const ask = async (id) => {
    const middleware = [createToolErrorsMiddleware()];
    const agent = createAgent({ model: oneCallEachRun(), tools: [toolOf("act", act)], middleware, checkpointer });
    return (await agent.invoke({ messages: "Go" }, thread(id))).messages.at(-2)?.text;
  };

  for (let count = 0; count < 3; count++) await ask("a");
  expect(await ask("a")).toMatch(/^act failed 3 times in a row, so it is paused for 30 s/);
  expect(await ask("b")).toBe("Error: Down.");

  vi.advanceTimersByTime(30_000);
  expect(await ask("a")).toMatch(/^Error: Down.*paused/s);
  expect(await ask("a")).toMatch(/^act failed 4 times/);

  vi.advanceTimersByTime(30_000);
  act.mockReturnValueOnce("Up.");
  expect([await ask("a"), await ask("a")]).toEqual(["Up.", "Error: Down."]);
});

test("parallel failures each count, and open the breaker once", async () => {
  const act = down();
  const { toolResults, events } = await run(act, [calls(3), call]);

  expect(act).toHaveBeenCalledTimes(3);
  expect(toolResults[3].content).toContain("3 times");
  expect(events).toMatchObject([{ type: "tool_paused", tool: "act" }]);
});

test("a parallel success that ends last clears the failures before it", async () => {
  const formatError = vi.fn();
  const act = down().mockImplementationOnce(() => vi.waitUntil(() => formatError.mock.calls.length === 3, 20_000));
  const { toolResults } = await run(act, [calls(4), call], { formatError });

  expect(toolResults[4].content).toBe("Error: Down.");
});

test.each([
  ["a missing file", throwing(new BackendError("not_found", "/a"))],
  ["a missing file on disk", vi.fn(() => readFileSync(new URL("missing", import.meta.url)))],
  ["bad input", throwing(new DeepError("invalid_input", "No such page."))],
  ["an error result", vi.fn(() => errorResult({ name: "act" }, "No."))],
])("%s is not retried and trips nothing", async (_, act) => {
  const { events } = await run(act, calls(5), quickRetry);

  expect(act).toHaveBeenCalledTimes(5);
  expect(events).toEqual([]);
});

test.each([
  ["a backend that is down", throwing(new BackendError("unavailable", "/a"))],
  ["a program that is missing", vi.fn(() => execFileSync(`${import.meta.dirname}/missing`))],
])("%s is a failure", async (_, act) => {
  await run(act, calls(3), { breaker: { maxFailures: 2 } });

  expect(act).toHaveBeenCalledTimes(2);
});

test("the breaker can be turned off, and a mistyped option is refused", async () => {
  const act = down();
  await run(act, calls(5), { breaker: false });

  expect(act).toHaveBeenCalledTimes(5);
  expect(() => createToolErrorsMiddleware({ retry: { act: { tries: 1 } } } as any)).toThrow('"tries"');
});

test("a listed tool is retried with growing delays, and all its attempts are one failure", async () => {
  const act = down();
  const { events, toolResults } = await run(act, [call], { retry: { act: { maxRetries: 3, initialDelayMs: 4 } } });

  expect(act).toHaveBeenCalledTimes(4);
  expect(toolResults[0].content).toBe("Error: Down.");
  const shares = events.map(({ delayMs }: any, index) => delayMs / (4 * 2 ** index));
  expect(shares.map((share) => share >= 0.5 && share <= 1)).toEqual([true, true, true]);
});

test("an error that is marked as final is not retried", async () => {
  const act = throwing(stampRetryable(new Error("Gave up."), false));
  await run(act, [call], quickRetry);

  expect(act).toHaveBeenCalledOnce();
});

test("an abort ends the wait for a retry", async () => {
  const [act, controller] = [down(), new AbortController()];
  const middleware = [createToolErrorsMiddleware({ retry: { act: { initialDelayMs: 30_000 } } })];
  const onEvent = () => void setImmediate(() => controller.abort(new Error("Stop.")));
  const agent = createAgent({ model: oneCallEachRun(), tools: [toolOf("act", act)], middleware, onEvent });

  await expect(agent.invoke({ messages: "Go" }, { signal: controller.signal })).rejects.toThrow("Stop.");
  expect(act).toHaveBeenCalledOnce();
});

test("a retry does not ask for approval again", async () => {
  const act = vi.fn(() => "Sent.").mockImplementationOnce(down() as any);
  const ask = defineMiddleware({ name: "ask", beforeToolCall: () => interrupt("May I?") === "yes" });
  const middleware = [createToolErrorsMiddleware(quickRetry), ask];
  const checkpointer = new MemorySaver();
  const agent = createAgent({ model: oneCallEachRun(), tools: [toolOf("act", act)], middleware, checkpointer });

  await agent.invoke({ messages: "Go" }, thread("a"));
  const { messages, stopReason } = await agent.invoke(new Command({ resume: "yes" }), thread("a"));

  expect([stopReason, messages.at(-2)?.text]).toEqual(["done", "Sent."]);
  expect(act).toHaveBeenCalledTimes(2);
});

test.each([
  ["our agent", createAgent],
  ["LangChain's createAgent", createLangChainAgent],
])("in %s, bad arguments trip nothing, and repaired parallel calls that fail do", async (_, create: any) => {
  const act = down();
  const tools = [tool(act, { name: "act", description: "Acts.", schema: z.object({ count: z.number() }) })];
  const repairable = { call: "act", args: '{"count": "1",}' };
  const model = scriptedModel([calls(3), Array(3).fill(repairable), repairable, "Done."]);
  const inner = defineMiddleware({ name: "inner", beforeToolCall: () => true });
  const agent = create({ model, tools, middleware: [createToolErrorsMiddleware(), inner] });

  const { messages } = await agent.invoke({ messages: "Go" });

  expect(act).toHaveBeenCalledTimes(3);
  expect(messages[2].text).toMatch(/^Error: Received tool input.*count/s);
  expect(messages.at(-2).text).toMatch(/^act failed 3 times/);
});
