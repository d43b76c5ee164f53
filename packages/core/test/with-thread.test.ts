import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware, defineTool, withThread } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { Command, InMemoryStore, interrupt, MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { z } from "zod";

const config = { configurable: { thread_id: "t", user_id: "ada" } };
const stateSchema = z.object({ _note: z.string().optional() });
const confirm = defineTool({
  name: "confirm",
  description: "Asks",
  schema: z.object({}),
  run: () => interrupt("Sure?"),
});

function agentOf(script, options = {}) {
  const model = scriptedModel(script);
  return createAgent({ model, stateSchema, tools: [confirm], checkpointer: new MemorySaver(), ...options });
}

test("it gives a runtime with the thread's state, backend and store, and saves what that changes", async () => {
  const agent = agentOf(["Hello", "Again"], { backend: new StateBackend(), store: new InMemoryStore() });
  await agent.invoke({ messages: "Hi" }, config);

  const seen = await withThread(agent, config, async (runtime) => {
    runtime.updateState({ _note: "kept" });
    await runtime.backend.write("/a.txt", new TextEncoder().encode("a"));
    await runtime.store.put(["notes"], "a", { user: runtime.userId });
    return runtime.readState("messages").map(({ text }) => text);
  });

  expect(seen).toEqual(["Hi", "Hello"]);
  expect(await agent.getState(config)).toMatchObject({ next: [], values: { _note: "kept", stopReason: "done" } });
  expect((await agent.store.get(["notes"], "a")).value).toEqual({ user: "ada" });
  expect((await agent.invoke({ messages: "More" }, config)).files["/a.txt"].content).toBe("a");
});

test("a model call passes the provider hooks and is counted, and no hook of the loop runs", async () => {
  const ran = [];
  const hooks = defineMiddleware({
    name: "hooks",
    beforeAgent: () => void ran.push("beforeAgent"),
    wrapProviderCall: (request, handler) => (ran.push("provider"), handler(request)),
  });
  const agent = agentOf(["Hello", { text: "Aside", usage: { inputTokens: 5, outputTokens: 2 } }], {
    middleware: [hooks],
  });
  await agent.invoke({ messages: "Hi" }, config);
  ran.length = 0;

  await withThread(agent, config, ({ callModel, agent: { model } }) =>
    callModel({ model, messages: [new HumanMessage("Sum up")] }),
  );

  const { values } = await agent.getState(config);
  expect(ran).toEqual(["provider"]);
  expect(values.messages).toHaveLength(2);
  expect(values.usage.totalTokens).toBe(7);
});

test("after a throw, only what saveState saved is kept, and the thread is free", async () => {
  const agent = agentOf(["Hello", "Again"], { busyTimeoutMs: 0 });
  await agent.invoke({ messages: "Hi" }, config);

  const work = withThread(agent, config, async (runtime) => {
    await runtime.saveState({ _note: "saved" });
    runtime.updateState({ _note: "lost" });
    throw new Error("No luck");
  });

  await expect(work).rejects.toThrow("No luck");
  expect((await agent.getState(config)).values._note).toBe("saved");
  await agent.invoke({ messages: "More" }, config);
});

test("it holds the lock, and a dry run needs none and saves nothing", async () => {
  const agent = agentOf(["Hello"], { busyTimeoutMs: 0 });
  await agent.invoke({ messages: "Hi" }, config);

  await withThread(agent, config, async () => {
    await expect(withThread(agent, config, () => {})).rejects.toMatchObject({ code: "thread_busy" });
    await withThread(agent, config, (runtime) => runtime.saveState({ _note: "never" }), { dryRun: true });
  });

  expect((await agent.getState(config)).values._note).toBeUndefined();
});

test("a run that waits can still be answered", async () => {
  const agent = agentOf([{ call: "confirm" }, "Done"]);
  await agent.invoke({ messages: "Hi" }, config);

  await withThread(agent, config, (runtime) => runtime.updateState({ _note: "kept" }));
  const { messages } = await agent.invoke(new Command({ resume: "yes" }), config);

  expect(messages.slice(-2).map(({ text }) => text)).toEqual(["yes", "Done"]);
  expect((await agent.getState(config)).values._note).toBe("kept");
});

test("a subagent that waits is refused before any work, unless its run is to be closed", async () => {
  const task = { call: "task", args: { description: "Ask", subagent_type: "general-purpose" } };
  const agent = agentOf([task, { call: "confirm" }], { middleware: [createSubAgentMiddleware()] });
  await agent.invoke({ messages: "Hi" }, config);

  await expect(withThread(agent, config, () => expect.unreachable())).rejects.toMatchObject({ code: "thread_busy" });
  const last = await withThread(agent, config, (runtime) => runtime.readState("messages").at(-1), {
    unfinished: "close",
  });

  expect(last).toMatchObject({ type: "tool", status: "error" });
  expect(await agent.getState(config)).toMatchObject({ next: [], values: { stopReason: "stopped" } });
});

test("an abort saves nothing", async () => {
  const agent = agentOf(["Hello"]);
  await agent.invoke({ messages: "Hi" }, config);
  const stop = new AbortController();

  const work = withThread(agent, { ...config, signal: stop.signal }, (runtime) => {
    runtime.updateState({ _note: "lost" });
    stop.abort();
  });

  await expect(work).rejects.toThrow(/abort/i);
  expect((await agent.getState(config)).values._note).toBeUndefined();
});

test("a thread that is new looks empty, and looking does not start it", async () => {
  const agent = agentOf([]);
  expect(await withThread(agent, config, (runtime) => runtime.readState("messages"))).toEqual([]);
  expect(await agent.checkpointer.getTuple(config)).toBeUndefined();
});

test("it names what is missing", async () => {
  await expect(withThread(agentOf([], { checkpointer: undefined }), config, () => {})).rejects.toThrow("checkpointer");
  await expect(withThread(agentOf([]), {}, () => {})).rejects.toThrow("thread_id");
  await expect(withThread({ options: {} }, config, () => {})).rejects.toThrow("createAgent");
});
