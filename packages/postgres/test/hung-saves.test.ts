import { openPostgres } from "@deep/postgres";
import { emptyCheckpoint } from "@langchain/langgraph";
import pg from "pg";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { countThreadRows } from "#support/durability/databases.js";
import { createPostgresDatabase } from "#support/shared-postgres.js";

let connectionString: string;
let admin: pg.Pool;
beforeEach(async () => {
  const database = await createPostgresDatabase();
  connectionString = database.connectionString;
  admin = newPool(10);
  onTestFinished(database.stop);
});

const thread = { configurable: { thread_id: "t", checkpoint_ns: "" } };
const metadata = { source: "input", step: -1, parents: {} } as const;
const once = { timeoutMs: 0 };

function newPool(max: number) {
  return new pg.Pool({ connectionString, max }).on("error", () => {});
}

async function open(pool = newPool(10)) {
  const storage = await openPostgres({ pool });
  onTestFinished(storage.close);
  return storage;
}

/** Keeps a transaction open until what this returns is called. */
async function block(sql: string, values?: unknown[]) {
  const client = await admin.connect();
  await client.query("begin");
  await client.query(sql, values);
  return () => client.query("rollback").finally(() => client.release());
}

function untilWaiting(count: number) {
  const sql = "select from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()";
  return vi.waitUntil(async () => (await admin.query(sql)).rowCount === count, { timeout: 50_000 });
}

test("a save that waits for a connection does not land after another worker has had the thread", async () => {
  const pool = newPool(2);
  const [slow, next] = [await open(pool), await open()];
  const otherRun = await slow.lock.acquire("thread:other", once);
  const lease = await slow.lock.acquire("thread:t", once);
  const lastConnection = await pool.connect();
  const save = slow.checkpointer.put(thread, emptyCheckpoint(), metadata, {}).catch((error) => error);
  await vi.waitUntil(() => pool.waitingCount, { timeout: 50_000 });

  await lease!.release();
  await (await next.lock.acquire("thread:t", once))!.release();
  lastConnection.release();

  expect(await save).toMatchObject({ code: "lock_lost" });
  expect(await next.checkpointer.getTuple(thread)).toBeUndefined();
  expect(otherRun!.signal.aborted).toBe(false);
});

test("a save that hangs in the server ends with its signal, does not keep the thread, and never lands", async () => {
  const [slow, next] = [await open(), await open()];
  const lease = await slow.lock.acquire("thread:t", once);
  const checkpoint = emptyCheckpoint();
  const unblock = await block("insert into checkpoints values ('t', '', $1, null, null, '{}')", [checkpoint.id]);
  const stop = new AbortController();
  const save = slow.checkpointer.put({ ...thread, signal: stop.signal }, checkpoint, metadata, {});
  await untilWaiting(1);

  stop.abort(new Error("The save timed out."));
  await expect(save).rejects.toThrow("The save timed out.");
  await lease!.release();

  expect(await next.lock.acquire("thread:t", { timeoutMs: 50_000 })).toBeDefined();
  await untilWaiting(0);
  await unblock();
  expect(await next.checkpointer.getTuple(thread)).toBeUndefined();
});

test("a save that began while the thread was being deleted does not bring it back", async () => {
  const [runner, deleter] = [await open(), await open()];
  await runner.lock.acquire("thread:t", once);
  const config = await runner.checkpointer.put(thread, emptyCheckpoint(), metadata, {});
  const unblock = await block("select from checkpoints for update");
  const deleting = deleter.checkpointer.deleteThread("t");
  await untilWaiting(1);
  const save = runner.checkpointer.put(config, emptyCheckpoint(), metadata, {}).catch((error) => error);
  await untilWaiting(2);

  await unblock();
  await deleting;

  expect(await save).toMatchObject({ code: "thread_deleted" });
  expect(await countThreadRows({ address: connectionString })).toBe(0);
});

test("releasing ends although the server is silent, and the key is freed once the session is given up", async () => {
  const pool = newPool(10);
  const [silent, next] = [await open(pool), await open()];
  let holder: any;
  pool.once("acquire", (client) => (holder = client));
  const lease = await silent.lock.acquire("key", once);
  holder.connection.stream.cork();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  const releasing = lease!.release();
  await vi.advanceTimersByTimeAsync(5000);
  await releasing;

  expect(await next.lock.acquire("key", once)).toBeUndefined();
  await vi.advanceTimersByTimeAsync(30_000);
  vi.useRealTimers();
  expect(await next.lock.acquire("key", { timeoutMs: 50_000 })).toBeDefined();
});

test("a lock whose pool never gives a connection fails rather than waits for ever", async () => {
  const pool = newPool(2);
  const { lock } = await open(pool);
  const taken = [await pool.connect(), await pool.connect()];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  const acquiring = lock.acquire("key", once).catch((error) => error);
  await vi.advanceTimersByTimeAsync(30_000);

  expect(await acquiring).toMatchObject({
    code: "database_unavailable",
    message: expect.stringContaining("no answer"),
  });
  for (const client of taken) client.release();
});
