import { createAgent, defineMiddleware } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { Command, interrupt, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { getEncoding } from "js-tiktoken";
import { createAgent as createLangChainAgent } from "langchain";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { config, gate, resultsOf, role, task, team } from "./team.js";

afterEach(() => vi.useRealTimers());

const httpError = (status, fields) => Object.assign(new Error(`HTTP ${status}`), { status, ...fields });

test("general-purpose has the parent's model and tools, a fresh context, and no task tool", async () => {
  const usage = { inputTokens: 7, outputTokens: 3 };
  const script = [task("general-purpose", "Find $& it."), { text: "Found.", usage }];
  const { model, run } = team(script, {}, { tools: [toolOf("search")], systemPrompt: "Lead." });

  const result = await run();

  const { messages, tools, system } = model.requests[1];
  expect(messages.slice(1).map(({ text }) => text)).toEqual(["Find $& it."]);
  expect(tools.map(({ name }) => name)).toEqual(["search"]);
  expect(system).not.toContain("Lead.");
  expect(result.messages.map(({ text }) => text)).toEqual(["Go.", "", "Found.", "Done."]);
  expect(result.usage.totalTokens).toBe(10);
});

test("defaultModel and defaultTools stand in for the parent's", async () => {
  const defaultModel = scriptedModel(["Cheap."]);
  const options = { defaultModel: async () => defaultModel, defaultTools: [toolOf("lookup")] };

  const { results } = await team([task("general-purpose")], options, { tools: [toolOf("search")] }).run();

  expect(results[0].text).toBe("Cheap.");
  expect(defaultModel.requests[0].tools.map(({ name }) => name)).toEqual(["lookup"]);
});

test("two agents that share the middleware each lend their own model", async () => {
  const middleware = [createSubAgentMiddleware()];
  for (const answer of ["One.", "Two."]) {
    const agent = createAgent({ model: scriptedModel([task("general-purpose"), answer, "Done."]), middleware });

    expect(resultsOf(await agent.invoke({ messages: "Go." }))[0].text).toBe(answer);
  }
});

test("a failure, an unknown type and an empty answer are errors of those calls alone", async () => {
  const subagents = [role("broken", [new Error("No such model")]), role("mute", [" "]), role("fine", ["Fine."])];
  const calls = ["broken", "general-purpose", "mute", "fine"].map((name) => task(name));

  const { results, stopReason } = await team([calls], { subagents, generalPurposeAgent: false }).run();

  expect(results).toMatchObject([
    { status: "error", content: expect.stringContaining("No such model") },
    { status: "error", content: expect.stringMatching(/broken.*mute.*fine/) },
    { status: "error", content: "The subagent gave no answer." },
    { status: "success", content: "Fine." },
  ]);
  expect(stopReason).toBe("done");
});

test("the caller gets the last non-empty answer, the structured one, or a direct result", async () => {
  const tools = [
    toolOf("note"),
    Object.assign(
      toolOf("direct", () => "Direct."),
      { returnDirect: true },
    ),
  ];
  const subagents = [
    role("trailing", [{ text: "It is 42.", calls: [{ call: "note" }] }, ""]),
    role("typed", ['{"score":9}'], { responseFormat: z.object({ score: z.number() }) }),
    role("direct", [{ call: "direct" }]),
  ];

  const result = await team([subagents.map(({ name }) => task(name))], { subagents }, { tools }).run();

  expect(result.results.map(({ text }) => text)).toEqual(["It is 42.", '{"score":9}', "Direct."]);
  expect(result.structuredResponse).toBeUndefined();
});

test("the caller hears of a limit, and goes on", async () => {
  const subagents = [
    role("looper", () => ({ text: "Half way.", calls: [{ call: "note" }] }), { maxTurns: 2 }),
    role("long", [{ text: "It began", cutOff: true }]),
  ];

  const result = await team([[task("looper"), task("long")]], { subagents }, { tools: [toolOf("note")] }).run();

  expect(result.results[0].text).toMatch(/^Half way\.\n\n.*limit of turns/);
  expect(result.results[1].text).toMatch(/^It began\n\n.*output limit/);
  expect(result.stopReason).toBe("done");
});

test("the header has the time and the named values only, and stays the same across a resume", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-01-02T03:04:05Z") });
  const analyst = role("analyst", [{ call: "ask" }, "Buy."], { systemPrompt: "Analyse." });
  const options = { subagents: [analyst], contextKeys: ["symbol", "interval", "absent"] };
  const { agent, run } = team([task("analyst")], options, { tools: [toolOf("ask", () => interrupt("?"))] });

  await run({}, { configurable: { thread_id: "t", symbol: "BTC\n$&", interval: 0, token: "secret" } });
  vi.setSystemTime(new Date("2031-01-01"));
  await agent.invoke(new Command({ resume: "yes" }), config);

  const expected = 'Analyse.\n\nTask started at 2030-01-02T03:04:05Z (UTC).\nsymbol: "BTC\\n$&"\ninterval: 0';
  expect(analyst.model.requests.map(({ system }) => system)).toEqual([expected, expected]);
});

test("transient failures are retried, and no finished tool call is repeated", async () => {
  const pay = vi.fn();
  const subagents = [role("payer", [{ call: "pay" }, httpError(503), httpError(429), "Paid."])];

  const { results } = await team([task("payer")], { subagents }, { tools: [toolOf("pay", pay)] }).run();

  expect(results[0]).toMatchObject({ status: "success", content: "Paid." });
  expect(pay).toHaveBeenCalledOnce();
});

