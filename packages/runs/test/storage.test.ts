import { createAgent } from "@deep/core";
import { openPostgres } from "@deep/postgres";
import { createRuns } from "@deep/runs";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS, querySql } from "#support/durability/databases.js";
import { openFixture } from "#support/durability/open-fixture.js";
import { openSampleRuns, runsFixtureOf } from "#support/durability/runs-sample.js";
import { hasPgBouncer, startPgBouncer } from "#support/pgbouncer.js";
import {
  ada,
  createGate,
  databaseFor,
  dataIn,
  echoModel,
  eventsUntil,
  logOf,
  startWorker,
  statusesIn,
  until,
} from "./helpers.js";

describe.each(KINDS)("on %s", (kind) => {
  test("tables of format 1 open, with their queue, questions, events and usage", async () => {
    const runs = await openSampleRuns(await openFixture(kind, runsFixtureOf(kind, 1)));
    onTestFinished(() => runs.close());
    const thread = (threadId: string) => ({ userId: "ada@example.com", threadId });

    const events = await eventsUntil(runs.watch(thread("done")), "done");
    expect(dataIn(events, "values").at(-1).messages).toMatchObject([{ content: "Launch 🚀" }, { type: "ai" }]);
    expect(await runs.usage(thread("done"))).toMatchObject({ totalTokens: 110, cost: 1 });
    expect(await runs.send(thread("done"), "again", { id: "first" })).toMatchObject({ isRepeat: true });
    await until(runs, thread("queued"), "done");
    await until(runs, thread("stopped"), "stopped");
    const { interrupts } = await until(runs, thread("waiting"), "waiting");
    await runs.answer(thread("waiting"), interrupts[0]!.id, "yes");
    await runs.resume(thread("stopped"));

    for (const [id, reply] of Object.entries({ queued: "echo queued", stopped: "echo stopped", waiting: "echo yes" })) {
      await until(runs, thread(id), "done");
      expect((await logOf(runs, thread(id))).at(-1)).toBe(reply);
    }
  });

  test("tables of a newer format are refused", async () => {
    const database = await databaseFor(kind);
    await startWorker(database);
    await querySql(database, "update run_format set version = 2 returning version");

    await expect(startWorker(database)).rejects.toMatchObject({ code: "unsupported_format" });
  });
});

test("workers that start at once, in two schemas of one database, keep their runs apart", async () => {
  const { address } = await databaseFor("postgres");
  const [one, , other] = await Promise.all(
    ["One's", "One's", "other"].map(async (schema) => {
      const storage = await openPostgres({ connectionString: address, schema });
      onTestFinished(storage.close);
      const runs = await openSampleRuns(storage);
      onTestFinished(() => runs.close());
      return runs;
    }),
  );

  await one!.send(ada, "hello");
  await until(one!, ada, "done");

  expect(await other!.get(ada)).toBeUndefined();
});

test("a run and its watcher outlast the loss of every connection", async () => {
  const [database, gate] = [await databaseFor("postgres"), createGate()];
  const { runs } = await startWorker(database, { agent: { tools: [gate.tool] } });
  await runs.send(ada, "use wait");
  const watched = eventsUntil(runs.watch(ada), "done");
  await gate.reached();

  const others = "pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  await querySql(database, `select pg_terminate_backend(pid) from ${others}`);
  await gate.reached(2);
  gate.open();

  expect(statusesIn(await watched)).toEqual(["queued", "running", "queued", "running", "done"]);
  expect(await logOf(runs, ada)).toEqual(["use wait", "waited", "echo waited"]);
});

test.skipIf(!hasPgBouncer).each([true, false])("runs work behind PgBouncer (a direct URL: %s)", async (isDirect) => {
  const { address } = await databaseFor("postgres");
  const { connectionString, stop } = await startPgBouncer(address, { pool_mode: "transaction" });
  onTestFinished(stop);
  const lockConnectionString = isDirect ? address : undefined;
  const storage = await openPostgres({ connectionString, transactionPooling: true, lockConnectionString });
  onTestFinished(storage.close);
  const agent = createAgent({ model: echoModel(), checkpointer: storage.checkpointer });
  const runs = await createRuns({ agent, storage });
  onTestFinished(() => runs.close());

  const watched = eventsUntil(runs.watch(ada), "done");
  await runs.send(ada, "hello");

  expect(statusesIn(await watched)).toEqual(["queued", "running", "done"]);
});
