import { copyFileSync, readFileSync } from "node:fs";
import { StoreBackend } from "@deep/backend-store";
import { Command } from "@langchain/langgraph";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { KINDS, openStorage, querySql, startDatabase } from "#support/durability/databases.js";
import { fixtureOf, SAMPLE, sampleAgent } from "#support/durability/sample.js";

async function openFixture(kind: (typeof KINDS)[number], fixture: URL, options?: Parameters<typeof openStorage>[1]) {
  const database = await startDatabase(kind);
  onTestFinished(() => database.stop());
  if (kind === "sqlite") copyFileSync(fixture, database.address);
  else {
    const pool = new pg.Pool({ connectionString: database.address });
    await pool.query(readFileSync(fixture, "utf8"));
    await pool.end();
  }
  const storage = await openStorage(database.address, options);
  onTestFinished(storage.close);
  return { ...storage, database };
}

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
