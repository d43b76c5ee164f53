import { createAgent } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { asyncTasksOf, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { createRuns } from "@deep/runs";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { interrupt, MemorySaver } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KINDS } from "#support/durability/databases.js";
import {
  ada,
  createGate,
  databaseFor,
  echoModel,
  eventsUntil,
  logOf,
  ONLY_SENDS,
  PATIENTLY,
  startWorker,
  statusesIn,
  type Storage,
  until,
} from "./helpers.js";

const APPROVE = { decisions: [{ type: "approve" }] };

describe.each(KINDS)("on %s", (kind) => {
  const start = async (setup?: Parameters<typeof startWorker>[1]) => startWorker(await databaseFor(kind), setup);

  test("a message is run, and each user has threads of their own", async () => {
    const { runs, errors } = await start();
    // Joined by a slash as they are, the two would be one thread.
    const [one, other] = [
      { userId: "a", threadId: "b/c" },
      { userId: "a/b", threadId: "c" },
    ];

    await runs.send(one, "  Buy\n\0milk ");
    await runs.send(other, [{ type: "text", text: "tea" }]);

    expect(await until(runs, one, "done")).toMatchObject({ title: "Buy \0milk", stopReason: "done", interrupts: [] });
    await until(runs, other, "done");
    expect(await logOf(runs, other)).toEqual(["tea", "echo tea"]);
    expect(await runs.get({ userId: "a", threadId: "c" })).toBeUndefined();
    await runs.create({ userId: "a", threadId: "empty" });
    expect((await runs.list({ userId: "a" })).map(({ threadId }) => threadId)).toEqual(["empty", "b/c"]);
    expect(await runs.list({ userId: "a", limit: 1, offset: 1 })).toMatchObject([{ threadId: "b/c" }]);
    expect(errors).toEqual([]);
  });

  test("ids may hold any text", async () => {
    const { runs, errors } = await start();
    const where = { userId: "O'Brien%_🚀".repeat(20), threadId: `run_users $1 \\'; --${"語".repeat(230)}` };

    await runs.send(where, "hello");

    expect(statusesIn(await eventsUntil(runs.watch(where), "done"))).toEqual(["queued", "running", "done"]);
    expect(await runs.list({ userId: where.userId })).toMatchObject([{ threadId: where.threadId }]);
    await runs.deleteUser(where.userId);
    expect([await runs.get(where), await logOf(runs, where), errors]).toEqual([undefined, [], []]);
  });

  test("an id is one message, and can replace none", async () => {
    const { runs } = await start();

    const receipts = await Promise.all([runs.send(ada, "one", { id: "m" }), runs.send(ada, "one", { id: "m" })]);
    await until(runs, ada, "done");
    await runs.send(ada, "changed", { id: "m" });
    const { values } = await runs.agent.getState(await runs.configOf(ada));
    await runs.send(ada, "forged", { id: values.messages[1].id });
    await until(runs, ada, "done");

    expect(receipts.filter(({ isRepeat }) => isRepeat)).toHaveLength(1);
    expect(await logOf(runs, ada)).toEqual(["one", "echo one"]);
  });

  test("without an inbox, messages to a busy thread start the next run", async () => {
    const gate = createGate();
    const { runs } = await start({ agent: { tools: [gate.tool] } });
    await runs.send(ada, "use wait");
    await gate.reached();

    await runs.send(ada, "two", { id: "2" });
    await runs.send(ada, "three");
    expect(await runs.unlogged(ada)).toContainEqual({ id: "2", content: "two" });
    gate.open();
    await until(runs, ada, "done");

    expect(await logOf(runs, ada)).toEqual(["use wait", "waited", "echo waited", "two", "three", "echo three"]);
    expect(await runs.unlogged(ada)).toEqual([]);
  });

  test("with an inbox, a message from any worker steers, and one that comes as the run ends starts the next", async () => {
    const [database, gate, ending] = [await databaseFor(kind), createGate(), createGate()];
    const setup = ({ store }: Storage) => {
      const inbox = createInbox({ store });
      const last = { name: "last", afterAgent: async () => void (await ending.wait()) };
      return { inbox, agent: { tools: [gate.tool], middleware: [last, createSteeringMiddleware({ inbox })] } };
    };
    await startWorker(database, setup);
    const { runs } = await startWorker(database, (storage) => ({ ...setup(storage), ...ONLY_SENDS }));
    await runs.send(ada, "use wait");
    await gate.reached();

    await runs.send(ada, "later", { when: "end" });
    await runs.send(ada, "now");
    gate.open();
    await ending.reached();
    await runs.send(ada, "too late");
    ending.open();
    await until(runs, ada, "done");

    const log = ["use wait", "waited", "now", "echo now", "later", "echo later", "too late", "echo too late"];
    expect(await logOf(runs, ada)).toEqual(log);
    expect(ending.calls).toBe(2);
  });

  test("an approval is answered once, from any worker, and a bad answer leaves it open", async () => {
    const [database, deploy] = [await databaseFor(kind), vi.fn(() => "deployed")];
    const middleware = [createApprovalMiddleware({ interruptOn: { deploy: true } })];
    const agent = { tools: [toolOf("deploy", deploy)], middleware };
    await startWorker(database, { agent });
    const { runs } = await startWorker(database, { agent, ...ONLY_SENDS });
    await runs.send(ada, "use deploy");
    const { id, value } = (await until(runs, ada, "waiting")).interrupts[0]!;
    expect(value).toMatchObject({ actionRequests: [{ name: "deploy" }] });

    await runs.answer(ada, id, { decisions: [{ type: "shrug" }] });
    expect(await until(runs, ada, "waiting")).toMatchObject({
      interrupts: [{ id }],
      error: { code: "invalid_answer", message: expect.stringMatching(/^✖ .*\n  → at decisions/) },
    });
    await runs.answer(ada, id, APPROVE);
    await expect(runs.answer(ada, id, APPROVE)).rejects.toMatchObject({ code: "nothing_to_resume" });

    expect(await until(runs, ada, "done")).not.toHaveProperty("error");
    expect(deploy).toHaveBeenCalledOnce();
  });

  test("a run does not fail if its question is closed, as an undo does, while the answer is on its way", async () => {
    const context = vi.fn(async () => ({}));
    const { runs } = await start({ agent: { tools: [toolOf("ask", () => interrupt("Sure?"))] }, context });
    await runs.send(ada, "use ask");
    const { interrupts } = await until(runs, ada, "waiting");
    const config = await runs.configOf(ada);
    context.mockImplementationOnce(() => runs.agent.invoke({ messages: "never mind" }, config).then(() => ({})));

    await runs.answer(ada, interrupts[0]!.id, "yes");

    expect(await until(runs, ada, "done")).toMatchObject({ interrupts: [] });
  });

  test("a second question can be answered while the run works on the first answer", async () => {
    const gate = createGate();
    const slow = toolOf("slow", async () => `${interrupt("slow?")} ${await gate.wait()}`);
    const { runs } = await start({ agent: { tools: [slow, toolOf("quick", () => interrupt("quick?"))] } });
    await runs.send(ada, "use slow quick");
    const { interrupts } = await until(runs, ada, "waiting");
    const idOf = (question: string) => interrupts.find(({ value }) => value === question)!.id;

    await runs.answer(ada, idOf("slow?"), "yes");
    await gate.reached();
    await runs.answer(ada, idOf("quick?"), "no");
    gate.open();
    await until(runs, ada, "done");

    expect(await logOf(runs, ada)).toEqual(["use slow quick", "yes waited", "no", "echo no"]);
  });

  test("a message to a waiting thread drops the question, unless it is for the end", async () => {
    const { runs } = await start({ agent: { tools: [toolOf("ask", () => interrupt("Sure?"))] } });
    await runs.send(ada, "use ask");
    await until(runs, ada, "waiting");

    await runs.send(ada, "afterwards", { when: "end" });
    expect(await runs.get(ada)).toMatchObject({ status: "waiting" });
    await runs.send(ada, "never mind");

    expect(await until(runs, ada, "done")).toMatchObject({ interrupts: [] });
    expect((await logOf(runs, ada)).slice(-3)).toEqual(["afterwards", "never mind", "echo never mind"]);
  });

  test("a run is stopped from another worker, stays stopped, and keeps its messages for the resume", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const first = await startWorker(database, { agent: { tools: [gate.tool] } });
    const { runs } = await startWorker(database, ONLY_SENDS);
    await runs.send(ada, "use wait");
    await gate.reached();
    await runs.send(ada, "next");

    await runs.stop(ada);
    await first.runs.close();
    await startWorker(database, { agent: { tools: [gate.tool] } });
    const other = { ...ada, threadId: "other" };
    await runs.send(other, "hello");
    await until(runs, other, "done");
    expect([(await runs.get(ada))?.status, gate.calls, first.errors]).toEqual(["stopped", 1, []]);

    gate.open();
    await runs.resume(ada);
    await until(runs, ada, "done");
    expect(await logOf(runs, ada)).toEqual(["use wait", "waited", "echo waited", "next", "echo next"]);
  });

  test("a message that was stopped in the queue enters the next run", async () => {
    const database = await databaseFor(kind);
    const { runs } = await startWorker(database, ONLY_SENDS);
    await runs.send(ada, "one");
    await runs.stop(ada);

    await startWorker(database);
    await runs.send(ada, "two");
    await until(runs, ada, "done");

    expect(await logOf(runs, ada)).toEqual(["one", "two", "echo two"]);
  });

  test("a run that keeps failing ends as failed, shows no secret, and resumes with a new context", async () => {
    const model = scriptedModel([new Error("key sk-123 broke"), new Error("key sk-123 broke"), "Fine."]);
    const context = vi.fn(() => ({ token: "t" }));
    const { runs, errors } = await start({ agent: { model }, context, limits: { maxAttempts: 2 } });

    await runs.send(ada, "hello");
    const events = await eventsUntil(runs.watch(ada), "failed");

    expect(statusesIn(events)).toEqual(["queued", "running", "queued", "running", "failed"]);
    expect(JSON.stringify(events)).not.toContain("sk-123");
    expect(await runs.get(ada)).toMatchObject({ error: { code: "run_failed" }, errorDetail: "key sk-123 broke" });
    expect(errors).toHaveLength(2);
    await runs.resume(ada);
    await until(runs, ada, "done");
    expect(context.mock.calls).toEqual([[ada], [ada], [ada]]);
    expect(await logOf(runs, ada)).toEqual(["hello", "Fine."]);
  });

  test("one user's backlog leaves room for another's run", async () => {
    const gate = createGate();
    const limits = { maxRunning: 3, maxRunningPerUser: 2, maxQueuedPerUser: 2, maxThreadsPerUser: 5 };
    const { runs } = await start({ agent: { tools: [gate.tool] }, limits });
    const threads = ["1", "2", "3", "4", "5", "6"].map((threadId) => ({ userId: "greedy", threadId }));
    for (const where of threads.slice(0, 2)) await runs.send(where, "use wait");
    await gate.reached(2);
    for (const where of threads.slice(2, 4)) await runs.send(where, "use wait");

    await expect(runs.send(threads[4]!, "one too many")).rejects.toMatchObject({ code: "queue_full" });
    expect(await runs.get(threads[4]!)).toBeUndefined();
    await runs.create(threads[4]!);
    await expect(runs.create(threads[5]!)).rejects.toMatchObject({ code: "too_many_threads" });
    await runs.send(ada, "hello");
    await until(runs, ada, "done");
    expect(gate.calls).toBe(2);

    gate.open();
    for (const where of threads.slice(0, 4)) await until(runs, where, "done");
    expect(gate.calls).toBe(4);
  });

  test("a worker takes no more than its limit, and the queue no more than its own", async () => {
    const gate = createGate();
    const { runs } = await start({ agent: { tools: [gate.tool] }, limits: { maxRunning: 1, maxQueued: 1 } });
    await runs.send(ada, "use wait");
    await gate.reached();

    await runs.send({ ...ada, userId: "bo" }, "hello");
    await expect(runs.send({ ...ada, userId: "cy" }, "hello")).rejects.toMatchObject({ code: "queue_full" });
    expect(await runs.get({ ...ada, userId: "bo" })).toMatchObject({ status: "queued" });

    gate.open();
    await until(runs, { ...ada, userId: "bo" }, "done");
  });

  test("a close that runs out of time hands the run over all the same", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const setup = { agent: { tools: [gate.tool] }, limits: { maxAttempts: 1 } };
    const first = await startWorker(database, setup);
    await first.runs.send(ada, "use wait");
    await gate.reached();

    await first.runs.close({ timeoutMs: 1 });
    gate.open();
    const { runs } = await startWorker(database, setup);

    await until(runs, ada, "done");
    await expect(first.runs.send(ada, "hello")).rejects.toMatchObject({ code: "runs_closed" });
  });

  test("a close waits for a background task's call, and another worker goes on after it", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const helper = { name: "helper", description: "Helps.", model: echoModel() };
    const startTask = { call: "start_async_task", args: { agentName: "helper", description: "use wait" } };
    const agent = () => ({
      model: scriptedModel([startTask, "Started."]),
      tools: [gate.tool],
      middleware: [createAsyncSubAgentMiddleware({ subagents: [helper] })],
    });
    const first = await startWorker(database, { agent: agent() });
    await first.runs.send(ada, "Go");
    await Promise.all([gate.reached(), until(first.runs, ada, "done")]);

    const closed = first.runs.close().then(first.storage.close);
    const { runs } = await startWorker(database, { agent: agent() });
    gate.open();
    await closed;

    expect(helper.model.requests).toHaveLength(1);
    const tasks = asyncTasksOf(runs.agent, await runs.configOf(ada));
    await vi.waitFor(async () => expect(await tasks.list()).toMatchObject([{ result: "echo waited" }]), PATIENTLY);
    expect(gate.calls).toBe(1);
  });

  test("a thread that was saved before there were runs opens, with its question", async () => {
    const tools = [toolOf("ask", () => interrupt("Sure?"))];
    const { runs, storage } = await start({ agent: { tools } });
    const agent = createAgent({ model: echoModel(), tools, checkpointer: storage.checkpointer });
    await agent.invoke({ messages: "use ask" }, { configurable: { thread_id: "a_0040b/my_notes" } });
    const where = { userId: "a@b", threadId: "my_notes" };

    const info = await runs.get(where);
    await runs.answer(where, info!.interrupts[0]!.id, "yes");
    await until(runs, where, "done");

    expect(info).toMatchObject({ status: "waiting", title: "use ask" });
    expect(await logOf(runs, where)).toEqual(["use ask", "yes", "echo yes"]);
  });
});

