import { readFileSync } from "node:fs";
import { createPostgresDatabase } from "#support/shared-postgres.js";
import { createAgent } from "@deep/core";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { openPostgres } from "@deep/postgres";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel } from "@deep/testing";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { InMemoryStore } from "@langchain/langgraph";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { describe, expect, onTestFinished, test } from "vitest";

const { connectionString } = await createPostgresDatabase();
let schemas = 0;

async function storeOf(opening) {
  const storage = await opening;
  onTestFinished(() => storage.close());
  return storage.store;
}

async function stockPostgresStore() {
  const store = PostgresStore.fromConnString(connectionString, { schema: `stock${schemas++}` });
  await store.setup();
  onTestFinished(() => store.stop());
  return store;
}

const contents = async (inbox, threadId = "t") => (await inbox.list(threadId)).map(({ content }) => content);

describe.each([
  ["in memory", async () => undefined],
  ["in an InMemoryStore", async () => new InMemoryStore()],
  ["in SQLite", () => storeOf(openSqlite({ path: ":memory:" }))],
  ["in Postgres", () => storeOf(openPostgres({ connectionString, schema: `own${schemas++}` }))],
  ["in LangGraph's PostgresStore", stockPostgresStore],
])("an inbox %s", (_, openStore) => {
  test("keeps the order of sends, awaited or not, and stays within its bound", async () => {
    const inbox = createInbox({ store: await openStore(), maxMessages: 12 });
    const texts = Array.from({ length: 14 }, (_, index) => `m${index}`);

    const sends = await Promise.allSettled(texts.map((text) => inbox.send("t", text)));

    expect(await contents(inbox)).toEqual(texts.slice(0, 12));
    expect(sends.at(-1)).toMatchObject({ reason: { code: "inbox_full", message: expect.stringContaining("12") } });
  });

  test("keeps any text and any thread's id, and one thread apart from another", async () => {
    const inbox = createInbox({ store: await openStore() });
    const odd = "nul \0, half \ud83d, {braces} and 'quotes'";
    await inbox.send("a.b%", odd);
    await inbox.send("a.b%c", [{ type: "text", text: "blocks" }], { when: "end" });

    expect(await contents(inbox, "a.b%")).toEqual([odd]);
    expect(await inbox.list("a.b%c")).toMatchObject([{ content: [{ text: "blocks" }], when: "end" }]);
  });

  test("cancels one message, and clears one thread", async () => {
    const inbox = createInbox({ store: await openStore() });
    const { id } = await inbox.send("t", "first");
    await inbox.send("t", "second");
    await inbox.send("other", "third");

    expect([await inbox.cancel("other", id), await inbox.cancel("t", id), await inbox.cancel("t", id)]).toEqual([
      false,
      true,
      false,
    ]);
    expect(await contents(inbox)).toEqual(["second"]);
    await inbox.clear("t");
    expect([await contents(inbox), await contents(inbox, "other")]).toEqual([[], ["third"]]);
  });
});

test("a store that gives its items in pages loses none", async () => {
  const inbox = createInbox({ store: new InMemoryStore(), maxMessages: 250 });
  for (let index = 0; index < 250; index++) await inbox.send("t", `m${index}`);
  expect(await inbox.list("t")).toHaveLength(250);
});

test("between two connections, a message is either cancelled or delivered", async () => {
  const open = () => storeOf(openPostgres({ connectionString, schema: "shared" }));
  const [sender, inbox] = [createInbox({ store: await open() }), createInbox({ store: await open() })];
  const agent = createAgent({ model: scriptedModel(() => "Done."), middleware: [createSteeringMiddleware({ inbox })] });
  const sent = await Promise.all(Array.from({ length: 20 }, (_, index) => sender.send("t", `m${index}`)));

  const run = agent.invoke({ messages: "Go" }, { configurable: { thread_id: "t" } });
  const kept = [];
  for (const { id } of sent) if (!(await sender.cancel("t", id))) kept.push(id);

  expect((await run).messages.slice(1, -1).map(({ id }) => id)).toEqual(kept);
});

test("one id is one message", async () => {
  const inbox = createInbox();
  const first = await inbox.send("t", new HumanMessage({ id: "m1", content: "Hello" }));

  expect(await inbox.send("t", "Hello", { id: "m1" })).toEqual(first);
  await expect(inbox.send("t", "Other", { id: "m1" })).rejects.toThrow('Another message has the id "m1"');
  expect(await contents(inbox)).toEqual(["Hello"]);
});

test("the bytes that wait for a thread are bounded", async () => {
  const inbox = createInbox({ maxBytes: 100 });
  await inbox.send("t", "é".repeat(30));
  await expect(inbox.send("t", "é".repeat(30))).rejects.toThrow("100 bytes (maxBytes)");
});

test.each([
  ["blank text", ["t", " \n"], "not blank"],
  ["another role", ["t", new AIMessage("Hi")], "HumanMessage"],
  ["bytes", ["t", [{ type: "image", data: new Uint8Array(1) }]], "plain JSON"],
  ["a saver's record", ["t", [{ type: "x", x: { lc: 1, type: "constructor" } }]], "cannot be saved"],
  ["an unknown time", ["t", "Hi", { when: "now" }], '"next"|"end"'],
  ["an id with a NUL", ["t", "Hi", { id: "a\0" }], "ASCII"],
  ["a config for a thread's id", [{ configurable: { thread_id: "t" } }, "Hi"], "thread's id"],
])("send refuses %s", async (_, args, cause) => {
  // The types would refuse most of these.
  const inbox: any = createInbox();
  await expect(inbox.send(...args)).rejects.toThrow(cause);
});

test("records of version 1 are read, and newer ones are refused", async () => {
  const items = JSON.parse(readFileSync(new URL("fixtures/version-1.json", import.meta.url), "utf8"));
  const store = new InMemoryStore();
  for (const { namespace, key, value } of items) await store.put(namespace, key, value);
  const inbox = createInbox({ store });

  expect(await contents(inbox)).toEqual(["Use tabs.", [{ type: "text", text: "Then commit." }]]);
  await store.put(items[0].namespace, "new", { ...items[0].value, version: 2 });
  await expect(inbox.list("t")).rejects.toMatchObject({ code: "unsupported_format" });
});
