import { createAgent, defineMiddleware } from "@deep/core";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { PROVIDERS, startProvider } from "#support/providers.js";

afterEach(() => void vi.useRealTimers());

const usage = { inputTokens: 80, outputTokens: 20 };
const config = { configurable: { thread_id: "a" } };
const go = { messages: "Go" };
const resume = () => new Command({ resume: "yes" });
/** A reply of 100 tokens that calls the named tools. */
const turn = (...names) => ({ calls: names.map((call) => ({ call })), usage });
const answer = { text: "Done.", usage };
const ask = toolOf("ask", () => interrupt("May I?"));

/** `start` builds a new agent and middleware on the same saved threads, as a restart does. */
function setUp(options, script, tools: any[] = [], before: any[] = []) {
  const [model, checkpointer, act] = [scriptedModel(script), new MemorySaver(), vi.fn()];
  const events: any[] = [];
  const start = () => {
    const middleware = [...before, createBudgetMiddleware({ repeats: false, ...options })];
    const onEvent = (event) => events.push(event);
    return createAgent({ model, tools: [toolOf("act", act), ask, ...tools], middleware, checkpointer, onEvent });
  };
  return { start, model, act, events };
}

function subagent(script, tools = [toolOf("act"), ask] as any[]) {
  const model = scriptedModel(script);
  return toolOf("task", async (_, { agent: { middleware } }) => {
    return (await createAgent({ name: "child", model, tools, middleware }).invoke(go)).stopReason;
  });
}

test("a run that reaches its tokens ends with every call answered, and the next starts afresh", async () => {
  const { start, act, events } = setUp({ run: { maxTokens: 250 } }, () => turn("act", "act"));

  const { stopReason, messages } = await start().invoke(go, config);

  expect(stopReason).toBe("budget");
  expect(act).toHaveBeenCalledTimes(4);
  expect(messages.slice(-2)).toMatchObject(
    Array(2).fill({ status: "error", content: expect.stringContaining("budget") }),
  );
  expect(events).toMatchObject([{ type: "budget_exceeded", limit: "maxTokens", scope: "run", spent: 300, max: 250 }]);
  expect((await start().invoke(go, config)).usage.totalTokens).toBe(300);
});

test("a thread's limit holds across runs and restarts, and for that thread alone", async () => {
  const { start, model, events } = setUp({ thread: { maxTokens: 200 } }, () => answer);

  const reasons: unknown[] = [];
  for (const thread_id of ["a", "a", "a", "b"]) {
    reasons.push((await start().invoke(go, { configurable: { thread_id } })).stopReason);
  }

  expect(reasons).toEqual(["done", "done", "budget", "done"]);
  expect(model.requests).toHaveLength(3);
  expect(events).toMatchObject([{ scope: "thread", spent: 200 }]);
});

test("one agent keeps concurrent runs apart", async () => {
  const agent = setUp({ run: { maxTokens: 300 } }, () => turn("act")).start();

  const results = await Promise.all(["a", "b"].map((thread_id) => agent.invoke(go, { configurable: { thread_id } })));

  expect(results.map((result) => result.usage.totalTokens)).toEqual([300, 300]);
});

test("parallel calls cannot overshoot, and a model that stays within the limit may answer", async () => {
  const five = turn(...Array(5).fill("act"));
  const [over, within] = [3, 5].map((maxToolCalls) => setUp({ run: { maxToolCalls } }, [five, answer]));

  expect((await over.start().invoke(go, config)).stopReason).toBe("budget");
  expect(over.act).toHaveBeenCalledTimes(3);
  expect((await within.start().invoke(go, config)).stopReason).toBe("done");
});

test("a call that throws counts", async () => {
  const { start, act } = setUp({ thread: { maxToolCalls: 1 } }, [turn("act"), answer, turn("act")]);
  act.mockRejectedValue(new Error("Down."));

  await start().invoke(go, config);

  expect((await start().invoke(go, config)).stopReason).toBe("budget");
});

test("parallel subagents draw on the parent's budget, and stop it", async () => {
  const act = vi.fn();
  const task = subagent(() => turn("act"), [toolOf("act", act)]);
  const { start, events } = setUp({ run: { maxToolCalls: 7 } }, [turn("task", "task")], [task]);

  expect((await start().invoke(go, config)).stopReason).toBe("budget");
  expect(act).toHaveBeenCalledTimes(5);
  expect(events).toMatchObject([{ limit: "maxToolCalls", agent: "child" }]);
});

test.each([
  ["maxTokens", 800],
  ["maxToolCalls", 6],
])("across interrupts in a subagent and its parent, %s counts everything once", async (limit, spent) => {
  const task = subagent([turn("act"), turn("ask"), turn("ask"), answer]);
  const script = [turn("task"), turn("ask", "act"), answer, answer, turn("act")];
  const { start, events } = setUp({ thread: { [limit]: spent } }, script, [task]);

  await start().invoke(go, config);
  await start().invoke(resume(), config);
  await start().invoke(resume(), config);
  expect((await start().invoke(resume(), config)).stopReason).toBe("done");
  expect((await start().invoke(go, config)).stopReason).toBe("done");
  expect((await start().invoke(go, config)).stopReason).toBe("budget");

  expect(events).toMatchObject([{ limit, spent }]);
});

