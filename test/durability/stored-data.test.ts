import { copyFileSync, readFileSync } from "node:fs";
import { StoreBackend } from "@deep/backend-store";
import { Command } from "@langchain/langgraph";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { KINDS, openStorage, startDatabase } from "#support/durability/databases.js";
import { FIXTURES, SAMPLE, sampleAgent } from "#support/durability/sample.js";

async function openFixture(kind: (typeof KINDS)[number], fixture: URL) {
  const database = await startDatabase(kind);
  onTestFinished(() => database.stop());
  if (kind === "sqlite") copyFileSync(fixture, database.address);
  else {
    const pool = new pg.Pool({ connectionString: database.address });
    await pool.query(readFileSync(fixture, "utf8"));
    await pool.end();
  }
  const storage = await openStorage(database.address);
  onTestFinished(storage.close);
  return storage;
}

test.each(KINDS)("what format 1 stored in %s still opens, and its waiting thread goes on", async (kind) => {
  const storage = await openFixture(kind, FIXTURES[kind]);
  const approval = new Command({ resume: { decisions: [{ type: "approve" }] } });

  const { messages, files, todos } = await sampleAgent(storage, ["Done."]).invoke(approval, SAMPLE.config);

  expect(messages).toHaveLength(10);
  expect(messages[0]!.text).toBe("Draft a plan.");
  expect(messages.slice(5).map(({ text }) => text)).toEqual(["Drafted.", "Announce it.", "", "Announced.", "Done."]);
  expect([files["/plan.md"]?.content, todos]).toEqual([SAMPLE.plan, SAMPLE.todos]);
  expect((await storage.store.get(["users", "1"], "key\0"))?.value).toEqual(SAMPLE.record);
  const logo = await new StoreBackend({ store: storage.store }).forUser("1").read("/images/logo.png");
  expect([...logo.bytes]).toEqual([0, 255]);
});

test("a thread that deepagents wrote to Postgres goes on here, with its messages, files and todos", async () => {
  const storage = await openFixture("postgres", new URL("deepagents-thread.sql", FIXTURES.postgres));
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
