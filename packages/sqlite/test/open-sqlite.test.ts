import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqlite } from "@deep/sqlite";
import { emptyCheckpoint } from "@langchain/langgraph";
import Libsql from "libsql";
import { beforeEach, expect, onTestFinished, test } from "vitest";

let folder: string;
let path: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "deep-sqlite-"));
  path = join(folder, "agent.db");
  return () => rmSync(folder, { recursive: true });
});

async function open(at = path) {
  const storage = await openSqlite({ path: at });
  onTestFinished(storage.close);
  return storage;
}

function runSql(sql: string) {
  const connection = new Libsql(path);
  connection.exec(sql);
  connection.close();
}

const once = { timeoutMs: 0 };

test("a new file is made with its folders, for its owner alone, and is complete once closed", async () => {
  const nested = join(folder, "a b", "é?#%", "agent.db");
  const { store, lock, close } = await open(nested);
  await store.put(["a"], "b", { n: 1 });
  await lock.acquire("key", once);
  await close();

  writeFileSync(path, readFileSync(nested));

  expect(statSync(nested).mode & 0o777).toBe(0o600);
  expect(readdirSync(`${nested}-locks`)).toEqual([]);
  const copy = await open();
  expect((await copy.store.get(["a"], "b"))?.value).toEqual({ n: 1 });
  expect(await copy.lock.acquire("key", once)).toBeDefined();
});

test("a file from a newer version is refused", async () => {
  await (await open()).close();
  runSql("pragma user_version = 3");

  await expect(open()).rejects.toMatchObject({
    code: "unsupported_format",
    message: expect.stringContaining("has format 3, and this version reads up to 2. Upgrade @deep/sqlite."),
  });
});

test.each([
  ["another program's database", () => runSql("create table checkpoints (id)")],
  ["not a database", () => writeFileSync(path, "Some notes. ".repeat(100))],
])("a file that is %s is refused and left as it was", async (message, create) => {
  create();
  const before = readFileSync(path);

  await expect(open()).rejects.toMatchObject({ name: "DeepError", message: expect.stringContaining(message) });
  expect(readFileSync(path)).toEqual(before);
});

test("a folder, a URL and an empty path are refused", async () => {
  await expect(open(folder)).rejects.toMatchObject({ name: "DeepError", message: expect.stringContaining(folder) });
  await expect(open("http://127.0.0.1/db")).rejects.toThrow("not a URL");
  await expect(open("")).rejects.toMatchObject({ code: "invalid_options" });
});

test("a link to the file shares its locks", async () => {
  await (await open()).lock.acquire("key", once);
  symlinkSync(path, join(folder, "link.db"));

  expect(await (await open(join(folder, "link.db"))).lock.acquire("key", once)).toBeUndefined();
});

test("if the lock folder is deleted, the old holder cannot write over the new one, and can lock again later", async () => {
  const [loser, winner] = [await open(), await open()];
  const lease = await loser.lock.acquire("thread:t", once);
  rmSync(`${path}-locks`, { recursive: true });
  const next = await winner.lock.acquire("thread:t", once);
  const thread = { configurable: { thread_id: "t" } };

  const write = loser.checkpointer.put(thread, emptyCheckpoint(), { source: "input", step: -1, parents: {} }, {});

  await expect(write).rejects.toMatchObject({ code: "lock_lost" });
  expect(lease!.signal.aborted).toBe(true);
  expect(await winner.checkpointer.getTuple(thread)).toBeUndefined();
  await lease!.release();
  expect(await loser.lock.acquire("thread:t", once)).toBeUndefined();
  await next!.release();
  await loser.lock.acquire("thread:t", once);
  expect(await winner.lock.acquire("thread:t", once)).toBeUndefined();
});

test("a batch that fails saves nothing", async () => {
  const { store } = await open(":memory:");

  const batch = store.batch([["good"], ["b:ad"]].map((namespace) => ({ namespace, key: "k", value: {} })));

  await expect(batch).rejects.toThrow("colons");
  expect(await store.search([])).toEqual([]);
});
