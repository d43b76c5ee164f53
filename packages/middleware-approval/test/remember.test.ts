import { createDeepAgent } from "@deep/agent";
import { toolOf } from "@deep/testing";
import { Command, InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { approve, askedIn, config, modelFor, resultsOf, setUp, task } from "./fixtures.js";

const send = (args = {}) => ({ call: "send", args });
const always = { type: "approve", remember: "thread" };
const forever = { type: "approve", remember: "user" };
const answering = (decision) => vi.fn((_request): any => decision);
const argsAsked = (ask) => ask.mock.calls.map(([{ args }]) => args);

/** A new agent object each time, as another process would have. */
function deepAgent(jobs, options = {}): any {
  return createDeepAgent({ model: modelFor(jobs), tools: [toolOf("send")], interruptOn: { send: true }, ...options });
}

describe("what always covers", () => {
  test("a tool, for the rest of the reply too, but no other tool of its pattern", async () => {
    const ask = answering(always);
    const { start, ran } = setUp({ ask }, [[send({ n: 1 }), send({ n: 2 }), { call: "drop" }], send({ n: 3 })]);

    await start();

    expect(ask.mock.calls.map(([request]) => request.always.description)).toEqual([
      "every call to send",
      "every call to drop",
    ]);
    expect(ran).toHaveLength(4);
  });

  test("one command, in its folder", async () => {
    const ask = answering(always);
    const command = "npm test";
    const others = [
      { command: "npm test -u" },
      { command, cwd: "prod" },
      { command, background: true },
      { command, env: "A" },
    ];
    const script = [{ command }, { command, timeout: 9, background: false }, ...others].map((args) => ({
      call: "execute",
      args,
    }));

    await setUp({ ask }, script, { tools: [toolOf("execute")] }).start();

    expect(argsAsked(ask)).toEqual([{ command }, ...others]);
    expect(ask.mock.calls[2][0].always).toMatchObject({
      covers: "command",
      description: 'the command "npm test" in the folder "prod"',
    });
  });

  test("under a `when`, only the same arguments", async () => {
    const ask = answering(always);
    const when = ({ toolCall }) => toolCall.args.to.endsWith(".com");

    await setUp(
      { interruptOn: { send: { when } }, ask },
      ["a.com", "a.com", "b.com"].map((to) => send({ to })),
    ).start();

    expect(argsAsked(ask)).toEqual([{ to: "a.com" }, { to: "b.com" }]);
    expect(ask.mock.calls[0][0].always.covers).toBe("arguments");
  });

  test("what was shown, even if the rule has changed by the time of the answer", async () => {
    const [checkpointer, jobs] = [new MemorySaver(), { Go: [send({ n: 1 }), send({ n: 2 })] }];
    await deepAgent(jobs, { checkpointer, interruptOn: { send: { when: () => true } } }).invoke(
      { messages: "Go" },
      config,
    );

    const result = await deepAgent(jobs, { checkpointer }).invoke(
      new Command({ resume: { decisions: [always] } }),
      config,
    );

    expect(askedIn(result)).toMatchObject([{ args: { n: 2 } }]);
  });

  test("nothing of another gate's", async () => {
    const [ask, own] = [answering(always), answering(approve)];
    const after = [createApprovalMiddleware({ ask: own, name: "own" })];

    await setUp({ ask }, [send(), send()], { after }).start();

    expect([ask.mock.calls.length, own.mock.calls.length]).toEqual([1, 2]);
  });

  test("nothing, where a rule allows no plain approval", async () => {
    const { start } = setUp({ interruptOn: { send: { allowedDecisions: ["edit", "reject"] } } }, [send()]);

    expect(askedIn(await start())[0]).not.toHaveProperty("always");
  });

  test("a call that code makes", async () => {
    const tools = [toolOf("relay", async (_, runtime) => (await runtime.callTool("send", {})).text)];
    const { start } = setUp(
      { interruptOn: { send: true }, ask: answering(always) },
      [{ call: "relay" }, send(), { call: "relay" }],
      { tools },
    );

    expect(resultsOf(await start()).map(({ content }) => content)).toEqual([
      expect.stringContaining("needs approval"),
      "ok",
      "ok",
    ]);
  });
});

describe("for the thread", () => {
  test("it holds in later runs and other processes, and ends with the thread", async () => {
    const checkpointer = new MemorySaver();
    const invoke = (input, thread_id = "t") =>
      deepAgent({ Go: [send(), send()] }, { checkpointer }).invoke(input, { configurable: { thread_id } });
    await invoke({ messages: "Go" });

    expect(await invoke(new Command({ resume: { decisions: [always] } }))).not.toHaveProperty("_remembered");
    expect(resultsOf(await invoke({ messages: "Go" }))).toHaveLength(4);
    expect(askedIn(await invoke({ messages: "Go" }, "other"))).toHaveLength(1);
    await checkpointer.deleteThread("t");
    expect(askedIn(await invoke({ messages: "Go" }))).toHaveLength(1);
  });

  test("input cannot supply it", async () => {
    const agent = deepAgent({ Go: [send()] }, { checkpointer: new MemorySaver() });
    await agent.invoke({ messages: "Go" }, config);
    await agent.invoke(new Command({ resume: { decisions: [always] } }), config);
    const { _remembered } = (await agent.getState(config)).values;

    const result = await agent.invoke({ messages: "Go", _remembered }, { configurable: { thread_id: "other" } });

    expect([_remembered.length, askedIn(result).length]).toEqual([1, 1]);
  });

  test.each([
    ["from a parent to its subagent", { First: [send()], Second: [task("Send")] }, {}],
    ["from a subagent to its parent", { First: [task("Send")], Second: [send()] }, {}],
    [
      "from one task of a role to the next, where only the role has a rule",
      { First: [task("Send", "mailer")], Second: [task("Send", "mailer")] },
      { interruptOn: undefined, subagents: [{ name: "mailer", description: "Mails.", interruptOn: { send: true } }] },
    ],
  ])("it holds %s", async (_, jobs, options) => {
    const [checkpointer, sent] = [new MemorySaver(), vi.fn()];
    const agent = () =>
      deepAgent({ ...jobs, Send: [send()] }, { checkpointer, tools: [toolOf("send", sent)], ...options });
    await agent().invoke({ messages: "First" }, config);
    await agent().invoke(new Command({ resume: { decisions: [always] } }), config);

    const { stopReason } = await agent().invoke({ messages: "Second" }, config);

    expect([stopReason, sent.mock.calls.length]).toEqual(["done", 2]);
  });

  test("it reaches a sibling while both are still at work", async () => {
    const ask = answering(always);
    const sent: unknown[] = [];
    const tools = [
      toolOf("send", ({ by }) => void sent.push(by)),
      toolOf("wait", ({ on }) => vi.waitUntil(() => sent.includes(on), 30_000)),
    ];
    const wait = (on) => ({ call: "wait", args: { on } });
    const jobs = { Go: [[task("A"), task("B")]], A: [send({ by: "a" }), wait("b")], B: [wait("a"), send({ by: "b" })] };

    await deepAgent(jobs, { tools, approval: { ask } }).invoke({ messages: "Go" });

    expect([argsAsked(ask), sent]).toEqual([[{ by: "a" }], ["a", "b"]]);
  });

  test("it outlasts a subagent that a new message ends", async () => {
    const jobs = { Go: [task("Work")], Work: [send(), { call: "ls" }], Next: [send()] };
    const agent = deepAgent(jobs, { checkpointer: new MemorySaver(), interruptOn: { send: true, ls: true } });
    await agent.invoke({ messages: "Go" }, config);
    await agent.invoke(new Command({ resume: { decisions: [always] } }), config);

    expect((await agent.invoke({ messages: "Next" }, config)).stopReason).toBe("done");
  });

  test.each([
    ["on its thread keeps it", { send: true }, "t", 1],
    ["on another thread does not keep it", { send: true }, "other", 0],
    ["with no gate does not keep it", undefined, "t", 0],
  ])("an agent whose tool runs the one that was answered, and is %s", async (_, interruptOn, thread_id, kept) => {
    const [ask, onEvent] = [answering(always), vi.fn()];
    const inner = deepAgent({ Send: [send()] }, { approval: { ask } });
    const run = toolOf(
      "run",
      async () => void (await inner.invoke({ messages: "Send" }, { configurable: { thread_id } })),
    );
    const options = { tools: [run, toolOf("send")], interruptOn, onEvent, checkpointer: new MemorySaver() };
    const outer = deepAgent({ Go: [{ call: "run" }] }, options);

    await outer.invoke({ messages: "Go" }, { configurable: { thread_id: "t" } });

    expect(ask).toHaveBeenCalledOnce();
    expect((await outer.getState({ configurable: { thread_id: "t" } })).values._remembered ?? []).toHaveLength(kept);
    expect(onEvent.mock.calls.filter(([{ source }]) => source === "state")).toEqual([]);
  });
});

describe("for the user", () => {
  const jobs = { Go: [send()], Delegate: [task("Go")] };
  const namespace = ["deep-approval", "al=0040x", "remembered"];

  /** How many questions a new thread of this user's gets. */
  async function questions(store, user_id, { job = "Go", ...options }: any = {}) {
    const ask = answering(forever);
    await deepAgent(jobs, { store, approval: { ask }, ...options }).invoke(
      { messages: job },
      { configurable: { user_id } },
    );
    return ask.mock.calls.length;
  }

  test("it holds in that user's other threads with that agent, until it is deleted from the store", async () => {
    const store = new InMemoryStore();
    expect(await questions(store, "al@x", { job: "Delegate" })).toBe(1);
    const [item] = await store.search(namespace);

    expect(item.value).toEqual({
      version: 1,
      agent: "agent",
      gate: "approval",
      tool: "send",
      covers: "tool",
      description: "every call to send",
    });
    expect(await questions(store, "al@x")).toBe(0);
    expect(await questions(store, "al")).toBe(1);
    expect(await questions(store, "al@x", { name: "other" })).toBe(1);
    expect(await questions(store, "al@x", { interruptOn: { send: { when: () => true } } })).toBe(1);
    await store.delete(namespace, item.key);
    expect(await questions(store, "al@x")).toBe(1);
  });

  test("what version 1 stored still holds", async () => {
    const store = new InMemoryStore();
    const { default: items } = await import("./fixtures/remembered-1.json");
    for (const item of items) await store.put(item.namespace, item.key, item.value);

    expect(await questions(store, "al@x")).toBe(0);
  });

  test("only the latest 1,000 are kept", async () => {
    const store = new InMemoryStore();
    for (let index = 0; index < 1000; index++) await store.put(namespace, `old-${index}`, { version: 1 });

    expect([await questions(store, "al@x"), await questions(store, "al@x")]).toEqual([1, 0]);
    expect(await store.search(namespace, { limit: 2000 })).toHaveLength(1000);
  });

  test.each([
    ["a store", undefined, "al"],
    ["a user", new InMemoryStore(), undefined],
  ])("without %s it is not offered, and an answer with it leaves the question open", async (_, store, user_id) => {
    const agent = deepAgent(jobs, { store, checkpointer: new MemorySaver() });
    const invoke = (input) => agent.invoke(input, { configurable: { thread_id: "t", user_id } });

    expect(askedIn(await invoke({ messages: "Go" }))[0].always.scopes).toEqual(["thread"]);
    await expect(invoke(new Command({ resume: { decisions: [forever] } }))).rejects.toThrow(
      "needs an agent with a store",
    );
    expect((await invoke(new Command({ resume: { decisions: [always] } }))).stopReason).toBe("done");
  });

  test("a store that fails means a question and a warning, and the approved call runs", async () => {
    const store = Object.assign(new InMemoryStore(), { batch: () => Promise.reject(new Error("down")) });
    const { start, ran, warnings } = setUp({ ask: answering(forever) }, [send()], { store });

    await start({ configurable: { thread_id: "t", user_id: "al" } });

    expect(ran).toHaveLength(1);
    expect(warnings.join()).toMatch(/could not be read.*could not be remembered: down/);
  });
});
