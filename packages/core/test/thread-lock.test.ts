import { getEventListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createAgent, createLocalLock } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { forever, gate, outline, resultsIn, thread } from "./helpers.js";

describe("one run per thread", () => {
  const echo = () => scriptedModel(({ messages }) => `Re: ${messages.at(-1)?.text}`);

  test("runs and updates that start at once all land, in turn", async () => {
    const checkpointer = new MemorySaver();
    const [one, other] = [1, 2].map(() => createAgent({ model: echo(), checkpointer }));

    await Promise.all([
      one.invoke({ messages: "a" }, thread()),
      other.withConfig(thread()).invoke({ messages: "b" }),
      one.updateState(thread(), { messages: "c" }),
    ]);

    const log = outline((await one.getState(thread())).values);
    expect(log.toSorted()).toEqual(["ai: Re: a", "ai: Re: b", "human: a", "human: b", "human: c"]);
  });

  test("a second run is refused after busyTimeoutMs, and other threads go on", async () => {
    const [started, released] = [gate(), gate()];
    const model = scriptedModel([() => (started.open(), released.opened.then(() => "First.")), "Other."]);
    const agent = createAgent({ model, checkpointer: new MemorySaver(), busyTimeoutMs: 0 });
    const first = agent.invoke({ messages: "Go" }, thread());
    await started.opened;

    await expect(agent.invoke({ messages: "Me too" }, thread())).rejects.toMatchObject({ code: "thread_busy" });
    await agent.invoke({ messages: "Go" }, thread("other"));
    released.open();

    expect(outline(await first)).toEqual(["human: Go", "ai: First."]);
  });

  test("runs that have ended leave nothing on a lock's signal, whenever garbage is collected", async () => {
    setFlagsFromString("--expose-gc");
    const [lost, local, released] = [new AbortController(), createLocalLock(), gate()];
    const lock = { acquire: async (key, options) => ({ ...(await local.acquire(key, options)), signal: lost.signal }) };
    const model = scriptedModel(() => released.opened.then(() => "Done."));
    const agent = createAgent({ model, checkpointer: Object.assign(new MemorySaver(), { lock }) });
    const runs = ["a", "b", "c"].map((id) => agent.invoke({ messages: "Go" }, thread(id)));
    await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(3);

    await nextTurn();
    runInNewContext("gc")();
    released.open();
    await Promise.all(runs);

    expect(getEventListeners(lost.signal, "abort")).toEqual([]);
  });

  test("a run that loses its checkpointer's lock stops", async () => {
    const [lost, local] = [new AbortController(), createLocalLock()];
    const lock = { acquire: async (key, options) => ({ ...(await local.acquire(key, options)), signal: lost.signal }) };
    const model = scriptedModel([() => (lost.abort(new Error("connection closed")), forever() as any)]);

    const run = createAgent({ model, checkpointer: Object.assign(new MemorySaver(), { lock }) }).invoke(
      { messages: "Go" },
      thread(),
    );

    await expect(run).rejects.toMatchObject({ code: "lock_lost", cause: { message: "connection closed" } });
  });

  test("an answer that is sent twice does not answer the next question", async () => {
    const answers: unknown[] = [];
    const model = scriptedModel([{ call: "ask" }, { call: "ask" }, "Done."]);
    const agent = createAgent({
      model,
      tools: [toolOf("ask", () => answers.push(interrupt("?")))],
      checkpointer: new MemorySaver(),
    });
    const approve = () => agent.invoke(new Command({ resume: "yes" }), thread());
    await agent.invoke({ messages: "Go" }, thread());

    const outcomes = await Promise.allSettled([approve(), approve()]);

    expect(outcomes).toMatchObject([{ status: "fulfilled" }, { reason: { code: "nothing_to_resume" } }]);
    expect(answers).toEqual(["yes"]);
  });

  test("one message object that is sent twice is two messages", async () => {
    const [agent, messages] = [
      createAgent({ model: echo(), checkpointer: new MemorySaver() }),
      [new HumanMessage("a")],
    ];

    await agent.invoke({ messages }, thread());

    expect((await agent.invoke({ messages }, thread())).messages).toHaveLength(4);
  });

  test("an agent that a tool calls on a thread of its own keeps that thread", async () => {
    const inner = createAgent({ model: echo(), checkpointer: new MemorySaver() });
    const tools = [toolOf("ask", async () => (await inner.invoke({ messages: "a" }, thread("inner"))).messages.length)];
    const agent = createAgent({
      model: scriptedModel([{ call: "ask" }, { call: "ask" }, "Done."]),
      tools,
      checkpointer: new MemorySaver(),
    });

    expect(resultsIn(await agent.invoke({ messages: "Go" }, thread())).map(({ text }) => text)).toEqual(["2", "4"]);
  });

  test("a message that is sent twice with one id is answered once", async () => {
    const agent = createAgent({ model: echo(), checkpointer: new MemorySaver() });
    const send = () => agent.invoke({ messages: [{ role: "user", content: "a", id: "m1" }] }, thread());

    const results = await Promise.all([send(), send()]);

    expect(results.map(outline)).toEqual([
      ["human: a", "ai: Re: a"],
      ["human: a", "ai: Re: a"],
    ]);
  });
});
