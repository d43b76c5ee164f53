import { type AgentEvent, createAgent, defineMiddleware } from "@deep/core";
import { createReflectionMiddleware } from "@deep/middleware-reflection";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { scriptedModel, toolOf } from "@deep/testing";
import { StateBackend } from "@deep/backend-state";
import { Command, END, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent, toolStrategy } from "langchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { PROVIDERS, startProvider } from "#support/providers.js";

const thread = { configurable: { thread_id: "t" } };
const input = { messages: "Capital of Australia?" };
const REJECT = "REVISE: Check the city.";
const texts = ({ messages }) => messages.map(({ text }) => text);
const city = z.object({ city: z.string() });
const answer = (name) => ({ call: "final_answer", args: { city: name } });

function setUp(script, verdicts, { options, outer = [], inner = [], create = createAgent, ...rest }: any = {}) {
  const [model, critic] = [scriptedModel(script), scriptedModel(verdicts)];
  const events: AgentEvent[] = [];
  const agent = create({
    model,
    tools: [toolOf("search")],
    middleware: [...outer, createReflectionMiddleware({ model: critic, ...options }), ...inner],
    checkpointer: new MemorySaver(),
    onEvent: (event) => void events.push(event),
    ...rest,
  });
  return { agent, model, critic, events, run: (given: any = input) => agent.invoke(given, thread) };
}

test("a rejected draft is revised, and only the accepted answer enters the log", async () => {
  const options = { criteria: ["Names the right city"] };
  const { run, model, critic, events } = setUp(["Sydney", "Canberra"], [REJECT, "APPROVE"], { options });

  expect(texts(await run())).toEqual([input.messages, "Canberra"]);

  expect(critic.requests[0].system).toContain("- Names the right city");
  expect(texts(critic.requests[0])[1]).toMatch(/Capital of Australia[^]*<answer>\nSydney/);
  expect(texts(model.requests[1])[1]).toMatch(/Sydney[^]*<review>\nCheck the city\.\n/);
  expect(events).toMatchObject([
    { type: "reflection_reviewed", round: 1, approved: false, feedback: "Check the city." },
    { type: "reflection_reviewed", round: 2, approved: true },
  ]);
});

test("the agent's own model is the default critic, and every call is counted", async () => {
  const script = ["Sydney", REJECT, "Canberra", "APPROVE"].map((text) => ({
    text,
    usage: { inputTokens: 9, outputTokens: 1 },
  }));

  const result = await setUp(script, [], { options: { model: undefined } }).run();

  expect([texts(result).at(-1), result.usage.totalTokens]).toEqual(["Canberra", 40]);
});

test("the last revision goes out unreviewed, and the next run starts afresh", async () => {
  const { run, critic, model } = setUp(["1", "2", "3", "4", "5", "6"], () => REJECT);

  await run();
  const result = await run();

  expect(texts(result)).toEqual([input.messages, "3", input.messages, "6"]);
  expect(critic.requests).toHaveLength(4);
  expect(texts(model.requests[3]).join()).not.toContain("review");
});

test("when a revision calls tools, the feedback and the count of rounds carry on", async () => {
  const script = ["Sydney", { call: "search" }, "Perth", { call: "search" }, "Canberra"];
  const { run, model, critic } = setUp(script, ["REVISE first", "REVISE second"]);

  expect(texts(await run())).toEqual([input.messages, "", "ok", "", "ok", "Canberra"]);

  const [first, second] = ["first", "second"].map((text) => expect.stringContaining(text));
  expect(texts(model.requests[4])).toEqual([input.messages, first, "", "ok", second, "", "ok"]);
  expect(critic.requests).toHaveLength(2);
});

test("feedback outlasts a summary, and not a run that ended in the middle of a revision", async () => {
  const trigger = { type: "messages", value: 4 } as const;
  const outer = [createSummarizationMiddleware({ trigger, model: scriptedModel(() => "Gist") })];
  const script = ["Sydney", { call: "search" }, { call: "search" }, { call: "search" }, "Hello"];
  const { run, model } = setUp(script, [REJECT, "APPROVE"], { outer, maxTurns: 3, backend: new StateBackend() });

  expect((await run()).stopReason).toBe("max_turns");
  await run({ messages: "Hi" });

  expect(texts(model.requests[3])).toEqual([
    expect.stringContaining("Gist"),
    expect.stringContaining("Check the"),
    "",
    "ok",
  ]);
  expect(texts(model.requests[4]).join()).not.toContain("Check the");
});