test("it reaches into the subagents of the subagents middleware", async () => {
  const task = { call: "task", args: { description: "Work.", subagent_type: "general-purpose" } };
  const script = [{ calls: [task], usage }, turn("ask"), turn("act")];
  const { start, act, events } = setUp({ run: { maxTokens: 300 } }, script, [], [createSubAgentMiddleware()]);

  await start().invoke(go, config);

  expect((await start().invoke(resume(), config)).stopReason).toBe("budget");
  expect(act).not.toHaveBeenCalled();
  expect(events.filter(({ type }) => type === "budget_exceeded")).toMatchObject([{ spent: 300 }]);
});

test("a run's limit holds across an interrupt", async () => {
  const { start, events } = setUp({ run: { maxTokens: 300 } }, [turn("act"), turn("ask"), turn("act")]);

  await start().invoke(go, config);

  expect((await start().invoke(resume(), config)).stopReason).toBe("budget");
  expect(events).toMatchObject([{ spent: 300 }]);
});

test("the model calls of tools and of earlier middleware count, each for its own run", async () => {
  const helper = scriptedModel(() => answer);
  const recall = defineMiddleware({ name: "recall", beforeAgent: async () => void (await helper.invoke("Recall")) });
  const think = toolOf("think", async () => (await helper.invoke("Think")).text);
  const { start, events } = setUp({ run: { maxTokens: 300 } }, () => turn("think"), [think], [recall]);

  await start().invoke(go, config);
  await start().invoke(go, config);

  expect(events).toMatchObject([{ spent: 300 }, { spent: 300 }]);
});

test("wall time leaves out the wait on an interrupt, and a call in flight is not cut", async () => {
  vi.useFakeTimers({ toFake: ["performance", "Date"] });
  const { start, act, events } = setUp({ run: { maxDurationMs: 1000 } }, [turn("act"), turn("ask"), turn("act")]);
  act.mockImplementation(() => void vi.advanceTimersByTime(600));

  await start().invoke(go, config);
  vi.advanceTimersByTime(3_600_000);
  const { messages } = await start().invoke(resume(), config);

  expect(messages.at(-1)).toMatchObject({ status: "success" });
  expect(events).toMatchObject([{ limit: "maxDurationMs", spent: 1200 }]);
});

test("cost follows the price of each kind of token, and a dated name finds its price", async () => {
  const input_token_details = { cache_read: 600_000, cache_creation: 100_000 };
  const reply = new AIMessage({
    content: "",
    tool_calls: [{ name: "act", args: {} }],
    response_metadata: { model_name: "large-2026-01-31" },
    usage_metadata: { input_tokens: 1e6, output_tokens: 1e5, total_tokens: 1.1e6, input_token_details },
  });
  const large = { inputPerMillion: 10, outputPerMillion: 50, cacheReadPerMillion: 1, cacheWritePerMillion: 20 };
  const prices = { large, "*": { inputPerMillion: 0, outputPerMillion: 0 } };
  const { start, events } = setUp({ run: { maxCost: 5 }, prices }, [turn("act"), reply]);

  await start().invoke(go, config);

  expect(events).toMatchObject([{ limit: "maxCost", spent: 3 + 0.6 + 2 + 5 }]);
});

test.each(PROVIDERS)("replies of %s are priced, streamed or not", async (provider) => {
  const server = await startProvider(provider, () => ({ calls: [{ name: "act" }] }));
  onTestFinished(() => server.close());
  const price = { inputPerMillion: 1e6, outputPerMillion: 2e6 };
  const budget = createBudgetMiddleware({
    run: { maxCost: 1 },
    prices: { "gpt-4o": price, "claude-sonnet-4-6": price },
  });
  const events: unknown[] = [];
  const agent = createAgent({
    model: server.model(),
    tools: [toolOf("act")],
    middleware: [budget],
    onEvent: (event) => events.push(event),
  });

  await agent.invoke(go);
  for await (const _ of await agent.stream(go, { streamMode: "messages" }));
  await (
    await agent.streamEvents(go, { version: "v3" })
  ).output;

  expect(events).toMatchObject(Array(3).fill({ limit: "maxCost", spent: 20 }));
});

test("under a cost limit, a model with no price stops the run, and one with no usage is warned of once", async () => {
  const prices = { script: { inputPerMillion: 1, outputPerMillion: 1 } };
  const { start, events } = setUp({ run: { maxCost: 5 }, prices }, [{ call: "act" }, { call: "act" }, turn("act")]);

  expect((await start().invoke(go, config)).stopReason).toBe("budget");
  expect(events).toMatchObject([
    { type: "warning", message: expect.stringContaining("no usage") },
    { type: "warning", message: expect.stringContaining('"scripted" has no price') },
    { type: "budget_exceeded", limit: "prices" },
  ]);
});

