import { readFileSync } from "node:fs";
import { createPostgresDatabase } from "#support/shared-postgres.js";
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { backendFor, createLocalLock } from "@deep/core";
import { scriptedModel, testBackend, toolOf, withBackend } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { createAgent as createLangChainAgent } from "langchain";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";

const bytes = (text) => Buffer.from(text);
const text = async (backend, path) => Buffer.from((await backend.read(path)).bytes).toString();
const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8"));
const namespace = ["shared"];

async function paths(backend, path = "/", recursive = true) {
  const found: string[] = [];
  for await (const entry of backend.list(path, { recursive })) found.push(entry.path);
  return found.sort();
}

async function load(store, name) {
  for (const { namespace, key, value } of fixture(name)) await store.put(namespace, key, value);
  return store;
}

/** A store that passes each operation through `change` on its way to an in-memory one. */
function storeThat(change) {
  const store = new InMemoryStore();
  const batch = store.batch.bind(store);
  return Object.assign(store, { batch: async (operations) => batch(await Promise.all(operations.map(change))) });
}

const server = await createPostgresDatabase();
const opened: PostgresStore[] = [];
let schemas = 0;
afterEach(async () => {
  vi.useRealTimers();
  await Promise.all(opened.splice(0).map((store) => store.stop()));
});
afterAll(() => server.stop());

async function postgresStore() {
  const store = PostgresStore.fromConnString(server.connectionString, { schema: `test${schemas++}` });
  opened.push(store);
  await store.setup();
  return store;
}

describe("conformance on the run's store", () => {
  testBackend(() => new StoreBackend(), { test });
});
describe("conformance on Postgres", () => {
  testBackend(async () => new StoreBackend({ store: await postgresStore() }), { test });
});

describe.each([
  ["in memory", async () => new InMemoryStore()],
  ["on Postgres", postgresStore],
])("%s", (_, createStore) => {
  const users = [
    "1",
    "12",
    "a.b",
    "a_b",
    "a=002eb",
    "a@b",
    "a|b",
    "a:b",
    "a%",
    "*",
    "A",
    "a",
    "",
    "\0",
    "张",
    "\ud800",
  ];

  test("users are apart for every operation", async () => {
    const store = await createStore();
    const as = (user_id, use) => withBackend(new StoreBackend(), use, { store, configurable: { user_id } });
    for (const [index, user] of users.entries()) {
      await as(user, async (backend) => {
        expect([await paths(backend), await backend.stat("/d")]).toEqual([[], undefined]);
        await backend.write("/d/a", bytes(`${index}`), { ifVersion: null });
      });
    }
    for (const [index, user] of users.entries()) {
      await as(user, async (backend) => {
        expect(await text(backend, "/d/a")).toBe(`${index}`);
        await backend.remove("/d", { recursive: true });
      });
    }
  });

  test("a namespace sees neither a longer one nor the app's other data", async () => {
    const store = await createStore();
    await new StoreBackend({ store, namespace: ["shared", "a.b@c"] }).write("/private", bytes(""));
    await store.put(namespace, "/settings", { theme: "dark" });
    await store.put(namespace, "no-path", { content: "" });
    const backend = new StoreBackend({ store, namespace });

    expect(await paths(backend)).toEqual([]);
    await expect(backend.write("/settings", bytes(""))).rejects.toMatchObject({ code: "denied" });
  });

  test("a listing of many files is whole", async () => {
    const store = await createStore();
    const keys = Array.from({ length: 1100 }, (_, index) => `/f${index}`);
    await store.batch(keys.map((key) => ({ namespace, key, value: { content: "" } })));

    expect(await paths(new StoreBackend({ store, namespace }))).toEqual(keys.sort());
  });

  test("files that deepagents stored open under their route, and can be changed", async () => {
    const store = await load(await createStore(), "deepagents-1.16.2");
    const memories = new StoreBackend({ namespace: ({ userId }) => [userId, "filesystem"] });
    const check = async (backend) => {
      expect(await text(backend, "/memories/AGENTS.md")).toBe("Use metric units.\n");
      expect([...(await backend.read("/memories/a.png")).bytes]).toEqual([137, 80, 0, 255]);
      expect([...(await backend.read("/memories/b.png")).bytes]).toEqual([137, 80, 0, 254]);
      expect(await backend.stat("/memories/old")).toMatchObject({ type: "directory" });
      expect(await paths(backend, "/memories/sites", false)).toEqual(["/memories/sites/example.com"]);
      expect(await backend.stat("/memories/sites/example.com")).toMatchObject({ type: "directory" });
      const { version, bytes: lines } = await backend.read("/memories/old/lines.txt");
      await backend.write("/memories/old/lines.txt", Buffer.concat([lines, bytes("!")]), { ifVersion: version });
    };

    const backend = new CompositeBackend(new StateBackend(), { "/memories/": memories });
    await withBackend(backend, check, { store, configurable: { user_id: "ada" } });

    expect((await store.get(["ada", "filesystem"], "/old/lines.txt"))?.value.content).toBe("one\ntwo!");
  });
});

test("the stored format is that of the fixture, both ways", async () => {
  const open = (store) => new StoreBackend({ store }).forUser("ada@example.com", { mount: "/memories/" });
  expect(await text(open(await load(new InMemoryStore(), "records")), "/notes/a.md")).toBe("héllo");

  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-01-01T00:00:00Z") });
  const store = new InMemoryStore();
  await open(store).write("/notes/a.md", bytes("héllo"));
  await open(store).write("/raw.bin", Uint8Array.of(0, 255));

  const items = (await store.search([])).map(({ namespace, key, value }) => ({ namespace, key, value }));
  expect(items).toHaveLength(3);
  expect(items).toEqual(expect.arrayContaining(fixture("records")));
});

