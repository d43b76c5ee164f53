import { StateBackend } from "@deep/backend-state";
import { backendFor, createAgent, defineMiddleware } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { providerStrategy, toolStrategy } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { forever, gate, outline, resultsIn, thread } from "./helpers.js";

const costing = (inputTokens, reply = {}) => ({ text: "Done.", usage: { inputTokens, outputTokens: 0 }, ...reply });

describe("how a run ends", () => {
  test("maxTurns bounds it, far past LangGraph's recursion limit, with every call answered", async () => {
    const model = scriptedModel(() => ({ call: "work" }));

    const result = await createAgent({ model, tools: [toolOf("work")], maxTurns: 40 }).invoke(
      { messages: "Go" },
      { recursionLimit: 5 },
    );

    expect([result.stopReason, model.requests.length, resultsIn(result).length]).toEqual(["max_turns", 40, 40]);
  });

  test("usage counts the run's model, its hooks', its tools' and its subagents', each once", async () => {
    const side = (tokens) => scriptedModel(() => costing(tokens)).invoke("Think");
    const child = createAgent({
      model: scriptedModel(() => costing(1000)),
      middleware: [{ name: "side", afterAgent: async () => void (await side(10_000)) }],
    });
    const onUsage = vi.fn();
    const agent = createAgent({
      model: scriptedModel([costing(1, { calls: [{ call: "work" }] }), costing(1), costing(5)]),
      tools: [toolOf("work", () => Promise.all([side(100), child.invoke({ messages: "Go" })]))],
      middleware: [{ name: "side", beforeAgent: async () => void (await side(10)), onUsage }],
      checkpointer: new MemorySaver(),
    });

    expect((await agent.invoke({ messages: "Go" }, thread())).usage).toEqual({
      inputTokens: 11_112,
      outputTokens: 0,
      totalTokens: 11_112,
    });
    expect(onUsage.mock.calls.map(([reply]) => reply.usage_metadata.total_tokens)).toEqual([10, 1, 100, 1]);
    expect((await agent.invoke({ messages: "Again" }, thread())).usage.totalTokens).toBe(15);
  });

  test.each([
    ["withRetry", (model) => model.withRetry({ stopAfterAttempt: 2 })],
    ["withFallbacks", (model) => model.withFallbacks([model])],
  ])("a model from %s keeps that, and gets the tools", async (_, wrap) => {
    const model = scriptedModel([new Error("down"), "Done."]);

    await createAgent({ model: wrap(model), tools: [toolOf("work")] }).invoke({ messages: "Go" });

    expect(model.requests[1].tools).toMatchObject([{ name: "work" }]);
  });

  test("a subagent that is interrupted and resumed is counted in full", async () => {
    const child = createAgent({
      model: scriptedModel([costing(10, { calls: [{ call: "ask" }] }), costing(100)]),
      tools: [toolOf("ask", () => interrupt("?"))],
    });
    const tools = [toolOf("work", () => child.invoke({ messages: "Go" }))];
    const agent = createAgent({
      model: scriptedModel([{ call: "work" }, "Done."]),
      tools,
      checkpointer: new MemorySaver(),
    });

    await agent.invoke({ messages: "Go" }, thread());

    expect((await agent.invoke(new Command({ resume: "yes" }), thread())).usage.totalTokens).toBe(110);
  });

  test("after an error, invoke(null) goes on from the last good step, and onEnd hears of both", async () => {
    const [work, ends] = [vi.fn(), [] as unknown[]];
    const watch = defineMiddleware({
      name: "watch",
      beforeModel: (_, { invocation }) => invocation.onEnd((end) => void ends.push(end)),
    });
    const error = new Error("down");
    const agent = createAgent({
      model: scriptedModel([{ call: "work" }, error, "Done."]),
      tools: [toolOf("work", work)],
      middleware: [watch],
      checkpointer: new MemorySaver(),
    });

    await expect(agent.invoke({ messages: "Go" }, thread())).rejects.toBe(error);

    expect(outline(await agent.invoke(null, thread()))).toEqual(["human: Go", "ai: ", "tool: ok", "ai: Done."]);
    expect(work).toHaveBeenCalledOnce();
    expect(ends).toEqual([{ error }, { error }, {}]);
  });

  test.each([
    [{ messages: [{ role: "wizard", content: "Hi" }] }, thread(), '"messages"'],
    [{ messages: "Go", count: "many" }, thread(), '"count"'],
    [{ messages: "Go" }, thread("other"), 'lacks "count"'],
    ["Go", thread(), "must be an object"],
    [{ count: 1 }, thread("empty"), "nothing to answer"],
    [{ messages: "Go" }, {}, "needs a thread"],
  ])("bad input %j is refused by name, and the thread stays usable", async (input: any, config, message) => {
    const agent = createAgent({
      model: scriptedModel(["Hi."]),
      stateSchema: z.object({ count: z.number() }),
      checkpointer: new MemorySaver(),
    });

    await expect(agent.invoke(input, config)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(message),
    });

    expect(outline(await agent.invoke({ messages: "Go", count: 1 }, thread()))).toEqual(["human: Go", "ai: Hi."]);
  });
});

