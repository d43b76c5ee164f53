import { StoreBackend } from "@deep/backend-store";
import { Command } from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { KINDS, openStorage, querySql } from "#support/durability/databases.js";
import { openFixture } from "#support/durability/open-fixture.js";
import { fixtureOf, SAMPLE, sampleAgent } from "#support/durability/sample.js";
import { spending } from "#support/durability/unfinished.js";

const approval = new Command({ resume: { decisions: [{ type: "approve" }] } });
const cases = KINDS.flatMap((kind) =>
  [1, 2].flatMap((format) => (["once", "inline"] as const).map((largeValues) => ({ kind, format, largeValues }))),
);

test.each(cases)("format $format in $kind opens, and its waiting thread goes on ($largeValues)", async (each) => {
  const storage = await openFixture(each.kind, fixtureOf(each.kind, each.format), { largeValues: each.largeValues });

  const { messages, files, todos } = await sampleAgent(storage, ["Done."]).invoke(approval, SAMPLE.config);

  expect(messages).toHaveLength(10);
  expect(messages[0]!.text).toBe("Draft a plan.");
  expect(messages.slice(5).map(({ text }) => text)).toEqual(["Drafted.", "Announce it.", "", "Announced.", "Done."]);
  expect([files["/plan.md"]?.content, todos]).toEqual([SAMPLE.plan, SAMPLE.todos]);
  expect(files["/log.txt"]?.content).toBe(each.format === 1 ? undefined : SAMPLE.log);
  expect((await storage.store.get(["users", "1"], "key\0"))?.value).toEqual(SAMPLE.record);
  const logo = await new StoreBackend({ store: storage.store }).forUser("1").read("/images/logo.png");
  expect([...logo.bytes]).toEqual([0, 255]);
});

test.each(KINDS)("format 2 in %s holds file patches and a journal, and its waiting subagent goes on", async (kind) => {
  const storage = await openFixture(kind, fixtureOf(kind, 2));
  const saved = [];
  for await (const { pendingWrites = [] } of storage.checkpointer.list(SAMPLE.delegated)) saved.push(...pendingWrites);
  expect(saved.filter(([, key, value]) => key === "files" && JSON.stringify(value).includes('"patch":'))).toHaveLength(
    2,
  );
  expect(saved.map(([, key]) => key)).toContain("__deep_journal");
  const agent = sampleAgent(storage, [
    { text: "Announced.", ...spending(10_000) },
    { text: "Done.", ...spending(100_000) },
  ]);
  expect((await agent.getState(SAMPLE.delegated)).values.files["/plan.md"].content).toBe(`# Plan\n${SAMPLE.plan}(end)`);

  const { files, usage } = await agent.invoke(approval, SAMPLE.delegated);

  expect(files["/plan.md"]?.content).toBe(`# Plan\n${SAMPLE.plan}Agreed. 🎉`);
  expect(usage.totalTokens).toBe(111_111);
});

test.each(KINDS)("in format 2 in %s, a new message keeps a waiting subagent's edit and tokens", async (kind) => {
  const agent = sampleAgent(await openFixture(kind, fixtureOf(kind, 2)), [{ text: "Done.", ...spending(10_000) }]);

  const { files, usage } = await agent.invoke({ messages: "Leave it." }, SAMPLE.delegated);

  expect(files["/plan.md"]?.content).toBe(`# Plan\n${SAMPLE.plan}Agreed. 🎉`);
  // The parent's own two replies belong to the run before.
  expect(usage.totalTokens).toBe(11_100);
});

test.each(KINDS)("a thread of format 1 in %s takes a large value, which outlasts pruning", async (kind) => {
  const { database, checkpointer } = await openFixture(kind, fixtureOf(kind, 1));
  await sampleAgent({ checkpointer }, ["Done."]).invoke(approval, SAMPLE.config);

  await sampleAgent({ checkpointer }, ["Read."]).invoke({ messages: SAMPLE.log }, SAMPLE.config);
  await checkpointer.prune(SAMPLE.config.configurable.thread_id);

  const later = await openStorage(database.address);
  onTestFinished(later.close);
  const { messages, files } = (await sampleAgent(later, []).getState(SAMPLE.config)).values;
  expect([messages.length, messages[10].text, files["/plan.md"].content]).toEqual([12, SAMPLE.log, SAMPLE.plan]);
  const table = kind === "sqlite" ? "large_values" : "checkpoint_large_values";
  expect(await querySql(database, `select hash from ${table}`)).toHaveLength(1);
});

test("a SQLite file stays in format 1 while values are inline, and is deleted from whole after another migrates it", async () => {
  const { database, checkpointer } = await openFixture("sqlite", fixtureOf("sqlite", 1), { largeValues: "inline" });
  await sampleAgent({ checkpointer }, ["Read."]).invoke({ messages: SAMPLE.log }, { configurable: { thread_id: "a" } });
  await checkpointer.prune("a");
  await checkpointer.deleteThread("a");
  expect(await querySql(database, "pragma user_version")).toEqual([{ user_version: 1 }]);

  const newer = await openStorage(database.address);
  onTestFinished(newer.close);
  await sampleAgent(newer, ["Read."]).invoke({ messages: SAMPLE.log }, { configurable: { thread_id: "b" } });
  await checkpointer.deleteThread("b");

  expect(await querySql(database, "pragma user_version")).toEqual([{ user_version: 2 }]);
  expect(await querySql(database, "select hash from large_values")).toEqual([]);
});

test("a thread that deepagents wrote to Postgres goes on here, with its messages, files and todos", async () => {
  const storage = await openFixture("postgres", new URL("deepagents-thread.sql", fixtureOf("postgres", 1)));
  const edit = { call: "edit_file", args: { file_path: "/plan.md", old_string: "Monday", new_string: "Friday" } };
  const agent = sampleAgent(storage, [edit, "Moved.", "You are welcome."]);
  const config = { configurable: { thread_id: "launch" } };
  expect((await agent.getState(config)).values.messages).toHaveLength(6);

  await agent.invoke({ messages: "Move it to Friday." }, config);
  await storage.checkpointer.prune("launch");
  const { messages, files, todos } = await agent.invoke({ messages: "Thanks." }, config);

  expect(messages.flatMap(({ type, text }) => (type !== "tool" && text) || [])).toEqual([
    "Draft a launch plan.",
    "The plan is drafted.",
    "Move it to Friday.",
    "Moved.",
    "Thanks.",
    "You are welcome.",
  ]);
  expect(files["/plan.md"]?.content).toBe("Launch on Friday 🚀");
  expect(todos).toEqual([
    { content: "Draft the plan", status: "completed" },
    { content: "Set the date", status: "pending" },
  ]);
});
