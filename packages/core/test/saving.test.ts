import { createAgent, defineMiddleware, defineTool, filesSchema, growingValue } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver, Overwrite, ReducedValue, StateSchema } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { forever, gate, outline, resultsIn, thread } from "./helpers.js";

const nested = (levels) => Array.from({ length: levels }).reduce((inner) => ({ inner }), "core");
const record = { lc: 1, type: "constructor", id: ["no", "such", "Class"], kwargs: {} };
const usage = { inputTokens: 10, outputTokens: 0 };

describe("whatever is saved can be loaded", () => {
  class Greeting extends HumanMessage {}
  const withData = (data) => new HumanMessage({ content: "Look", additional_kwargs: { data } });

  test.each([
    ["a saver's record", { messages: [withData(record)] }, '"lc" and "type"'],
    ["deep data in a message", { messages: [withData(nested(48))] }, "48 levels"],
    ["deep data elsewhere", { data: nested(600) }, "500 levels"],
    ["a BigInt", { data: new Map([["id", 1n]]) }, "BigInt"],
    ["a message of the caller's own class", { messages: [new Greeting("Hi")] }, "Greeting"],
    ["a record in an Overwrite", { messages: new Overwrite([withData(record)]) }, '"lc" and "type"'],
  ])("%s is refused in an input and an update, and the thread is as it was", async (_, input: any, cause) => {
    const stateSchema = z.object({ data: z.unknown().optional() });
    const agent = createAgent({ model: scriptedModel(() => "Hello."), stateSchema, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Hi" }, thread());
    const refusal = { code: "invalid_input", message: expect.stringContaining(cause) };

    await expect(agent.invoke(input, thread())).rejects.toMatchObject(refusal);
    await expect(agent.updateState(thread(), input)).rejects.toMatchObject(refusal);

    expect(outline((await agent.getState(thread())).values)).toEqual(["human: Hi", "ai: Hello."]);
  });

  test("a message's JSON is saved, and loads as the message", async () => {
    const stateSchema = z.object({ data: z.unknown().optional() });
    const agent = createAgent({ model: scriptedModel(["Hello."]), stateSchema, checkpointer: new MemorySaver() });

    await agent.invoke({ messages: "Hi", data: JSON.parse(JSON.stringify(new HumanMessage("Kept"))) }, thread());

    expect((await agent.getState(thread())).values.data.text).toBe("Kept");
  });

  test("an agent with no checkpointer takes such data", async () => {
    const result = await createAgent({ model: scriptedModel(["Fine."]) }).invoke({ messages: [withData(record)] });

    expect(result.messages[0].additional_kwargs.data).toEqual(record);
  });

  test.each([
    [48, nested(48)],
    [49, JSON.stringify(nested(49))],
  ])("an artifact %i levels deep loads, as text if it must", async (levels, expected) => {
    const deep = toolOf(
      "deep",
      () => new ToolMessage({ tool_call_id: "", content: "Here.", artifact: nested(levels) }),
    );
    const model = scriptedModel([{ call: "deep" }, "Done."]);
    const agent = createAgent({ model, tools: [deep], checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Go" }, thread());

    expect(resultsIn((await agent.getState(thread())).values)[0].artifact).toEqual(expected);
  });

  test.each([
    [46, 1],
    [47, 0],
  ])("a call with arguments %i levels deep runs %i times, and its thread loads", async (levels, times) => {
    const run = vi.fn();
    const model = scriptedModel([{ call: "take", args: nested(levels) as any }, "Done."]);
    const agent = createAgent({ model, tools: [toolOf("take", run)], checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Go" }, thread());

    expect(run).toHaveBeenCalledTimes(times);
    expect((await agent.getState(thread())).values.messages).toHaveLength(4);
  });

  test("an answer that cannot be saved is refused, and the question stays open", async () => {
    const model = scriptedModel([{ call: "ask" }, "Done."]);
    const tools = [toolOf("ask", () => interrupt("Sure?"))];
    const agent = createAgent({ model, tools, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Go" }, thread());

    await expect(agent.invoke(new Command({ resume: { record } }), thread())).rejects.toThrow("cannot be saved");

    expect(outline(await agent.invoke(new Command({ resume: "yes" }), thread()))).toContain("tool: yes");
  });

  test("an interrupt whose value cannot be saved fails the run, and the thread goes on", async () => {
    const model = scriptedModel([{ call: "ask" }, "Done."]);
    const tools = [toolOf("ask", () => interrupt(record))];
    const agent = createAgent({ model, tools, checkpointer: new MemorySaver() });

    await expect(agent.invoke({ messages: "Go" }, thread())).rejects.toThrow("interrupt cannot be saved");

    expect((await agent.invoke({ messages: "Never mind" }, thread())).stopReason).toBe("done");
  });

  test("a value too large for the checkpointer to load is refused", async () => {
    const stateSchema = z.object({ data: z.unknown().optional() });
    const agent = createAgent({ model: scriptedModel(() => "Hello."), stateSchema, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Hi" }, thread());
    const data = Array.from({ length: 201 }).fill("x".repeat(1_000_000));

    await expect(agent.invoke({ messages: "More", data }, thread())).rejects.toMatchObject({ code: "state_too_large" });

    expect(outline((await agent.getState(thread())).values)).toEqual(["human: Hi", "ai: Hello."]);
  });
});

describe("when only the newest checkpoint is kept", () => {
  function keepNewest(checkpointer) {
    const saved = checkpointer.storage.t[""];
    for (const id of Object.keys(saved).toSorted().slice(0, -1)) delete saved[id];
  }

  test("every way of loading the thread names the cause", async () => {
    const checkpointer = new MemorySaver();
    const agent = createAgent({ model: scriptedModel(() => "Hello."), checkpointer });
    await agent.invoke({ messages: "Hi" }, thread());
    keepNewest(checkpointer);
    const error = { code: "history_missing", message: expect.stringContaining("wholeCheckpoints") };

    await expect(agent.getState(thread())).rejects.toMatchObject(error);
    await expect(agent.invoke({ messages: "More" }, thread())).rejects.toMatchObject(error);
    await expect(agent.updateState(thread(), { messages: "More" })).rejects.toMatchObject(error);
  });

  test("with wholeCheckpoints it goes on, through an interrupt and an update", async () => {
    const checkpointer = new MemorySaver();
    const model = scriptedModel([{ call: "ask" }, "Done.", "Again."]);
    const tools = [toolOf("ask", () => interrupt("Sure?"))];
    const agent = createAgent({ model, tools, stateSchema: filesSchema, checkpointer, wholeCheckpoints: true });
    const long = "x".repeat(5000);

    await agent.invoke({ messages: long, files: { "/a": long } }, thread());
    keepNewest(checkpointer);
    await agent.invoke(new Command({ resume: "yes" }), thread());
    keepNewest(checkpointer);
    await agent.updateState(thread(), { files: { "/b": "b" } });
    keepNewest(checkpointer);
    const result = await agent.invoke({ messages: "More" }, thread());

    expect(outline(result)).toEqual([`human: ${long}`, "ai: ", "tool: yes", "ai: Done.", "human: More", "ai: Again."]);
    expect(Object.keys(result.files)).toEqual(["/a", "/b"]);
  });
});

test("a save that hangs fails the run and frees the thread", async () => {
  const checkpointer = new MemorySaver();
  const agent = createAgent({ model: scriptedModel(() => "Hello."), checkpointer, saveTimeoutMs: 500 });
  vi.spyOn(checkpointer, "putWrites").mockImplementationOnce(forever);

  await expect(agent.invoke({ messages: "Hi" }, thread())).rejects.toMatchObject({ code: "checkpointer_timeout" });

  expect(outline(await agent.invoke(null, thread()))).toEqual(["human: Hi", "ai: Hello."]);
});

test("a reader who is busy when a save fails still gets the error", async () => {
  const checkpointer = new MemorySaver();
  const failed = gate();
  const breakSaves = () =>
    void vi.spyOn(checkpointer, "put").mockImplementation(() => (failed.open(), Promise.reject(new Error("Down."))));
  const model = scriptedModel([{ call: "work" }, "Done."]);
  const agent = createAgent({ model, tools: [toolOf("work", breakSaves)], checkpointer });

  const read = async () => {
    for await (const _ of await agent.stream({ messages: "Go" }, thread()))
      await failed.opened.then(() => new Promise(setImmediate));
  };

  await expect(read()).rejects.toThrow("Down.");
});

test.each([
  ["a reducer", new ReducedValue(z.array(z.string()).default([]), { reducer: (a, b) => [...a, ...b] })],
  [
    "a growing value",
    growingValue(z.array(z.string()).default([]), {
      updateSchema: z.array(z.string()),
      reducer: (a, b) => [...a, ...b],
    }),
  ],
])("of two Overwrites of %s in one turn, the model's order decides", async (_, list) => {
  const set = toolOf("set", ({ to }) => new Command({ update: { list: new Overwrite([to]) } }));
  const add = toolOf("add", ({ item }) => new Command({ update: { list: [item] } }));
  const calls = [
    { call: "add", args: { item: "early" } },
    { call: "set", args: { to: "first" } },
    { call: "set", args: { to: "second" } },
    { call: "add", args: { item: "late" } },
  ];
  const stateSchema = new StateSchema({ list });
  const model = scriptedModel([calls, "Done."]);
  const agent = createAgent({ model, tools: [set, add], stateSchema, checkpointer: new MemorySaver() });

  expect((await agent.invoke({ messages: "Go" }, thread())).list).toEqual(["second", "late"]);
  expect((await agent.getState(thread())).values.list).toEqual(["second", "late"]);
});

describe("a new message after a stop", () => {
  function stoppedAgent(script, { middleware = [] as any[], tools = [] as any[] } = {}) {
    const stop = new AbortController();
    const hang = defineTool({
      name: "hang",
      description: "Stops the run.",
      schema: z.object({}),
      access: () => ({ writes: ["/"] }),
      async run(_, runtime) {
        await runtime.saveState({ files: { "/begun": "yes" } });
        stop.abort();
        runtime.signal?.throwIfAborted();
      },
      onAbandoned: async (_, runtime) => `It had begun: ${(runtime.readState("files") as any)["/begun"].content}.`,
    });
    const save = toolOf("save", () => new Command({ update: { files: { "/a": "text" } } }));
    const writing = Object.assign(save, { access: () => ({ writes: ["/a"] }) });
    const agent = createAgent({
      model: scriptedModel(script),
      tools: [hang, writing, ...tools],
      middleware,
      stateSchema: filesSchema,
      checkpointer: new MemorySaver(),
    });
    const run = () =>
      expect(agent.invoke({ messages: "Go" }, { ...thread(), signal: stop.signal })).rejects.toThrow(/abort/i);
    return { agent, run };
  }

  test("gives every call a result that says what is known of it", async () => {
    const { agent, run } = stoppedAgent([[{ call: "save" }, { call: "hang" }, { call: "save" }], "Fine."]);
    await run();

    const result = await agent.invoke({ messages: "Never mind" }, thread());

    expect(outline(result).slice(2)).toEqual([
      "tool: Done.",
      expect.stringMatching(/outcome is unknown.*\n\nIt had begun: yes\.$/),
      expect.stringContaining("did not run"),
      "human: Never mind",
      "ai: Fine.",
    ]);
  });

  test("leaves no call without a result if a save fails, and the old run is resumed instead", async () => {
    const { agent, run } = stoppedAgent([[{ call: "hang" }, { call: "save" }], "Fine."]);
    await run();
    vi.spyOn(agent.checkpointer as MemorySaver, "put").mockRejectedValueOnce(new Error("No connection."));
    await expect(agent.invoke({ messages: "Never mind" }, thread())).rejects.toThrow("No connection.");

    const result = await agent.invoke(null, thread());

    expect(outline(result).slice(2)).toEqual([
      expect.stringContaining("outcome is unknown"),
      expect.stringContaining("did not run"),
      "ai: Fine.",
    ]);
  });

  test("keeps finished work, also past a message that fails at once", async () => {
    const picky = defineMiddleware({
      name: "picky",
      beforeAgent: ({ messages }) => (messages.at(-1)?.text === "Bad" ? Promise.reject(new Error("No.")) : undefined),
    });
    const { agent, run } = stoppedAgent([[{ call: "save" }, { call: "hang" }], "Fine."], { middleware: [picky] });
    await run();
    await expect(agent.invoke({ messages: "Bad" }, thread())).rejects.toThrow("No.");

    const result = await agent.invoke({ messages: "Good" }, thread());

    expect(resultsIn(result).map(({ status }) => status)).toEqual(["success", "error"]);
    expect(Object.keys(result.files)).toEqual(["/a", "/begun"]);
  });

  test("leaves a call to an input that answers it", async () => {
    const { agent, run } = stoppedAgent([{ call: "hang", id: "c1" }, "Fine."]);
    await run();

    const answer = new ToolMessage({ tool_call_id: "c1", content: "I did it by hand." });
    const result = await agent.invoke({ messages: [answer, new HumanMessage("Go on")] }, thread());

    expect(resultsIn(result).map(({ text }) => text)).toEqual(["I did it by hand."]);
  });

  test("drops a result whose reply the input takes back", async () => {
    const { agent, run } = stoppedAgent([[{ call: "save" }, { call: "hang" }], "Fine."]);
    await run();
    const { id } = (await agent.getState(thread())).values.messages[1];

    const result = await agent.invoke({ messages: [new RemoveMessage({ id }), new HumanMessage("Go on")] }, thread());

    expect(outline(result)).toEqual(["human: Go", "human: Go on", "ai: Fine."]);
    expect(Object.keys(result.files)).toEqual(["/a", "/begun"]);
  });

  test("gives the open calls a result in a fork too", async () => {
    const { agent, run } = stoppedAgent([{ call: "hang" }, "Fine.", "Forked."]);
    await run();
    const { config } = await agent.getState(thread());
    await agent.invoke({ messages: "Never mind" }, thread());

    const fork = await agent.invoke({ messages: "Try this" }, config);

    expect(fork.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "human", "ai"]);
  });

  test("streams only the new run", async () => {
    const { agent, run } = stoppedAgent([{ call: "hang" }, "Fine."]);
    await run();

    const nodes: string[] = [];
    for await (const update of await agent.stream({ messages: "Never mind" }, thread()))
      nodes.push(...Object.keys(update));

    expect(nodes).toEqual(["start", "model_request", "finish"]);
  });

  test("keeps what saveState saved across an updateState", async () => {
    const { agent, run } = stoppedAgent([{ call: "hang" }]);
    await run();

    await agent.updateState(thread(), { files: { "/b": "b" } });

    expect(Object.keys((await agent.getState(thread())).values.files)).toEqual(["/begun", "/b"]);
  });
});

test("with a maxConcurrency of 1, parallel calls all run, one at a time", async () => {
  const order: string[] = [];
  const work = toolOf(
    "work",
    async () => (order.push("begin"), await new Promise(setImmediate), void order.push("end")),
  );
  const model = scriptedModel([[{ call: "work" }, { call: "work" }, { call: "work" }], "Done."]);

  const result = await createAgent({ model, tools: [work] }).invoke({ messages: "Go" }, { maxConcurrency: 1 });

  expect(order).toEqual(["begin", "end", "begin", "end", "begin", "end"]);
  expect(result.stopReason).toBe("done");
});

test("calls that an abort kept from starting run when the run is resumed", async () => {
  const stop = new AbortController();
  const work = vi
    .fn()
    .mockReturnValueOnce(undefined)
    .mockImplementationOnce(() => new Promise(setImmediate).then(() => stop.abort()))
    .mockImplementationOnce(() => new Promise(setImmediate));
  const model = scriptedModel([Array.from({ length: 5 }, () => ({ call: "work" })), "Done."]);
  const agent = createAgent({ model, tools: [toolOf("work", work)], checkpointer: new MemorySaver() });
  await expect(
    agent.invoke({ messages: "Go" }, { ...thread(), maxConcurrency: 2, signal: stop.signal }),
  ).rejects.toThrow(/abort/i);

  const result = await agent.invoke(null, thread());

  expect(outline(result).slice(2)).toEqual([...Array.from({ length: 5 }, () => "tool: ok"), "ai: Done."]);
});

describe("a reply whose step fails", () => {
  function failingOnce() {
    const check = vi.fn().mockRejectedValueOnce(new Error("No."));
    const judge = defineMiddleware({
      name: "judge",
      async wrapModelCall(request, handler) {
        const reply = await handler(request);
        await check();
        return reply;
      },
    });
    const model = scriptedModel(() => ({ text: "Hello.", usage }));
    return createAgent({ model, middleware: [judge], checkpointer: new MemorySaver() });
  }

  test.each([
    ["a resume", null],
    ["a new message", { messages: "More" }],
  ])("is counted once, after %s", async (_, input) => {
    const agent = failingOnce();
    await expect(agent.invoke({ messages: "Hi" }, thread())).rejects.toThrow("No.");

    const result = await agent.invoke(input, thread());
    const next = await agent.invoke({ messages: "Again" }, thread());

    expect([result.usage.totalTokens, result.usageByModel.scripted.inputTokens]).toEqual([20, 20]);
    expect(next.usage.totalTokens).toBe(10);
  });
});

test("an answer without an id does not answer the next question when the run is resumed", async () => {
  const pay = vi.fn();
  const twice = toolOf("twice", () => (interrupt("First?"), interrupt("Second?"), pay()));
  const agent = createAgent({
    model: scriptedModel([{ call: "twice" }]),
    tools: [twice],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "Go" }, thread());
  await agent.invoke(new Command({ resume: "yes" }), thread());

  const result = await agent.invoke(null, thread());

  expect(result.__interrupt__).toMatchObject([{ value: "Second?" }]);
  expect(pay).not.toHaveBeenCalled();
});

test("a call that is stopped keeps its idempotency key across updates of the state", async () => {
  const stop = new AbortController();
  const keys: string[] = [];
  const pay = toolOf("pay", (_, { idempotencyKey }) => void (keys.push(idempotencyKey), stop.abort()));
  const model = scriptedModel([{ call: "pay" }, "Done."]);
  const agent = createAgent({ model, tools: [pay], stateSchema: filesSchema, checkpointer: new MemorySaver() });
  await expect(agent.invoke({ messages: "Go" }, { ...thread(), signal: stop.signal })).rejects.toThrow(/abort/i);

  await agent.updateState(thread(), { files: { "/a": "a" } });
  await agent.updateState(thread(), { files: { "/b": "b" } });
  await agent.invoke(null, thread());

  expect(keys).toEqual([keys[0], keys[0]]);
});

test("an agent that a hook leaves running ends, and saves nothing to the thread after the run", async () => {
  const checkpointer = new MemorySaver();
  const runEnded = gate();
  const titler = createAgent({ model: scriptedModel([async () => (await runEnded.opened, "A title")]) });
  let title: Promise<any> | undefined;
  const titling = defineMiddleware({
    name: "title",
    afterAgent: () => void (title = titler.invoke({ messages: "Name it" })),
  });
  await createAgent({ model: scriptedModel(["Hello."]), middleware: [titling], checkpointer }).invoke(
    { messages: "Hi" },
    thread(),
  );
  const put = vi.spyOn(checkpointer, "put");

  runEnded.open();

  expect(outline(await title).at(-1)).toBe("ai: A title");
  expect(put).not.toHaveBeenCalled();
});

test("a reader can leave a v2 stream as a tool starts", async () => {
  const slow = toolOf("slow", () => new Promise((resolve) => setTimeout(resolve, 100)));
  const agent = createAgent({
    model: scriptedModel([{ call: "slow" }]),
    tools: [slow],
    checkpointer: new MemorySaver(),
  });

  const read = async () => {
    for await (const { name } of agent.streamEvents({ messages: "Go" }, { ...thread(), version: "v2" }))
      if (name === "slow") return name;
    return undefined;
  };

  await expect(read()).resolves.toBe("slow");
});

test("a message that is delivered again before it has reached the log is answered, through a second failure", async () => {
  const message = () => ({ messages: [new HumanMessage({ id: "1", content: "Hi" })] });
  for (let failingSave = 1; failingSave <= 6; failingSave++) {
    const checkpointer = new MemorySaver();
    const agent = createAgent({ model: scriptedModel(() => "Hello."), checkpointer });
    const putWrites = vi.spyOn(checkpointer, "putWrites").mockRejectedValue(new Error("Down."));
    await expect(agent.invoke(message(), thread())).rejects.toThrow("Down.");
    putWrites.mockRestore();
    const put = checkpointer.put.bind(checkpointer);
    let saves = 0;
    checkpointer.put = (...save) => (++saves === failingSave ? Promise.reject(new Error("Down.")) : put(...save));

    const result = await agent.invoke(message(), thread()).catch(() => agent.invoke(message(), thread()));

    expect(outline(result)).toEqual(["human: Hi", "ai: Hello."]);
  }
});
