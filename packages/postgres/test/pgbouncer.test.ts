import { createAgent } from "@deep/core";
import { openPostgres, type PostgresOptions } from "@deep/postgres";
import { scriptedModel, toolOf } from "@deep/testing";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasPgBouncer, startPgBouncer } from "#support/pgbouncer.js";
import { createPostgresDatabase } from "#support/shared-postgres.js";

async function newDatabase() {
  const database = await createPostgresDatabase();
  onTestFinished(database.stop);
  return database.connectionString;
}

async function startPooled(settings: Parameters<typeof startPgBouncer>[1]) {
  const direct = await newDatabase();
  const pooler = await startPgBouncer(direct, { pool_mode: "transaction", ...settings });
  onTestFinished(pooler.stop);
  return { direct, pooler, connectionString: pooler.connectionString };
}

async function open(options: PostgresOptions) {
  const storage = await openPostgres(options);
  onTestFinished(storage.close);
  return storage;
}

const once = { timeoutMs: 0 };
const naming = (option: string) => ({ code: "invalid_options", message: expect.stringContaining(option) });

describe.skipIf(!hasPgBouncer)("behind PgBouncer", () => {
  test("with lockConnectionString, more workers than pool_size all run at once", async () => {
    const { direct, connectionString } = await startPooled({ default_pool_size: 2 });
    const options = { connectionString, transactionPooling: true, lockConnectionString: direct };
    const workers = await Promise.all([0, 1, 2].map(() => open(options)));
    let arrived = 0;
    let letGo: () => void;
    const everyone = new Promise<void>((resolve) => (letGo = resolve));
    const tools = [toolOf("meet", () => (++arrived === workers.length ? letGo() : everyone))];

    const results = await Promise.all(
      workers.map(({ checkpointer }, thread_id) =>
        createAgent({ model: scriptedModel([{ call: "meet" }, "Met."]), tools, checkpointer }).invoke(
          { messages: "x".repeat(70_000) },
          { configurable: { thread_id } },
        ),
      ),
    );

    expect(results.map(({ messages }) => messages.at(-1)!.text)).toEqual(["Met.", "Met.", "Met."]);
  });

  test.each([
    { pool_mode: "transaction", transactionPooling: true, isDirect: true },
    { pool_mode: "transaction", transactionPooling: true, isDirect: false },
    { pool_mode: "session", transactionPooling: false, isDirect: false },
  ])("a key has one holder (%o)", async ({ pool_mode, transactionPooling, isDirect }) => {
    const { direct, connectionString } = await startPooled({ pool_mode });
    const options = { connectionString, transactionPooling, lockConnectionString: isDirect ? direct : undefined };
    const [one, other] = [await open(options), await open(options)];

    const lease = await one.lock.acquire("thread:t", once);

    expect(await other.lock.acquire("thread:t", once)).toBeUndefined();
    await lease!.release();
    expect(await other.lock.acquire("thread:t", once)).toBeDefined();
  });

  test.each([{ default_pool_size: 1 }, { server_round_robin: 0 }, { server_round_robin: 1 }])(
    "transaction mode without transactionPooling is refused, and no lock is left behind (%o)",
    async (settings) => {
      const { direct, connectionString } = await startPooled(settings);
      const pool = new pg.Pool({ connectionString });
      onTestFinished(() => pool.end());
      // This leaves the pooler with several connections to choose from.
      await Promise.all([1, 2, 3].map(() => pool.query("select pg_sleep(0.05)")));

      await expect(open({ connectionString })).rejects.toMatchObject(naming("transactionPooling: true"));
      await expect(open({ pool })).rejects.toMatchObject(naming("transactionPooling: true"));

      expect(await (await open({ connectionString: direct })).lock.acquire("setup", once)).toBeDefined();
    },
  );

  test("a pooler that turns to transaction mode later does not give two workers one lock", async () => {
    const { pooler, connectionString } = await startPooled({ pool_mode: "session" });
    const pools = [1, 2].map(() => new pg.Pool({ connectionString, maxUses: 1 }));
    for (const pool of pools) onTestFinished(() => pool.end());
    const [one, other] = [await open({ pool: pools[0]! }), await open({ pool: pools[1]! })];
    await pooler.administer("set pool_mode = 'transaction'");
    await one.lock.acquire("key", once);

    await expect(other.lock.acquire("key", once)).rejects.toMatchObject(naming("transactionPooling: true"));
  });

  test("a lockConnectionString that leads to the pooler is refused", async () => {
    const { connectionString } = await startPooled({});

    const opening = open({ connectionString, transactionPooling: true, lockConnectionString: connectionString });

    await expect(opening).rejects.toMatchObject(naming("lockConnectionString leads to a pooler"));
  });
});

test("a lockConnectionString that leads to another database is refused", async () => {
  const opening = open({ connectionString: await newDatabase(), lockConnectionString: await newDatabase() });

  await expect(opening).rejects.toMatchObject(naming("lockConnectionString leads to another database"));
});
