import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { KINDS, openStorage, startDatabase, type TestDatabase } from "#support/durability/databases.js";
import { killAndResume, wholeThread } from "#support/durability/kill-and-resume.js";
import { readEffects, startWorker, until } from "#support/durability/workers.js";

describe.each(KINDS)("workers on %s", { timeout: 240_000 }, (kind) => {
  let database: TestDatabase;
  beforeEach(async () => void (database = await startDatabase(kind)));
  afterEach(() => database.stop());

  async function newWorker() {
    const worker = await startWorker("counting-worker.ts", database);
    onTestFinished(() => worker.kill());
    return worker;
  }
  const secondCalls = () => readEffects(database).filter(({ what }) => what === "tool 1");

  test("after kills at random moments every thread ends whole, and only calls in flight repeat", async () => {
    const report = await killAndResume(database, 3);

    expect(report.calls).toBe(report.threads * 81);
  });

  test("a worker that waits for a thread takes over from a killed one, and repeats its call under the same key", async () => {
    const [first, second] = await Promise.all([newWorker(), newWorker()]);
    const hold = { turn: 1, untilFile: join(database.folder, "never") };
    const killed = first.call("count", { thread: "t", turns: 3, hold }).catch((error) => error.code);
    await until(() => secondCalls().length === 1);
    const resumed = second.call("count", { thread: "t", turns: 3 });

    await first.kill();

    expect(await killed).toBe("worker_died");
    expect(await resumed).toEqual(wholeThread(3));
    const [before, after] = secondCalls();
    expect(before).toMatchObject({ pid: first.pid, idempotencyKey: expect.any(String) });
    expect(after).toMatchObject({ pid: second.pid, idempotencyKey: before!.idempotencyKey });
  });

  test("a worker whose event loop stalls keeps its thread", async () => {
    const worker = await newWorker();
    const { lock, close } = await openStorage(database.address);
    const hold = { turn: 1, untilFile: join(database.folder, "go"), stall: true };
    const run = worker.call("count", { thread: "t", turns: 3, hold });
    await until(() => secondCalls().length === 1);

    expect(await lock.acquire("thread:t", { timeoutMs: 500 })).toBeUndefined();
    writeFileSync(hold.untilFile, "");

    expect(await run).toEqual(wholeThread(3));
    expect(await lock.acquire("thread:t", { timeoutMs: 0 })).toBeDefined();
    await close();
  });

  test("processes that start at once on an empty database run the same message once", async () => {
    const workers = await Promise.all([newWorker(), newWorker(), newWorker()]);
    const threads = ["a", "b", "c", "d"];

    const results = await Promise.all(
      threads.flatMap((thread) => workers.map((worker) => worker.call("count", { thread, turns: 5 }))),
    );

    expect(results).toEqual(Array(12).fill(wholeThread(5)));
    expect(readEffects(database)).toHaveLength(threads.length * 11);
  });
});