describe.each([
  ["our loop", createAgent],
  ["LangChain's createAgent", createLangChainAgent],
])("in %s", (_, create) => {
  const script = ["Sydney", { call: "search" }, "Sydney", "Canberra"];
  const streaming = () => setUp(script, [REJECT, REJECT, "APPROVE"], { create, options: { maxRevisions: 3 } }).agent;

  test.each(["messages", "updates", "values"])("the %s stream shows the answer and no draft", async (streamMode) => {
    let seen = "";
    for await (const chunk of await streaming().stream(input, { ...thread, streamMode })) seen += JSON.stringify(chunk);

    expect(seen).toContain("Canberra");
    expect(seen).not.toMatch(/Sydney|REVISE|APPROVE/);
  });

  test("streamEvents v3 shows the answer and no draft", async () => {
    const run = await streaming().streamEvents(input, { ...thread, version: "v3" });
    let [everything, shown] = ["", ""];
    await Promise.all([
      (async () => {
        for await (const event of run) everything += JSON.stringify(event);
      })(),
      (async () => {
        for await (const message of run.messages) shown += await message.text;
      })(),
    ]);

    // LangChain's agent gives `run.messages` only what is streamed live.
    expect(shown).toBe(create === createAgent ? "Canberra" : "");
    expect(texts(await run.output).at(-1)).toBe("Canberra");
    expect(everything).not.toContain("Sydney");
  });

  test("streamEvents v2 has the drafts as raw model events, tagged nostream", async () => {
    const tags: string[][] = [];
    for await (const event of streaming().streamEvents(input, { ...thread, version: "v2" })) {
      if (event.event === "on_chat_model_stream" && event.data.chunk.text === "Sydney") tags.push(event.tags);
    }

    expect(tags).toEqual(Array(2).fill(expect.arrayContaining(["nostream"])));
  });

  test("a structured answer is reviewed too", async () => {
    const responseFormat = toolStrategy(city.meta({ title: "final_answer" }));
    const steps = [{ call: "search" }, answer("Sydney"), answer("Canberra")];
    const { run, critic } = setUp(steps, [REJECT, "APPROVE"], { create, responseFormat });

    const result = await run();

    expect(result.structuredResponse).toEqual({ city: "Canberra" });
    expect(texts(critic.requests[0])[1]).toContain('<answer>\n{"city":"Sydney"}');
    expect(JSON.stringify(result)).not.toContain("Sydney");
  });

  test("a middleware further in that ends the run in place of the revision leaves no draft behind", async () => {
    const stop = defineMiddleware({
      name: "stop",
      wrapModelCall: (request, handler) =>
        request.messages.length > 1 ? new Command({ goto: END }) : handler(request),
    });

    const result = await setUp(["Sydney"], () => REJECT, { create, inner: [stop] }).run();

    expect(texts(result).join("")).toBe(input.messages);
  });

  test.each(PROVIDERS)("the real %s client streams no draft", async (provider) => {
    const server = await startProvider(provider, [
      "Sydney",
      REJECT,
      { calls: [{ name: "search" }] },
      "Canberra",
      "APPROVE",
    ]);
    onTestFinished(() => server.close());
    const { agent } = setUp([], [], { create, model: server.model(), options: { model: undefined } });

    let shown = "";
    for await (const [chunk] of await agent.stream(input, { ...thread, streamMode: "messages" })) {
      if (chunk.type === "ai") shown += chunk.text;
    }

    expect([shown, server.refusals, server.requests.length]).toEqual(["Canberra", [], 5]);
  });
});

test.each([
  [new Error("Out of credit."), "Out of credit."],
  ["Hard to say.", "neither"],
  ["", "neither"],
])("when the critic fails with %j, the answer goes out with a warning", async (verdict, hint) => {
  const { run, events } = setUp(["Sydney"], [verdict]);

  expect(texts(await run()).at(-1)).toBe("Sydney");
  expect(events).toMatchObject([{ type: "warning", source: "reflection", message: expect.stringContaining(hint) }]);
});

test.each([
  ["**Approved.**", "first"],
  ["It names the city.\n\nVerdict: APPROVE", "first"],
  ["revise", "second"],
  ["REVISE\nI cannot\napprove this.", "second"],
  ["Approve? No.\nREVISE: wrong city", "second"],
])("the verdict %j is understood", async (verdict, expected) => {
  const { run, events } = setUp(["first", "second"], [verdict, "APPROVE"]);

  expect(texts(await run()).at(-1)).toBe(expected);
  expect(events.map(({ type }) => type)).not.toContain("warning");
});

test("a revision that fails leaves no draft behind", async () => {
  const { run, agent } = setUp(["Sydney", new Error("Overloaded.")], [REJECT]);

  await expect(run()).rejects.toThrow("Overloaded.");

  expect(JSON.stringify(await agent.getState(thread))).not.toContain("Sydney");
});

test("an abort during the review is no failure of the critic", async () => {
  const controller = new AbortController();
  const { agent, events } = setUp(["Sydney"], () => (controller.abort(), new Error("Aborted.")));

  await expect(agent.invoke(input, { ...thread, signal: controller.signal })).rejects.toThrow(/abort/i);

  expect(events).toEqual([]);
});

test("a reply that was cut off, or that ends a stopped run, is not reviewed", async () => {
  const budget = defineMiddleware({
    name: "budget",
    onUsage: (_, runtime) => runtime.updateState({ stopReason: "budget" }),
  });
  const cutOff = setUp([{ text: "Can", cutOff: true }], []);
  const stopped = setUp(["Sydney"], [], { outer: [budget] });

  expect([(await cutOff.run()).stopReason, (await stopped.run()).stopReason]).toEqual(["length", "budget"]);
  expect([cutOff.critic.requests, stopped.critic.requests]).toEqual([[], []]);
});

test("the critic gets a bounded excerpt of a long run, with the user's request", async () => {
  const tools = [toolOf("search", () => "x".repeat(50_000))];
  const { run, critic } = setUp([Array(20).fill({ call: "search" }), "Canberra"], ["APPROVE"], { tools });

  await run();

  expect(texts(critic.requests[0])[1]).toContain(input.messages);
  expect(texts(critic.requests[0])[1].length).toBeLessThan(70_000);
});

test("subagents run it only if asked to, and bad options are refused", () => {
  expect([{}, { inherit: true }].map((options) => createReflectionMiddleware(options).inherit)).toEqual([false, true]);
  expect(() => createReflectionMiddleware({ criteria: [] })).toThrow("criteria");
  expect(() => createReflectionMiddleware({ maxRevisions: Infinity })).toThrow("maxRevisions");
});
