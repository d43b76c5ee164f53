import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { afterAll, describe, expect, test } from "vitest";
import { KINDS, openStorage, startDatabase } from "#support/durability/databases.js";

describe.each(KINDS)("the %s lock", async (kind) => {
  const database = await startDatabase(kind);
  const [one, other] = await Promise.all([openStorage(database.address), openStorage(database.address)]);
  afterAll(async () => {
    await Promise.all([one.close(), other.close()]);
    await database.stop();
  });
  const once = { timeoutMs: 0 };

  test("a key has one holder, in the same worker and across workers", async () => {
    const lease = await one.lock.acquire("key\0a", once);
    const beside = await other.lock.acquire("key\0b", once);

    expect(beside).toBeDefined();
    expect(await one.lock.acquire("key\0a", once)).toBeUndefined();
    expect(await other.lock.acquire("key\0a", { timeoutMs: 30 })).toBeUndefined();

    await lease!.release();
    const next = await one.lock.acquire("key\0a", once);
    await lease!.release();
    expect(await other.lock.acquire("key\0a", once)).toBeUndefined();
    await Promise.all([next!.release(), beside!.release()]);
  });

  test("an abort ends the wait, and leaves the key free", async () => {
    const lease = await one.lock.acquire("abort", once);
    const waiting = other.lock.acquire("abort", { timeoutMs: 60_000, signal: AbortSignal.timeout(30) });

    await expect(waiting).rejects.toMatchObject({ name: "TimeoutError" });
    await lease!.release();
    expect(await other.lock.acquire("abort", once)).toBeDefined();
  });

  test("no update made under the lock is lost", async () => {
    await Promise.all(
      Array.from({ length: 40 }, async (_, index) => {
        const { store } = index % 2 ? one : other;
        const lease = await store.lock.acquire("counter", { timeoutMs: 50_000 });
        await store.put(["counter"], "n", { n: ((await store.get(["counter"], "n"))?.value.n ?? 0) + 1 });
        await lease!.release();
      }),
    );

    expect((await one.store.get(["counter"], "n"))?.value).toEqual({ n: 40 });
  });

  test("200 threads that all hold their locks at once all finish", async () => {
    let arrived = 0;
    let open: () => void;
    const everyone = new Promise<void>((resolve) => (open = resolve));
    const meet = toolOf("meet", () => (++arrived === 200 ? open() : everyone));
    const model = scriptedModel(({ messages }) => (messages.at(-1)!.type === "tool" ? "Met." : { call: "meet" }));
    const agent = createAgent({ model, tools: [meet], checkpointer: one.checkpointer });

    const results = await Promise.all(
      Array.from({ length: 200 }, (_, id) =>
        agent.invoke({ messages: "Go" }, { configurable: { thread_id: `many-${id}` } }),
      ),
    );

    expect(results.map(({ messages }) => messages.at(-1)!.text)).toEqual(Array(200).fill("Met."));
  });

  test("closing stops the holders, frees their keys and refuses later calls", async () => {
    const storage = await openStorage(database.address);
    const lease = await storage.lock.acquire("closing", once);

    await storage.close();
    await storage.close();

    expect(lease!.signal.reason).toMatchObject({ code: "lock_lost" });
    expect(await one.lock.acquire("closing", { timeoutMs: 50_000 })).toBeDefined();
    await lease!.release();
    await expect(storage.store.get(["a"], "b")).rejects.toMatchObject({ code: "database_unavailable" });
    await expect(storage.lock.acquire("a", once)).rejects.toMatchObject({ code: "database_unavailable" });
  });
});
