import { readFileSync } from "node:fs";
import { openPostgres, type PostgresOptions } from "@deep/postgres";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { querySql, startDatabase, type TestDatabase } from "#support/durability/databases.js";
import { fixtureOf, SAMPLE, sampleAgent } from "#support/durability/sample.js";

let database: TestDatabase;
beforeEach(async () => {
  database = await startDatabase("postgres");
  onTestFinished(() => database.stop());
});

const thread = { configurable: { thread_id: "t" } };

async function open(options: Pick<PostgresOptions, "largeValues"> = {}, connectionString = database.address) {
  const storage = await openPostgres({ connectionString, ...options });
  onTestFinished(storage.close);
  return storage;
}

test("a schema from a newer version is refused", async () => {
  await open();
  await querySql(database, "comment on table checkpoint_large_values is 'Deep format 3'");

  await expect(open()).rejects.toMatchObject({
    code: "unsupported_format",
    message: expect.stringContaining("has format 3, and this version reads up to 2. Upgrade @deep/postgres."),
  });
});

test("LangGraph's own saver reads large values that are inline, and fails on the others rather than misreads", async () => {
  const stock = PostgresSaver.fromConnString(database.address);
  onTestFinished(() => stock.end());
  const reader = sampleAgent({ checkpointer: stock as never }, []);

  await sampleAgent(await open({ largeValues: "inline" }), ["Read."]).invoke({ messages: SAMPLE.log }, thread);
  expect((await reader.getState(thread)).values.messages[0].text).toBe(SAMPLE.log);

  await sampleAgent(await open(), ["Read."]).invoke({ messages: SAMPLE.log }, thread);
  await expect(reader.getState(thread)).rejects.toThrow("json-of-deep-format-2");
});

test("a role that was granted only the tables of format 1 goes on, with its values inline", async () => {
  const role = `app_${crypto.randomUUID().slice(0, 8)}`;
  await querySql(database, readFileSync(fixtureOf("postgres", 1), "utf8"));
  await querySql(
    database,
    `create role ${role} login; revoke create on schema public from public;
    grant select, insert, update, delete on all tables in schema public to ${role}`,
  );
  const asRole = database.address.replace("postgres@", `${role}@`);

  for (const migrate of [async () => {}, open]) {
    await migrate();
    const { checkpointer } = await open({}, asRole);
    const { messages } = await sampleAgent({ checkpointer }, ["Read."]).invoke({ messages: SAMPLE.log }, thread);
    await checkpointer.prune("t");
    await checkpointer.deleteThread("t");

    expect([checkpointer.storesLargeValuesOnce, messages.length]).toEqual([false, 2]);
    await expect(open({ largeValues: "once" }, asRole)).rejects.toThrow("grant select, insert and delete on it");
  }

  await sampleAgent(await open(), ["Read."]).invoke({ messages: SAMPLE.log }, thread);
  await expect((await open({}, asRole)).checkpointer.deleteThread("t")).rejects.toThrow("permission denied");
});