test.each([
  ["an outage that lasts", httpError(503), 3],
  ["a bad key", httpError(401), 1],
  ["a request to wait for an hour", httpError(429, { retryAfterMs: 3_600_000 }), 1],
])("retries end at %s", async (_, error, calls) => {
  const worker = role("worker", () => error);

  const { results } = await team([task("worker")], { subagents: [worker], maxRetries: 2 }).run();

  expect(results[0]).toMatchObject({ status: "error", content: expect.stringContaining(error.message) });
  expect(worker.model.requests).toHaveLength(calls);
});

test("tasks run in parallel up to the limit", async () => {
  const release = gate();
  let running = 0;
  let most = 0;
  const worker = role("worker", async ({ messages }) => {
    most = Math.max(most, ++running);
    await release.opened;
    running--;
    return messages.at(-1).text;
  });
  const calls = ["a", "b", "c", "d", "e"].map((letter) => task("worker", letter));
  const { run, events } = team([calls], { subagents: [worker], maxParallelTasks: 2 });

  const done = run();
  await expect.poll(() => running, { timeout: 30_000 }).toBe(2);
  expect(events.filter(({ type }) => type === "subagent_started")).toHaveLength(2);
  release.open();

  expect((await done).results.map(({ text }) => text)).toEqual(["a", "b", "c", "d", "e"]);
  expect(most).toBe(2);
});

test("maxDepth gives subagents the task tool, and a limit of one does not deadlock them", async () => {
  const worker = role("worker", ({ tools, messages }) => {
    if (tools.length === 0) return "Leaf.";
    return messages.at(-1).type === "tool" ? `Over ${messages.at(-1).text}` : [task("worker"), task("worker")];
  });

  const { results } = await team([task("worker")], { subagents: [worker], maxDepth: 3, maxParallelTasks: 1 }).run();

  expect(results[0].text).toBe("Over Over Leaf.");
});

test("an abort reaches a running subagent, and a queued one never starts", async () => {
  const controller = new AbortController();
  let seen;
  const stop = toolOf("stop", (_, { signal }) => {
    controller.abort();
    seen = signal.aborted;
  });
  const worker = role("worker", () => ({ call: "stop" }));
  const { run } = team(
    [[task("worker"), task("worker")]],
    { subagents: [worker], maxParallelTasks: 1 },
    { tools: [stop] },
  );

  await expect(run({}, { ...config, signal: controller.signal })).rejects.toThrow(/abort/i);

  expect(seen).toBe(true);
  expect(worker.model.requests).toHaveLength(1);
});

test("any compiled graph can be a subagent, and its interrupt can be answered", async () => {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("echo", ({ messages }) => ({ messages: [new AIMessage(`${interrupt("?")} ${messages[0].text}`)] }))
    .addEdge("__start__", "echo")
    .compile();
  const subagents = [
    { name: "graph", description: "A graph.", runnable: graph },
    { name: "langchain", description: "Theirs.", runnable: createLangChainAgent({ model: scriptedModel(["Hi."]) }) },
  ];
  const { agent, run } = team([[task("graph"), task("langchain")]], { subagents });

  await run();
  const results = resultsOf(await agent.invoke(new Command({ resume: "Yes." }), config));

  expect(results.map(({ text }) => text)).toEqual([expect.stringMatching(/^Yes\. Task started.*\n\nDo it\.$/), "Hi."]);
});

test.each([
  [{ maxDepht: 2 }, /maxDepht/],
  [{ generalPurposeAgent: false }, /no subagent/],
  [{ subagents: [role("a", []), role("a", [])] }, /Two subagents are named "a"/],
  [{ subagents: [role("a", [], { prompt: "" })] }, /"a".*\n.*prompt/],
  [{ subagents: [role("a", [], { model: "openai:gpt" })] }, /createDeepAgent/],
  [{ subagents: [role("a", [], { permissions: [] })] }, /permissions.*adaptStack/],
  [{ subagents: [role("a", [], { tools: ["serch"] })] }, /"a".*"serch".*search/],
  [{ subagents: [role("a", [], { middleware: [defineMiddleware({ name: "m", requires: ["x"] })] })] }, /"a".*"x"/],
])("bad options fail the build: %#", (options, message) => {
  expect(() => team([], options, { tools: [toolOf("search")] })).toThrow(message);
});

test("the tool and its guidance take at most 260 tokens", async () => {
  const { model, run } = team([]);
  await run();

  const [{ system, tools }] = model.requests;
  const tokens = getEncoding("o200k_base").encode(system + JSON.stringify(tools)).length;
  expect(tokens).toBeLessThanOrEqual(260);
});

test("it runs in LangChain's createAgent, given a defaultModel", async () => {
  const run = async (options) => {
    const model = scriptedModel([task("general-purpose"), "Done."]);
    const agent = createLangChainAgent({ model, middleware: [createSubAgentMiddleware(options)] });
    return (await agent.invoke({ messages: "Go." })).messages[2].text;
  };

  expect(await run({ defaultModel: scriptedModel(["Found."]) })).toBe("Found.");
  expect(await run({})).toContain("Pass defaultModel");
});
