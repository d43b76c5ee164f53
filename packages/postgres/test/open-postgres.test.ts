import { once } from "node:events";
import type { Socket } from "node:net";
import { inspect } from "node:util";
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { openPostgres, type PostgresOptions } from "@deep/postgres";
import { scriptedModel, toolOf } from "@deep/testing";
import { type BaseCheckpointSaver, emptyCheckpoint, MemorySaver } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import pg from "pg";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startPostgres } from "#support/postgres.js";

const server = await startPostgres();
const { connectionString } = server;
const admin = new pg.Pool({ connectionString }).on("error", () => {});
afterAll(async () => {
  await admin.end();
  await server.stop();
});

const thread = { configurable: { thread_id: "t", checkpoint_ns: "" } };
const metadata = { source: "input", step: -1, parents: {} } as const;

async function open(options: PostgresOptions = { connectionString, schema: crypto.randomUUID() }) {
  const storage = await openPostgres(options);
  onTestFinished(storage.close);
  return storage;
}

function newPool(options: pg.PoolConfig = {}) {
  const pool = new pg.Pool({ connectionString, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

function chatter(checkpointer: BaseCheckpointSaver, work: () => unknown = () => "x".repeat(1000)) {
  const model = scriptedModel(({ messages }) => (messages.at(-1)!.type === "tool" ? "Done." : { call: "work" }));
  return createAgent({ model, tools: [toolOf("work", work)], checkpointer });
}

const dropLockSessions = () =>
  admin.query("select pg_terminate_backend(pid, 10000) from pg_locks where locktype = 'advisory' group by pid");

describe("opening", () => {
  test("many workers set up one schema at once, and its name stays text", async () => {
    const schema = `a"; drop schema public; -- '$1 $$ é`;

    const workers = await Promise.all(Array.from({ length: 10 }, () => open({ connectionString, schema })));

    await chatter(workers[0]!.checkpointer).invoke({ messages: "Hi" }, thread);
    await workers[1]!.checkpointer.prune("t");
    await workers[2]!.store.put(["a"], "b", {});
    expect((await chatter(workers[3]!.checkpointer).getState(thread)).values.messages).toHaveLength(4);
    expect((await admin.query("select from pg_tables where schemaname = $1", [schema])).rowCount).toBe(6);
  });

  test("two schemas share no locks", async () => {
    const [one, other] = [await open(), await open()];
    await one.lock.acquire("key", { timeoutMs: 0 });

    expect(await other.lock.acquire("key", { timeoutMs: 0 })).toBeDefined();
  });

  test("a role that may create nothing uses tables that exist, and is told if they do not", async () => {
    await open({ connectionString, schema: "granted" });
    await admin.query(`create role app login; grant usage on schema granted to app;
      grant select, insert, update, delete on all tables in schema granted to app`);
    const asApp = connectionString.replace("postgres@", "app@");

    const { checkpointer } = await open({ connectionString: asApp, schema: "granted" });

    expect((await chatter(checkpointer).invoke({ messages: "Hi" }, thread)).messages).toHaveLength(4);
    await expect(open({ connectionString: asApp, schema: "other" })).rejects.toThrow("permission denied");
  });

  test.each([false, true])(
    "your pool of two is enough, and is left open and clean (pooler: %s)",
    async (transactionPooling) => {
      const pool = newPool({ max: 2 });
      const { checkpointer, close } = await open({ pool, schema: crypto.randomUUID(), transactionPooling });
      await Promise.all(
        ["a", "b", "c"].map((thread_id) =>
          chatter(checkpointer).invoke({ messages: "Hi" }, { configurable: { thread_id } }),
        ),
      );

      await close();

      expect(pool.idleCount).toBe(2);
      expect(pool.listenerCount("error")).toBe(0);
      expect((await admin.query("select from pg_stat_activity where state = 'idle in transaction'")).rowCount).toBe(0);
      const prepared = await Promise.all([1, 2].map(() => pool.query("select from pg_prepared_statements")));
      expect(prepared.some(({ rowCount }) => rowCount)).toBe(!transactionPooling);
    },
  );

  test.each([
    [{}, "either connectionString or pool"],
    [{ connectionString, pool: admin }, "either connectionString or pool"],
    [{ connectionString: "" }, "postgresql:// URL"],
    [{ pool: new pg.Pool({ connectionString, max: 1 }) }, "two connections"],
    [{ connectionString, schema: "é".repeat(32) }, "63 bytes"],
  ])("bad options are refused (%#)", async (options, message) => {
    await expect(openPostgres(options as never)).rejects.toThrow(message);
  });

  test("errors name the cause, and never the password", async () => {
    const stopped = await startPostgres();
    await stopped.stop();
    const withPassword = (url: string) => url.replace("postgres@", "postgres:hunter2@");

    for (const [url, code, cause] of [
      [withPassword(stopped.connectionString), "database_unavailable", "ECONNREFUSED"],
      [`${withPassword(connectionString)}x`, "database_failed", '"postgresx" does not exist'],
      ["postgresql://postgres:hunter2@127.0.0.1:port/db", "database_unavailable", "Invalid URL"],
    ] as const) {
      const error = await openPostgres({ connectionString: url }).catch((thrown) => thrown);
      expect(error).toMatchObject({ name: "DeepError", code, message: expect.stringContaining(cause) });
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain("hunter2");
    }
  });
});

describe("beside LangGraph's own classes", () => {
  test("the two savers take turns on one thread", async () => {
    const { checkpointer } = await open({ connectionString, schema: "savers" });
    const agents = [chatter(checkpointer), chatter(new PostgresSaver(admin, undefined, { schema: "savers" }))];

    for (let turn = 0; turn < 12; turn++) {
      const { messages } = await agents[turn % 2]!.invoke({ messages: `Turn ${turn}` }, thread);
      expect(messages).toHaveLength(4 * (turn + 1));
      if (turn === 8) await checkpointer.prune("t");
    }

    const [ours, theirs] = await Promise.all(agents.map((agent) => agent.getState(thread)));
    expect(ours!.values).toStrictEqual(theirs!.values);
  });

  test("the two stores read each other's records", async () => {
    const { store } = await open({ connectionString, schema: "stores" });
    const stock = PostgresStore.fromConnString(connectionString, { schema: "stores" });
    onTestFinished(() => stock.stop());
    await stock.setup();

    await store.put(["users", "1"], "ours", { text: "😀" });
    await stock.put(["users", "1"], "theirs", { text: "é" });

    expect((await stock.get(["users", "1"], "ours"))?.value).toEqual({ text: "😀" });
    expect((await store.get(["users", "1"], "theirs"))?.value).toEqual({ text: "é" });
    await admin.query("update stores.store set expires_at = now() where key = 'theirs'");
    expect(await store.search(["users"])).toMatchObject([{ key: "ours" }]);
    await expect(store.put(["a"], "k".repeat(2600), {})).rejects.toThrow("2600 bytes");
  });
});

describe("cost", () => {
  test("a checkpoint, a task's writes and a replay each take one query", async () => {
    const pool = newPool();
    const { checkpointer } = await open({ pool, schema: crypto.randomUUID() });
    const [query, connect] = [vi.spyOn(pool, "query"), vi.spyOn(pool, "connect")];
    const channel_versions = { a: 1, b: 1 };

    const config = await checkpointer.put(
      thread,
      { ...emptyCheckpoint(), channel_values: { a: 1, b: 2 }, channel_versions },
      metadata,
      channel_versions,
    );
    await checkpointer.putWrites(
      config,
      [
        ["a", 3],
        ["b", 4],
      ],
      "task",
    );
    await checkpointer.getDeltaChannelHistory({ config, channels: ["a", "b"] });

    expect([query.mock.calls.length, connect.mock.calls.length]).toEqual([3, 3]);
  });

  test.each(["the run that wrote it", "an earlier run"])(
    "the stock saver fetches a large file from %s once, and not with each step that it replays",
    async (writer) => {
      const checkpointer = new PostgresSaver(newPool(), undefined, { schema: `stock_${writer.length}` });
      await checkpointer.setup();
      const model = scriptedModel([...Array(20).fill({ call: "work" }), "Done."]);
      const tools = [toolOf("work", () => "x".repeat(1000))];
      const agent = createAgent({ model, tools, backend: new StateBackend(), checkpointer });
      const files = { "/large": "y".repeat(200_000) };
      const messages = "z".repeat(100_000);
      if (writer === "an earlier run") await agent.updateState(thread, { files }, "finish");
      await agent.invoke(writer === "an earlier run" ? { messages } : { messages, files }, thread);
      const getTuple = vi.spyOn(checkpointer, "getTuple");

      const { values } = await agent.getState(thread);

      expect([values.files["/large"].content, values.messages.length]).toEqual([files["/large"], 42]);
      const loaded = getTuple.mock.settledResults.map(({ value }) => value.checkpoint.channel_values);
      expect(loaded.length).toBeGreaterThan(20);
      expect(loaded.filter((each) => "files" in each)).toHaveLength(1);
    },
  );

  test("a message on a long thread fetches only what is new, also after another worker has written", async () => {
    const [pool, schema] = [newPool(), crypto.randomUUID()];
    const sockets: Socket[] = [];
    pool.on("connect", (client: any) => sockets.push(client.connection.stream));
    const [worker, other] = [await open({ pool, schema }), await open({ connectionString, schema })];
    const bytesRead = () => sockets.reduce((total, socket) => total + socket.bytesRead, 0);
    const send = async ({ checkpointer }: typeof worker, messages: string[]) => {
      const before = bytesRead();
      const result = await chatter(checkpointer).invoke({ messages }, thread);
      return { count: result.messages.length, bytes: bytesRead() - before };
    };
    await send(other, Array(600).fill("x".repeat(1000)));
    await send(other, Array(200).fill("y".repeat(1000)));

    const first = await send(worker, ["One"]);
    await send(other, ["Two"]);
    const next = await send(worker, ["Three"]);

    expect([first.count, next.count]).toEqual([810, 818]);
    expect(first.bytes).toBeGreaterThan(800_000);
    expect(next.bytes).toBeLessThan(30_000);
  });

  test("a database in another encoding, or a serializer that stores no text, replays a thread too", async () => {
    await admin.query("create database latin encoding 'LATIN1' template template0");
    const latin = await open({ connectionString: connectionString.replace(/postgres$/, "latin") });
    const scrambled = await open();
    const { serde } = new MemorySaver();
    // Metadata must stay JSON, so only the log is scrambled.
    scrambled.checkpointer.serde = {
      async dumpsTyped(value) {
        const [type, bytes] = await serde.dumpsTyped(value);
        return [type, Array.isArray(value) ? Buffer.concat([Buffer.from([255]), bytes]) : bytes];
      },
      loadsTyped: (type, data) => serde.loadsTyped(type, data[0] === 255 ? data.slice(1) : data),
    };
    const text = "é😀".repeat(30_000);

    for (const { checkpointer } of [latin, scrambled]) {
      const agent = chatter(checkpointer, () => text);
      await agent.invoke({ messages: "日本語".repeat(1000) }, thread);
      const { values } = await agent.getState(thread);
      expect(values.messages.map((message: any) => message.text)).toEqual(["日本語".repeat(1000), "", text, "Done."]);
    }
  });

  test("a replay reads no further back than the last snapshot", async () => {
    const pool = newPool();
    const { checkpointer } = await open({ pool, schema: "walk" });
    let config: object = thread;
    for (let step = 0; step < 600; step++) {
      const channel_values = step % 10 === 0 ? { log: step } : {};
      const channel_versions = { log: step + 1 };
      config = await checkpointer.put(
        config,
        { ...emptyCheckpoint(), channel_values, channel_versions },
        metadata,
        channel_versions,
      );
      await checkpointer.putWrites(config, [["log", step]], "task");
    }
    const query = vi.spyOn(pool, "query");

    const { log } = await checkpointer.getDeltaChannelHistory({ config, channels: ["log"] });

    expect([log!.seed, log!.writes.length]).toEqual([590, 9]);
    const { text, values } = query.mock.calls[0]![0] as any;
    const { rows } = await admin.query(`explain (analyze) ${text}`, values);
    const counts = [...JSON.stringify(rows).matchAll(/(?:actual \S+ rows=|loops=|Removed by Filter: )(\d+)/g)];
    expect(Math.max(...counts.map((match) => Number(match[1])))).toBeLessThan(20);
  });

  test("pruning leaves no rows that nothing needs", async () => {
    const { checkpointer } = await open({ connectionString, schema: "pruned" });
    for (let turn = 0; turn < 20; turn++) await chatter(checkpointer).invoke({ messages: "Hi" }, thread);

    await checkpointer.prune("t");

    const { rows } = await admin.query(`select (select count(*)::int from pruned.checkpoints) as checkpoints,
      (select max(n)::int from (select count(*) as n from pruned.checkpoint_blobs group by channel) _) as versions,
      (select count(distinct checkpoint_id)::int from pruned.checkpoint_writes) as steps`);
    expect(rows).toEqual([{ checkpoints: 2, versions: 1, steps: 1 }]);
  });
});

describe("when connections fail", () => {
  test("a run that loses its lock stops, and its late result never reaches the next holder's thread", async () => {
    const options = { connectionString, schema: "lost" };
    const [loser, winner] = [await open(options), await open(options)];
    const late = new EventTarget();
    const work = vi.fn(() => once(late, "finish").then(() => "late"));
    const run = chatter(loser.checkpointer, work)
      .invoke({ messages: "Hi" }, thread)
      .catch((error) => error);
    await vi.waitUntil(() => work.mock.calls.length, { timeout: 50_000 });

    await dropLockSessions();

    expect(await run).toMatchObject({ code: "lock_lost" });
    expect((await admin.query("select from lost.checkpoint_writes where channel = '__error__'")).rowCount).toBe(0);
    late.dispatchEvent(new Event("finish"));
    await chatter(winner.checkpointer, () => "fresh").invoke(null, thread);
    const { messages } = await chatter(loser.checkpointer).invoke(null, thread);
    expect(messages.map(({ text }) => text)).toEqual(["Hi", "", "fresh", "Done."]);
  });

  test("the server refuses the writes of a worker that has not yet heard that its lock is gone", async () => {
    const pool = newPool();
    const { checkpointer, lock } = await open({ pool, schema: "deaf" });
    let holder: any;
    pool.once("acquire", (client) => (holder = client));
    const lease = await lock.acquire("thread:t", { timeoutMs: 0 });
    holder.connection.stream.pause();
    await dropLockSessions();
    expect(lease!.signal.aborted).toBe(false);

    await expect(checkpointer.put(thread, emptyCheckpoint(), metadata, {})).rejects.toMatchObject({
      code: "lock_lost",
    });

    holder.connection.stream.resume();
    expect(lease!.signal.aborted).toBe(true);
    expect(await checkpointer.getTuple(thread)).toBeUndefined();
  });

  test("the next holder waits for a write that the last one had under way", async () => {
    const options = { connectionString, schema: "gate" };
    const [loser, winner] = [await open(options), await open(options)];
    await loser.lock.acquire("thread:t", { timeoutMs: 0 });
    const checkpoint = emptyCheckpoint();
    const blocker = await admin.connect();
    await blocker.query("begin");
    await blocker.query("insert into gate.checkpoints values ('t', '', $1, null, null, '{}')", [checkpoint.id]);
    const slowWrite = loser.checkpointer.put(thread, checkpoint, metadata, {});
    await vi.waitUntil(async () => (await admin.query("select from pg_locks where not granted")).rowCount, {
      timeout: 50_000,
    });
    await admin.query(`select pg_terminate_backend(pid, 10000) from pg_locks
      where locktype = 'advisory' and mode = 'ExclusiveLock' group by pid`);

    expect(await winner.lock.acquire("thread:t", { timeoutMs: 0 })).toBeUndefined();
    await blocker.query("rollback");
    blocker.release();
    await slowWrite;
    expect(await winner.lock.acquire("thread:t", { timeoutMs: 0 })).toBeDefined();
  });

  test("a holder whose server goes silent gives up its lock", async () => {
    const pool = newPool();
    const { lock } = await open({ pool, schema: "silent" });
    let holder: any;
    pool.once("acquire", (client) => (holder = client));
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const lease = await lock.acquire("key", { timeoutMs: 0 });
    holder.connection.stream.pause();

    await vi.advanceTimersByTimeAsync(35_000);

    expect(lease!.signal.reason).toMatchObject({ code: "lock_lost", message: expect.stringContaining("no answer") });
  });
});
