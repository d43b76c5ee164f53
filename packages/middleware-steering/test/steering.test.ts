import { createDeepAgent, rewindThread } from "@deep/agent";
import { createAgent, defineMiddleware } from "@deep/core";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { Command, InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test, vi } from "vitest";
import { z } from "zod";

const config = { configurable: { thread_id: "t" } };
const texts = ({ messages }) => messages.filter(({ type }) => type !== "system").map(({ text }) => text || "(call)");

function setUp(script, { work = (_inbox) => {}, middleware = [], create = createDeepAgent, ...options }: any = {}) {
  const store = new InMemoryStore();
  const inbox = createInbox({ store });
  const model = scriptedModel(typeof script === "function" ? script(inbox) : script);
  const agent = create({
    model,
    tools: [toolOf("work", async () => (await work(inbox), "Worked."))],
    middleware: [...middleware, createSteeringMiddleware({ inbox })],
    checkpointer: new MemorySaver(),
    ...options,
  });
  return { agent, inbox, model, store, run: (messages?) => agent.invoke(messages ? { messages } : null, config) };
}

async function sendThree(inbox) {
  await inbox.send("t", "Then commit.", { when: "end" });
  await inbox.send("t", "Use tabs.");
  await inbox.send("t", "And be brief.");
}

test.each([
  ["our agent", { create: createAgent }],
  ["one with no checkpointer", { create: createAgent, checkpointer: undefined }],
  ["LangChain's", { create: createLangChainAgent }],
])("in %s, next messages follow the calls in order, and an end message the answer", async (_, options) => {
  const { run, model, store } = setUp([{ call: "work" }, "Done.", "Committed."], { work: sendThree, ...options });

  const result = await run("Go");

  const steered = ["Go", "(call)", "Worked.", "Use tabs.", "And be brief."];
  expect(texts(model.requests[1])).toEqual(steered);
  expect(texts(result)).toEqual([...steered, "Done.", "Then commit.", "Committed."]);
  expect(await store.search(["inbox"])).toEqual([]);
});

test("a message that comes during the last reply is answered in the same run, with an event", async () => {
  const onEvent = vi.fn();
  const script = (inbox) => [async () => (await inbox.send("t", "Wait.", { id: "m1" }), "Done."), "Waiting."];

  const result = await setUp(script, { onEvent }).run("Go");

  expect(texts(result)).toEqual(["Go", "Done.", "Wait.", "Waiting."]);
  expect(result.stopReason).toBe("done");
  expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: "steered", messageIds: ["m1"] }));
});

test.each(["next", "end"])("a %s message that comes too late waits, and a run with no input takes it", async (when) => {
  const { run, inbox } = setUp(["Done.", "Late, but done."]);
  await run("Go");
  await inbox.send("t", "One more.", { when: when === "end" ? "end" : "next" });

  expect(await inbox.list("t")).toHaveLength(1);
  expect(texts(await run([]))).toEqual(["Go", "Done.", "One more.", "Late, but done."]);
});

test.each([
  ["a resume", undefined, ["Done."]],
  ["a new message", "Hello?", ["Hello?", "Done."]],
])("after a failed model call and %s, it has arrived once and in its place", async (_, next, rest) => {
  const work = (inbox) => inbox.send("t", "Use tabs.", { id: "m1" });
  const { run, inbox } = setUp([{ call: "work" }, new Error("Down"), "Done."], { work });
  await expect(run("Go")).rejects.toThrow("Down");

  expect(await inbox.cancel("t", "m1")).toBe(false);
  expect(texts(await run(next))).toEqual(["Go", "(call)", "Worked.", "Use tabs.", ...rest]);
});

test("with no checkpointer, it outlasts a failed model call", async () => {
  const { run, inbox } = setUp([new Error("Down"), "Done."], { checkpointer: undefined });
  await inbox.send("t", "Use tabs.");
  await expect(run("Go")).rejects.toThrow("Down");

  expect(texts(await run("Go"))).toEqual(["Go", "Use tabs.", "Done."]);
});

test("it arrives once, whichever save is the last before a crash", async () => {
  let crashes = 0;
  for (let last = 0; last === crashes; last++) {
    const checkpointer = new MemorySaver();
    let saves = 0;
    for (const method of ["put", "putWrites"] as const) {
      const save = checkpointer[method].bind(checkpointer);
      checkpointer[method] = (...args) =>
        saves++ > last + 2 ? Promise.reject(new Error("Crash")) : Reflect.apply(save, null, args);
    }
    const reply = ({ messages }) => (messages.some(({ type }) => type === "tool") ? "Done." : { call: "work" });
    const { run, inbox } = setUp(() => reply, { checkpointer });
    await sendThree(inbox);
    await run("Go").catch(() => crashes++);
    saves = -Infinity;

    const sent = ["Use tabs.", "And be brief.", "(call)", "Worked.", "Done.", "Then commit.", "Done."];
    expect(texts(await run())).toEqual(["Go", ...sent]);
    expect(await inbox.list("t")).toEqual([]);
  }
  expect(crashes).toBeGreaterThan(8);
});

test("a message waits through an approval, and enters after the approved call", async () => {
  const { agent, run, inbox } = setUp([{ call: "work" }, "Done."], { interruptOn: { work: true } });
  await run("Go");
  await inbox.send("t", "Use tabs.");

  const result = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);

  expect(texts(result)).toEqual(["Go", "(call)", "Worked.", "Use tabs.", "Done."]);
});