test.each([
  ["one call", ["act"]],
  ["a cycle of two", ["act", "look"]],
])("a model that repeats %s is warned, then stopped", async (_, names) => {
  const script = Array.from({ length: 20 }, (_each, index) => ({ call: names[index % names.length] }));
  const tools = [toolOf("act"), toolOf("look")];

  const { result, requests, events } = await runMiddleware(createBudgetMiddleware(), { script, tools });

  expect(result.stopReason).toBe("budget");
  expect(requests).toHaveLength(5 * names.length);
  expect(requests.findIndex(({ messages }) => messages.at(-1)?.text.includes("3 times"))).toBe(3 * names.length);
  expect(result.messages.filter(({ type }) => type === "human")).toHaveLength(1);
  expect([events[0], events.at(-1)]).toMatchObject([{ type: "repeat_warning" }, { limit: "repeats" }]);
});

test.each([
  ["results that change", {}, () => crypto.randomUUID(), () => ({})],
  ["arguments that change", {}, () => "ok", (index) => ({ index })],
  ["an ignored tool", { ignoreTools: ["act"] }, () => "ok", () => ({})],
])("calls with %s are no repeats", async (_, repeats, act, argsOf) => {
  const script = Array.from({ length: 8 }, (_each, index) => ({ call: "act", args: argsOf(index) }));

  const { result, events } = await runMiddleware(createBudgetMiddleware({ repeats }), {
    script,
    tools: [toolOf("act", act)],
  });

  expect([result.stopReason, events]).toEqual(["done", []]);
});

test("a stuck subagent ends alone", async () => {
  const { start } = setUp({ repeats: {} }, [turn("task"), answer], [subagent(() => turn("act"))]);

  const { messages, stopReason } = await start().invoke(go, config);

  expect([messages[2].text, stopReason]).toEqual(["budget", "done"]);
});

test.each([
  [{ run: { maxCost: 1 } }, "maxCost needs prices"],
  [{ run: { tokens: 1 } }, '"tokens"'],
  [{ thread: { maxTokens: -1 } }, "thread.maxTokens"],
  [{ repeats: { stopAfter: 2 } }, "warnAfter"],
])("%j is refused at build", (options, hint) => {
  expect(() => createBudgetMiddleware(options as any)).toThrow(hint);
});

test("it works in LangChain's createAgent", async () => {
  const [model, act] = [scriptedModel(() => turn("act", "act")), vi.fn()];
  const middleware = [createBudgetMiddleware({ run: { maxToolCalls: 3 }, thread: { maxTokens: 400 } })];
  const agent = createLangChainAgent({
    model,
    tools: [toolOf("act", act)],
    middleware,
    checkpointer: new MemorySaver(),
  });

  const counts: number[][] = [];
  for (let runs = 0; runs < 3; runs++) {
    await agent.invoke(go, config);
    counts.push([model.requests.length, act.mock.calls.length]);
  }

  expect(counts).toEqual([
    [2, 3],
    [4, 5],
    [4, 5],
  ]);
});

const used = (inputTokens: number) => ({ inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 });

test("a user's limit is kept against what they have used since the period began", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-03-15T23:30:00Z") });
  const usageOf = vi.fn(() => ({ small: used(600), large: used(400) }));
  const asUser = { configurable: { thread_id: "a", user_usage: usageOf } };
  const prices = { small: { inputPerMillion: 1000, outputPerMillion: 0 } };
  const under = setUp({ user: { maxTokens: 1001, per: "day" } }, () => answer);
  const over = setUp({ user: { maxTokens: 1000, per: "month" } }, () => answer);
  const unpriced = setUp({ user: { maxCost: 5 }, prices }, () => answer);

  const reasons: unknown[] = [];
  for (const { start } of [under, over, unpriced]) reasons.push((await start().invoke(go, asUser)).stopReason);

  expect(reasons).toEqual(["done", "budget", "budget"]);
  expect(usageOf.mock.calls).toEqual([[new Date("2026-03-15")], [new Date("2026-03-01")], [undefined]]);
  expect(over.events).toMatchObject([{ limit: "maxTokens", scope: "user", spent: 1000, max: 1000 }]);
  expect(unpriced.events).toMatchObject([{ message: expect.stringContaining('"large"') }, { limit: "prices" }]);
});

test("a user's limit with nothing to count by fails before the model is called", async () => {
  const { start, model } = setUp({ user: { maxTokens: 10 } }, () => answer);

  await expect(start().invoke(go, config)).rejects.toThrow("Run the agent through @deep/runs");
  expect(model.requests).toEqual([]);
});