describe("responseFormat", () => {
  const city = z.object({ city: z.string() });
  const answer = (args) => ({ call: "final_answer", args });

  test("a bad answer, and one beside another call, are sent back", async () => {
    const model = scriptedModel([
      [answer({ city: "Rome" }), { call: "work" }],
      answer({ city: 1 }),
      answer({ city: "Oslo" }),
    ]);

    const result = await createAgent({ model, tools: [toolOf("work")], responseFormat: city }).invoke({
      messages: "Go",
    });

    expect(resultsIn(result).map(({ status }) => status === "error")).toEqual([true, false, true, false]);
    expect([result.structuredResponse, result.messages.at(-1)?.text]).toEqual([{ city: "Oslo" }, '{"city":"Oslo"}']);
  });

  test("prose is asked for again although a hook adds a message after it", async () => {
    const middleware = [{ name: "note", afterModel: () => ({ messages: "Noted." }) }];
    const agent = createAgent({
      model: scriptedModel(["Oslo.", answer({ city: "Oslo" })]),
      middleware,
      responseFormat: city,
    });

    expect((await agent.invoke({ messages: "Go" })).structuredResponse).toEqual({ city: "Oslo" });
  });

  test("prose is asked for again, then fails, and never gives the last turn's answer", async () => {
    const model = scriptedModel([answer({ city: "Oslo" }), "Rome.", "Rome!", "ROME."]);
    const agent = createAgent({ model, responseFormat: city, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Norway?" }, thread());

    await expect(agent.invoke({ messages: "Italy?" }, thread())).rejects.toMatchObject({ code: "invalid_response" });

    expect(model.requests[2].messages.at(-1)?.text).toContain("final_answer");
    expect((await agent.getState(thread())).values.structuredResponse).toBeUndefined();
  });

  test.each([
    ["JSON Schema", z.toJSONSchema(city)],
    ["toolStrategy", toolStrategy(city)],
    ["providerStrategy", providerStrategy(city)],
  ])("takes %s, and JSON in the reply's text", async (_, responseFormat) => {
    const model = scriptedModel([({ tools }) => ({ call: tools[0].name, args: {} }), '{"city":"Oslo"}']);

    expect((await createAgent({ model, responseFormat }).invoke({ messages: "Go" })).structuredResponse).toEqual({
      city: "Oslo",
    });
  });
});

describe("abort", () => {
  test("a call that had finished keeps its true result and its files when a new message follows", async () => {
    const controller = new AbortController();
    const save = toolOf(
      "save",
      async (_, runtime) => (await backendFor(runtime).write!("/a", Buffer.from("text")), "saved"),
    );
    const model = scriptedModel([[{ call: "hang" }, { call: "save" }], "Fine."]);
    const agent = createAgent({
      model,
      tools: [save, toolOf("hang", forever)],
      backend: new StateBackend(),
      checkpointer: new MemorySaver(),
    });

    const aborted = (async () => {
      for await (const update of await agent.stream({ messages: "Go" }, { ...thread(), signal: controller.signal })) {
        if ("tools" in update) controller.abort();
      }
    })();
    await expect(aborted).rejects.toThrow(/abort/i);
    const result = await agent.invoke({ messages: "Never mind" }, thread());

    const unknown = expect.stringContaining("Its outcome is unknown");
    expect(outline(result)).toEqual(["human: Go", "ai: ", unknown, "tool: saved", "human: Never mind", "ai: Fine."]);
    expect(result.files["/a"].content).toBe("text");
    const { values } = await agent.getState(thread());
    expect([outline(values), values.files]).toEqual([outline(result), result.files]);
  });

  test.each(["model", "hook"])("frees the thread although a %s ignores it", async (where) => {
    const controller = new AbortController();
    const hang = vi.fn().mockImplementationOnce(() => (controller.abort(), forever()));
    const model = scriptedModel(async () => (await (where === "model" && hang()), "Done."));
    const agent = createAgent({
      model,
      middleware: where === "hook" ? [{ name: "slow", beforeModel: hang }] : [],
      checkpointer: new MemorySaver(),
    });

    await expect(agent.invoke({ messages: "Go" }, { ...thread(), signal: controller.signal })).rejects.toThrow(
      /abort/i,
    );

    expect(outline(await agent.invoke(null, thread()))).toEqual(["human: Go", "ai: Done."]);
  });

  test.each(["withConfig", "run.abort()"])("through %s stops the run", async (way) => {
    const [controller, started] = [new AbortController(), gate()];
    const model = scriptedModel([{ call: "hang" }]);
    const agent = createAgent({ model, tools: [toolOf("hang", () => (started.open(), forever()))] });
    const run = await agent
      .withConfig({ signal: controller.signal })
      .streamEvents({ messages: "Go" }, { version: "v3" });
    await started.opened;

    (way === "withConfig" ? controller : run).abort();

    await expect(run.output).rejects.toThrow(/abort/i);
  });

  test("leaving a stream early frees the thread", async () => {
    const agent = createAgent({
      model: scriptedModel([{ call: "hang" }, "Done."]),
      tools: [toolOf("hang", forever)],
      checkpointer: new MemorySaver(),
    });

    for await (const update of await agent.stream({ messages: "Go" }, thread())) if ("model_request" in update) break;

    expect((await agent.invoke({ messages: "Again" }, thread())).stopReason).toBe("done");
  });
});
