import { toolOf } from "@deep/testing";
import { expect, test, vi } from "vitest";
import { serve, slowTool, until } from "./serve.js";

test("the SDK's client creates, lists, reads and deletes threads", async () => {
  const app = await serve(["Hello"]);
  const { threads } = app.client();
  const empty = await threads.create();
  await app.say("Hi there");
  await app.reaches("done");

  expect(await threads.search()).toMatchObject([
    { thread_id: "t", status: "idle", metadata: { title: "Hi there", status: "done" } },
    { thread_id: empty.thread_id },
  ]);
  expect(await threads.search({ limit: 1, offset: 1 })).toMatchObject([{ thread_id: empty.thread_id }]);
  expect((await threads.get("t")).values).toMatchObject({ messages: [{ content: "Hi there" }, { type: "ai" }] });
  expect(await threads.getState(empty.thread_id)).toMatchObject({ values: { messages: [] }, next: [] });
  await expect(threads.create({ threadId: "t" })).rejects.toMatchObject({ status: 409 });
  expect(await threads.create({ threadId: "t", ifExists: "do_nothing" })).toMatchObject({ thread_id: "t" });

  await threads.delete("t");
  await expect(threads.getState("t")).rejects.toMatchObject({ status: 404 });
});

test("a message that is slow to check is not overtaken by the next", async () => {
  let release!: (context: {}) => void;
  const context = vi.fn(async () => ({})).mockReturnValueOnce(new Promise((resolve) => (release = resolve)));
  const authenticate = vi.fn(() => "ann");
  const app = await serve([], { runs: { context, limits: { maxRunning: 0 } }, handler: { authenticate } });

  const first = app.say({ id: "m1", content: "First" });
  await until(() => context).toHaveBeenCalled();
  const second = app.say("Second");
  await until(() => authenticate).toHaveBeenCalledTimes(2);
  await app.client().threads.search();
  release({});
  await Promise.all([first, second]);

  expect(await app.runs.unlogged(app.where)).toMatchObject([{ content: "First" }, { content: "Second" }]);
});

test("a search by something that is not supported is refused, not ignored", async () => {
  const app = await serve([]);

  await expect(app.client().threads.search({ status: "busy" })).rejects.toThrow(/Unrecognized key.*status/);
});

test("the SDK's thread stream gives the tokens and the result of a run", async () => {
  const app = await serve(["One two three"]);
  const thread = app.client().threads.stream({ assistantId: "agent" });

  const { messages } = thread;
  await thread.run.start({ input: { messages: "Count" } });
  const tokens: string[] = [];
  for await (const message of messages) {
    for await (const token of message.text) tokens.push(token);
    break;
  }

  expect(tokens).toEqual(["One", " two", " three"]);
  expect(await thread.output).toMatchObject({ stopReason: "done" });
  await thread.close();
});

test("a run is stopped without its id, as a page that was reloaded must do", async () => {
  const work = slowTool();
  const app = await serve([{ call: "work" }], { agent: { tools: [work.tool] } });
  await app.say("Go");
  await work.begun();
  const page = await app.openPage("t");
  await until(() => page.view().isLoading).toBe(true);

  await page.client.runs.cancel("t", "current");

  expect(work.isAborted).toBe(true);
  await until(() => page.view().isLoading).toBe(false);
  expect(await page.client.threads.getState("t")).toMatchObject({ next: [], metadata: { status: "stopped" } });
});

test("during a run, a message can be injected, held for its end, or rejected", async () => {
  const work = slowTool();
  const app = await serve([{ call: "work" }, "First", "Second"], { agent: { tools: [work.tool] } });
  const start = (messages: string, multitaskStrategy: string) =>
    app.command("run.start", { input: { messages }, multitaskStrategy });
  await start("Go", "reject");
  await work.begun();

  expect(await start("Never", "reject")).toMatchObject({ type: "error", message: "The thread has a run going." });
  await start("Later", "enqueue");
  await app.command("input.inject", { namespace: [], message: { role: "user", content: "Now" } });
  work.finish();

  await until(() => app.model.requests).toHaveLength(3);
  const texts = app.model.requests[2]!.messages.slice(1).flatMap(({ text }) => text || []);
  expect(texts).toEqual(["Go", "Worked.", "Now", "First", "Later"]);
});

test("a replay has the latest run only, its newest state once, and no question that was answered", async () => {
  const app = await serve(["Old", { call: "deploy" }, "New"], {
    agent: { tools: [toolOf("deploy")], interruptOn: { deploy: true } },
  });
  await app.say("One");
  await app.reaches("done");
  await app.say("Two");
  await app.reaches("waiting");
  const [question] = (await app.runs.get(app.where))!.interrupts;
  await app.command("input.respond", { interrupt_id: question!.id, response: { decisions: [{ type: "approve" }] } });
  await app.reaches("done");

  const events = await app.readStream();

  expect(events.flatMap(({ params }) => params.data.delta?.text ?? [])).toEqual(["New"]);
  const others = events.filter(({ method }) => method === "values" || method === "input.requested");
  expect(others).toMatchObject([{ params: { data: { stopReason: "done" } } }]);
  const since = events.at(-1).seq - 1;
  expect(await app.readStream({ since })).toEqual([events.at(-1)]);
});

test("a client that comes after a run's events have expired still gets its end", async () => {
  const app = await serve(["Hello"], { runs: { keepEventsMs: 1 } });
  await app.say("Hi");
  await app.reaches("done");

  await until(() => app.readStream()).toHaveLength(2);

  expect(await app.readStream()).toMatchObject([
    { method: "values", params: { data: { messages: [{ content: "Hi" }, { type: "ai" }] } } },
    { method: "lifecycle", params: { data: { event: "completed" } } },
  ]);
});

test("an answer to a question that is not open, and a retry of a run that is done, are refused", async () => {
  const app = await serve(["Hello"]);
  await app.say("Hi");
  await app.reaches("done");

  expect(await app.command("input.respond", { interrupt_id: "x", response: 1 })).toMatchObject({
    error: "no_such_interrupt",
  });
  expect(await app.command("run.start", { input: null })).toMatchObject({
    message: expect.stringContaining("no stopped"),
  });
});
