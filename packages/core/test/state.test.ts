import { StateBackend } from "@deep/backend-state";
import { backendFor, createAgent, defineMiddleware, filesSchema } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { BaseCheckpointSaver, Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { collect, outline, thread } from "./helpers.js";

/** Counts what it stores, and loads history as the stock database savers do: one checkpoint at a time. */
class CountingSaver extends MemorySaver {
  bytes = 0;
  loads = 0;
  override put(config, checkpoint, metadata) {
    this.bytes += JSON.stringify(checkpoint).length;
    return super.put(config, checkpoint, metadata);
  }
  override putWrites(config, writes, ...rest: [any]) {
    this.bytes += JSON.stringify(writes).length;
    return super.putWrites(config, writes, ...rest);
  }
  override getTuple(config) {
    this.loads++;
    return super.getTuple(config);
  }
  override getDeltaChannelHistory(options) {
    return BaseCheckpointSaver.prototype.getDeltaChannelHistory.call(this, options);
  }
}

const write = toolOf("write", async ({ path, size }: any, runtime) => {
  await backendFor(runtime).write!(path, Buffer.from("x".repeat(size)));
});
const writing = (path, size) => ({ call: "write", args: { path, size } });

function agentOf(script, checkpointer = new CountingSaver(), options = {}) {
  const tools = [write, toolOf("work", () => "y".repeat(1000))];
  return createAgent({
    model: scriptedModel(script, { record: false }),
    tools,
    backend: new StateBackend(),
    checkpointer,
    ...options,
  });
}

describe("storage", () => {
  test.each([
    ["messages", () => ({ call: "work" }), []],
    ["files", (_, n) => writing(`/${n}`, 2000), []],
    [
      "a log that a hook hands back whole",
      () => ({ call: "work" }),
      [{ name: "copy", beforeModel: ({ messages }) => ({ messages: [...messages] }) }],
    ],
  ])("of %s grows linearly", async (_, step, middleware) => {
    const bytesFor = async (length) => {
      const saver = new CountingSaver();
      await agentOf([...Array.from({ length }, step), "Done."], saver, { middleware }).invoke(
        { messages: "Go" },
        thread(),
      );
      return saver.bytes;
    };

    expect((await bytesFor(160)) / (await bytesFor(40))).toBeLessThan(5.5);
  });

  test.each([
    ["one long run", 1, 150],
    ["many short runs", 60, 1],
  ])("a file that was left alone in %s does not make a load walk the thread", async (_, runs, turns) => {
    const saver = new CountingSaver();
    const run = [...Array(turns).fill({ call: "work" }), "Done."];
    const agent = agentOf([writing("/large", 30_000), writing("/small", 10), ...Array(runs).fill(run).flat()], saver);
    for (let n = 0; n < runs; n++) await agent.invoke({ messages: "Go" }, thread());
    const steps = (await agent.getState(thread())).metadata!.step;

    saver.loads = 0;
    const { values } = await agent.getState(thread());

    expect(Object.keys(values.files)).toEqual(["/large", "/small"]);
    expect(saver.loads).toBeLessThan(steps * 0.8);
  });

  test("a conversation that is loaded for each message keeps its loads short", async () => {
    const saver = new CountingSaver();
    const agent = agentOf(
      Array(60)
        .fill([{ call: "work" }, "Done."])
        .flat(),
      saver,
    );

    for (let n = 0; n < 60; n++) await agent.invoke({ messages: "Go" }, thread());

    expect(saver.loads / 60).toBeLessThan(20);
  });

  test.each(["sync", "async", "exit"] as const)(
    "with durability %s, what is loaded is what the run had",
    async (durability) => {
      const agent = agentOf(
        [...Array(4).keys()].flatMap((n) => [[writing(`/a${n}`, 3000), writing(`/b${n}`, 5)], "Done."]),
      );

      for (let n = 0; n < 4; n++) {
        const { messages, files } = await agent.invoke({ messages: "Go" }, { ...thread(), durability });
        const { values } = await agent.getState(thread());
        expect([values.messages.map(({ id }) => id), values.files]).toEqual([messages.map(({ id }) => id), files]);
      }
    },
  );

  test("a step is saved before the next begins", async () => {
    const saver = new CountingSaver();
    const put = saver.put.bind(saver);
    let saving = 0;
    saver.put = async (...args) => (
      saving++,
      await new Promise((resolve) => setTimeout(resolve, 5)),
      saving--,
      put(...args)
    );
    const agent = createAgent({
      model: scriptedModel([{ call: "look" }, "Done."]),
      tools: [toolOf("look", () => `${saving}`)],
      checkpointer: saver,
    });

    expect((await agent.invoke({ messages: "Go" }, thread())).messages[2].text).toBe("0");
  });

  test("a fork from an old checkpoint has that checkpoint's messages and files", async () => {
    const agent = agentOf([writing("/first", 1), "One.", writing("/second", 1), "Two.", "Three."]);
    await agent.invoke({ messages: "a" }, thread());
    const { config } = await agent.getState(thread());
    await agent.invoke({ messages: "b" }, thread());

    const fork = await agent.invoke({ messages: "c" }, config);

    expect(outline(fork).slice(3)).toEqual(["ai: One.", "human: c", "ai: Three."]);
    expect(Object.keys(fork.files)).toEqual(["/first"]);
    expect(outline((await agent.getState(thread())).values)).toEqual(outline(fork));
  });
});

describe("fields", () => {
  test("private keys are in neither input, output nor streams, and last for the thread", async () => {
    const counter = defineMiddleware({
      name: "counter",
      stateSchema: z.object({ _runs: z.number().default(0), shown: z.number().default(0) }),
      beforeAgent: ({ _runs }) => ({ _runs: _runs + 1, shown: _runs + 1 }),
    });
    const agent = createAgent({
      model: scriptedModel(() => "Done."),
      middleware: [counter],
      checkpointer: new MemorySaver(),
    });

    const chunks = await collect(agent.stream({ messages: "Go" }, { ...thread(), streamMode: ["values", "updates"] }));
    const result = await agent.invoke({ messages: "Go", _runs: 50, stopReason: "budget" } as any, thread());

    await agent.invoke(new Command({ update: { _runs: 50, shown: 7 } }), thread());

    expect(result).toMatchObject({ shown: 2, stopReason: "done" });
    expect((await agent.getState(thread())).values).toMatchObject({ _runs: 2, shown: 7 });
    expect(JSON.stringify([chunks, result])).not.toMatch(/"_(run|next)/);
  });

  test("no two threads hold the same default", async () => {
    const pushing = defineMiddleware({
      name: "push",
      stateSchema: z.object({ seen: z.array(z.string()).default([]) }),
      beforeAgent: ({ seen, messages }) => void seen.push(messages[0].text),
    });
    const agent = createAgent({ model: scriptedModel(() => "Done."), middleware: [pushing] });
    await agent.invoke({ messages: "one user's secret" });

    expect((await agent.invoke({ messages: "Hi" })).seen).toEqual(["Hi"]);
  });

  test("a reducer in Zod's registry is used", async () => {
    const notes = withLangGraph(z.array(z.string()), { reducer: { fn: (a, b) => [...a, ...b] }, default: () => [] });
    const note = toolOf("note", ({ text }) => new Command({ update: { notes: [text] } }));
    const model = scriptedModel([["a", "b"].map((text) => ({ call: "note", args: { text } })), "Done."]);

    expect(
      (await createAgent({ model, tools: [note], stateSchema: z.object({ notes }) }).invoke({ messages: "Go" })).notes,
    ).toEqual(["a", "b"]);
  });

  test("a key that nobody declared is a warning", async () => {
    const onEvent = vi.fn();

    await createAgent({ model: scriptedModel(["Done."]), onEvent }).invoke({ messages: "Go", file: {} } as any);

    expect(onEvent.mock.calls).toMatchObject([[{ message: expect.stringContaining('"file"') }]]);
  });

  test("updateState during an interrupt keeps the run going", async () => {
    const ask = { name: "ask", afterModel: ({ messages }) => void (messages.length === 2 && interrupt("?")) };
    const agent = agentOf([{ call: "work" }, "Done."], undefined, { middleware: [ask] });
    await agent.invoke({ messages: "Go" }, thread());

    await agent.updateState(thread(), { files: { "/note": "text" } });
    await agent.invoke(null, thread());
    const result = await agent.invoke(new Command({ resume: true }), thread());

    expect([result.stopReason, result.messages.length, result.files["/note"].content]).toEqual(["done", 4, "text"]);
  });
});

test("only a subagent's changes to files come back, and a clash keeps both versions", () => {
  const files = (contents) =>
    Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, { content }])) as any;
  const before = files({ "/idle": "0", "/edit": "0", "/delete": "0", "/clash": "0", "/kept": "0", "/back": "0" });
  const after = files({ "/idle": "0", "/edit": "1", "/clash": "ours", "/back": "1", "/new": "1" });
  const current = files({ "/idle": "theirs", "/edit": "0", "/delete": "0", "/clash": "theirs", "/kept": "theirs" });

  const { update, notes } = filesSchema.fields.files.merge!({ before, after, current });

  expect(update).toEqual({
    ...files({ "/edit": "1", "/clash.conflict": "ours", "/back": "1", "/new": "1" }),
    "/delete": null,
  });
  expect(notes).toEqual(["/clash", "/kept", "/back"].map((path) => expect.stringContaining(path)));
});