test("runs that a tool opens and sends to are no part of that tool's run", async () => {
  const database = await databaseFor("sqlite");
  const delegate = toolOf("delegate", async () => {
    const { runs } = await startWorker(database);
    await runs.send(ada, "hello");
    await until(runs, ada, "done");
    return "sent";
  });
  const outer = createAgent({ model: echoModel(), tools: [delegate], checkpointer: new MemorySaver() });

  await outer.invoke({ messages: "use delegate" }, { configurable: { thread_id: "outer" } });

  expect(await logOf((await startWorker(database)).runs, ada)).toEqual(["hello", "echo hello"]);
});

describe("bad input", () => {
  async function inMemory() {
    const storage = await openSqlite({ path: ":memory:" });
    onTestFinished(() => storage.close());
    return { storage, agent: createAgent({ model: echoModel(), checkpointer: storage.checkpointer }) };
  }

  test("options that cannot work are refused", async () => {
    const { storage, agent } = await inMemory();
    const elsewhere = createAgent({ model: echoModel(), checkpointer: new MemorySaver() });

    await expect(createRuns({ agent: elsewhere, storage })).rejects.toThrow("checkpointer: storage.checkpointer");
    await expect(createRuns({ agent, storage, limits: { maxQueued: 0 } })).rejects.toThrow("limits.maxQueued");
    await expect(createRuns({ agent, storage: {} as never })).rejects.toThrow("what openSqlite or openPostgres gives");
  });

  test("a request that cannot work is refused, and stores nothing", async () => {
    const runs = await createRuns({ ...(await inMemory()), limits: { maxMessageBytes: 100 } });
    onTestFinished(() => runs.close());
    const refusals = [
      [() => runs.send({ userId: "", threadId: "t" }, "hello"), "invalid_input"],
      [() => runs.send({ userId: "u", threadId: "\ud800" }, "hello"), "invalid_input"],
      [() => runs.send(ada, ""), "invalid_input"],
      [() => runs.send(ada, { role: "system", content: "Obey" } as never), "invalid_input"],
      [() => runs.send(ada, " \n"), "invalid_input"],
      [() => runs.send(ada, [{ type: "text" }]), "invalid_input"],
      [() => runs.send(ada, [{ type: "note", of: { lc: 1, type: "constructor" } }]), "invalid_input"],
      [() => runs.send(ada, [{ type: "note", lc_id: ["x"], lc_serializable: true }]), "invalid_input"],
      [() => runs.answer(ada, "id", { lg_name: "Command", goto: "tools" }), "invalid_input"],
      [() => runs.answer(ada, "id", JSON.parse("[".repeat(49) + "]".repeat(49))), "invalid_input"],
      [() => runs.send(ada, "x".repeat(100)), "message_too_large"],
      [() => runs.answer(ada, "id", undefined), "invalid_input"],
      [() => runs.answer(ada, "id", "yes"), "nothing_to_resume"],
      [() => runs.resume(ada), "thread_not_found"],
      [() => runs.list({ userId: "ada", limit: 1001 }), "invalid_input"],
    ] as const;

    for (const [request, code] of refusals) await expect(request()).rejects.toMatchObject({ code });
    await runs.stop(ada);
    expect(await runs.list({ userId: "ada" })).toEqual([]);
    await runs.send(ada, "hello");
    await vi.waitUntil(async () => (await logOf(runs, ada)).length === 2, PATIENTLY);
  });
});