test("two mounts on one store are apart, and an app can seed one", async () => {
  const store = new InMemoryStore();
  const files = new StoreBackend({ store });
  await files.forUser("test-user", { mount: "/a" }).write("/seed", bytes(""));

  const listing = await withBackend(new CompositeBackend(files, { "/a": files, "/b": files }), async (backend) => {
    await backend.write!("/b/own", bytes(""));
    return paths(backend);
  });

  expect(listing).toEqual(["/a", "/a/seed", "/b", "/b/own"]);
});

test("removal leaves nothing in the store", async () => {
  const store = new InMemoryStore();
  const backend = new StoreBackend({ store, namespace });
  for (const path of ["/a/b/c/d", "/e/f"]) await backend.write(path, bytes(""));

  await backend.remove("/a/b", { recursive: true });
  await backend.remove("/e/f");

  expect(await store.search([])).toEqual([]);
});

test("writing a file, and looking for it first, searches nothing", async () => {
  const seen = vi.fn((operation) => operation);
  const backend = new StoreBackend({ store: storeThat(seen), namespace });

  await backend.stat("/d/new.md");
  for (const path of ["/d/new.md", "/d/new.md", "/d/Makefile"]) await backend.write(path, bytes(""));

  expect(seen.mock.calls.filter(([operation]) => "namespacePrefix" in operation)).toEqual([]);
});

test("a store that caps its pages is listed to the end", async () => {
  const backend = new StoreBackend({
    store: storeThat((each) => (each.limit ? { ...each, limit: 2 } : each)),
    namespace,
  });
  for (const name of "abcde") await backend.write(name, bytes(""));

  expect(await paths(backend)).toEqual(["/a", "/b", "/c", "/d", "/e"]);
});

test("a record that the app changed is a conflict, even with its old time", async () => {
  const store = new InMemoryStore();
  const backend = new StoreBackend({ store, namespace });
  const { version } = await backend.write("/a", bytes("one"));
  await store.put(namespace, "/a", { ...(await store.get(namespace, "/a"))!.value, content: "two" });

  await expect(backend.write("/a", bytes("old"), { ifVersion: version })).rejects.toMatchObject({ code: "conflict" });
});

test("of two backends that race on one store, one wins", async () => {
  const store = await postgresStore();
  const create = (path) => new StoreBackend({ store, namespace }).write(path, bytes(""), { ifVersion: null });

  const outcomes = await Promise.allSettled(["/a", "/a", "/a/b"].map(create));

  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected"]);
});

test("the store's own lock is found through the run's wrapper, and the option comes before it", async () => {
  const [own, given] = [createLocalLock(), createLocalLock()];
  const spies = [vi.spyOn(own, "acquire"), vi.spyOn(given, "acquire")];
  const store = Object.assign(new InMemoryStore(), { lock: own });

  for (const options of [{}, { lock: given }]) {
    await withBackend(new StoreBackend(options), (backend) => backend.write!("/a", bytes("")), { store });
  }

  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 1]);
});

test.each([
  ["stays taken", async () => undefined],
  ["is down", () => Promise.reject(new Error("down"))],
  ["is lost", async () => ({ signal: AbortSignal.abort(), release: async () => {} })],
])("nothing is written if the lock %s", async (_, acquire) => {
  const store = new InMemoryStore();

  const write = new StoreBackend({ store, namespace, lock: { acquire } }).write("/a", bytes(""));

  await expect(write).rejects.toMatchObject({ code: "unavailable" });
  expect(await store.search([])).toEqual([]);
});

test("a store that is down or silent is an error that names no host", async () => {
  const down = new StoreBackend({ store: storeThat(() => Promise.reject(new Error("db.internal"))), namespace });
  await expect(paths(down)).rejects.toMatchObject({ code: "unavailable", message: "/ cannot be reached right now." });

  vi.useFakeTimers();
  const silent = new StoreBackend({ store: storeThat(() => new Promise(() => {})), namespace });
  const outcome = silent.stat("/a").catch((error) => error);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await outcome).toMatchObject({ code: "unavailable" });
});

test("it works in LangChain's createAgent", async () => {
  const store = new InMemoryStore();
  const save = toolOf("save", (_, runtime) => backendFor(runtime, new StoreBackend()).write!("/a", bytes("text")));
  const agent = createLangChainAgent({ model: scriptedModel([{ call: "save" }, "Done."]), tools: [save], store });

  await agent.invoke({ messages: "Go" }, { configurable: { user_id: "ada" } });

  expect(await text(new StoreBackend({ store }).forUser("ada"), "/a")).toBe("text");
});

test("misuse says what to do", async () => {
  const store = await postgresStore();
  await expect(new StoreBackend({ store }).read("/a")).rejects.toThrow(/user_id.*namespace/);
  await expect(new StoreBackend({ store, namespace: ({ userId }) => [userId] }).read("/a")).rejects.toThrow("user_id");
  await expect(new StoreBackend({ namespace }).read("/a")).rejects.toThrow("Pass `store`");
  await expect(new StoreBackend({ store, namespace: ["a_b"] }).read("/a")).rejects.toThrow("refuses");
  await expect(new StoreBackend({ store, namespace }).write("/a", new Uint8Array(33 << 20))).rejects.toThrow("limit");
  expect(() => new StoreBackend({ namespace: [] })).toThrow("namespace");
});