test("no subagent takes it, even one with the middleware of its own", async () => {
  const inbox = createInbox();
  const steering = createSteeringMiddleware({ inbox });
  const child = scriptedModel([async () => (await inbox.send("t", "Use tabs."), { call: "ls" }), "Looked."]);
  const agent = createDeepAgent({
    model: scriptedModel([{ call: "task", args: { description: "Look", subagent_type: "own" } }, "Done."]),
    subagents: [{ name: "own", description: "Looks.", model: child, middleware: [steering] }],
    middleware: [steering],
  });

  const result = await agent.invoke({ messages: "Go" }, config);

  expect(texts(child.requests[1])).not.toContain("Use tabs.");
  expect(texts(result).slice(-2)).toEqual(["Use tabs.", "Done."]);
});

test.each([
  ["a limit", { maxTurns: 1 }],
  ["a hook's stop", { middleware: [defineMiddleware({ name: "stop", beforeModel: stopAfterTools })] }],
])("after %s, messages wait for the next run", async (_, options) => {
  const { run, inbox } = setUp([{ call: "work" }], { work: sendThree, ...options });
  expect(texts(await run("Go"))).toEqual(["Go", "(call)", "Worked."]);
  expect(await inbox.list("t")).toHaveLength(3);
});

function stopAfterTools({ messages }) {
  return messages.length > 1 ? ({ jumpTo: "end" } as const) : undefined;
}

test("a paused reply goes back to the provider as it is", async () => {
  const paused = new AIMessage({ content: "Searching", response_metadata: { stop_reason: "pause_turn" } });
  const script = (inbox) => [async () => (await inbox.send("t", "Use tabs."), paused), "Found.", "Tabs it is."];
  expect(texts(await setUp(script).run("Go"))).toEqual(["Go", "Searching", "Found.", "Use tabs.", "Tabs it is."]);
});

test("a structured answer is that of the last message", async () => {
  const script = (inbox) => [async () => (await inbox.send("t", "Make it 2."), '{"n":1}'), '{"n":2}'];
  const { run } = setUp(script, { responseFormat: z.object({ n: z.number() }) });
  expect((await run("Pick")).structuredResponse).toEqual({ n: 2 });
});

test("a message that is sent again after it arrived does not arrive twice", async () => {
  const { run, inbox } = setUp(["Done.", "Again."]);
  await inbox.send("t", "Use tabs.", { id: "m1" });
  await run("Go");
  await inbox.send("t", "Use tabs.", { id: "m1" });

  expect(texts(await run("More"))).toEqual(["Go", "Use tabs.", "Done.", "More", "Again."]);
  expect(await inbox.list("t")).toEqual([]);
});

test("a run that is started for such a repeat does not call the model", async () => {
  const { run, inbox, model } = setUp(["Done.", "Again."]);
  await inbox.send("t", "Use tabs.", { id: "m1" });
  await run("Go");
  await inbox.send("t", "Use tabs.", { id: "m1" });

  const result = await run([]);

  expect(model.requests).toHaveLength(1);
  expect(texts(result)).toEqual(["Go", "Use tabs.", "Done."]);
  expect(result.stopReason).toBe("done");
});

test.each([
  ["was refused by the provider", new Error("Bad image")],
  ["led to an approval", { call: "work" }],
])("a message that %s does not come back after its run is rewound", async (_, step) => {
  const { agent, run, inbox } = setUp([step, "Done."], { interruptOn: { work: true } });
  await inbox.send("t", "Look at this.");
  await run("Go").catch(() => {});

  await rewindThread(agent, config);

  expect(texts(await run("Start again"))).toEqual(["Start again", "Done."]);
});

test.each(["next", "end"] as const)("to rewind only the reply keeps the %s message that it answered", async (when) => {
  const work = (inbox) => inbox.send("t", "Use tabs.", { when });
  const first = when === "end" ? ["First."] : [];
  const { agent, run } = setUp([{ call: "work" }, ...first, "Bad.", "Good."], { work });
  await run("Go");

  await rewindThread(agent, config, { before: "reply" });

  expect(texts(await run())).toEqual(["Go", "(call)", "Worked.", ...first, "Use tabs.", "Good."]);
});

test.each(["async", "exit"] as const)("with durability %s, it outlasts a failed model call", async (durability) => {
  const work = (inbox) => inbox.send("t", "Use tabs.");
  const { agent, run } = setUp([{ call: "work" }, new Error("Down"), "Done."], { work });
  await expect(agent.invoke({ messages: "Go" }, { ...config, durability })).rejects.toThrow("Down");

  expect(texts(await run())).toEqual(["Go", "(call)", "Worked.", "Use tabs.", "Done."]);
});

test("a store that fails gives a warning, and the message enters at the next turn", async () => {
  const onEvent = vi.fn();
  const { run, inbox, store } = setUp([{ call: "work" }, "Done."], { onEvent });
  await inbox.send("t", "Use tabs.");
  vi.spyOn(store, "batch").mockRejectedValueOnce(new Error("No database"));

  expect(texts(await run("Go"))).toEqual(["Go", "(call)", "Worked.", "Use tabs.", "Done."]);
  expect(onEvent.mock.calls[0][0]).toMatchObject({ type: "warning", message: expect.stringContaining("No database") });
});

test("it needs an inbox", () => {
  expect(() => Reflect.apply(createSteeringMiddleware, null, [{}])).toThrow("createInbox()");
});
