import { StoreBackend } from "@deep/backend-store";
import { testBackend } from "@deep/testing";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { KINDS, openStorage, startDatabase } from "#support/durability/databases.js";

describe.each(KINDS)("the %s store", async (kind) => {
  const database = await startDatabase(kind);
  const [one, other] = await Promise.all([openStorage(database.address), openStorage(database.address)]);
  const { store } = one;
  afterAll(async () => {
    await Promise.all([one.close(), other.close()]);
    await database.stop();
  });
  const keysOf = async (...search: Parameters<typeof store.search>) =>
    (await store.search(...search)).map(({ key }) => key);

  describe("under StoreBackend", () => {
    testBackend(() => new StoreBackend({ store, namespace: [crypto.randomUUID()] }), { test });
  });

  test("any text and any bytes come back as they were, in values, keys and labels", async () => {
    const unit = fc.constantFrom(
      "\0",
      "\uffff",
      "0000",
      "bytes:",
      "\ud800",
      "\udc00",
      "😀",
      "\\",
      '"',
      "'",
      "%",
      "$1",
      "a",
    );
    const text = fc.string({ unit, minLength: 1, maxLength: 5 });
    const value = fc.dictionary(
      text,
      fc.oneof(text, fc.uint8Array(), fc.array(text), fc.dictionary(text, fc.uint8Array(), { noNullPrototype: true })),
    );
    await fc.assert(
      fc.asyncProperty(text, text, value, async (label, key, value) => {
        const namespace = ["text", crypto.randomUUID(), label.replace(/[\0:]/g, "-")];
        await store.put(namespace, key, value);

        const item = await other.store.get(namespace, key);
        expect([item?.namespace, item?.key, item?.value]).toEqual([namespace, key, value]);
        const filter = Object.fromEntries(Object.entries(value).map(([field, $eq]) => [field, { $eq }]));
        expect(await store.search(namespace.slice(0, 2), { filter })).toHaveLength(1);
        expect(await store.listNamespaces({ prefix: namespace })).toEqual([namespace]);
      }),
      { seed: 7, numRuns: 100 },
    );
  });

  test("a record is replaced, keeps its creation time, and is deleted", async () => {
    await store.put(["life"], "k", { n: 1 });
    const first = await store.get(["life"], "k");
    await store.put(["life"], "k", { bytes: Buffer.from([0, 255]) });

    expect(await store.get(["life"], "k")).toMatchObject({
      value: { bytes: Uint8Array.of(0, 255) },
      createdAt: first!.createdAt,
    });
    await store.delete(["life"], "k");
    expect(await store.get(["life"], "k")).toBeNull();
    expect(await store.listNamespaces({ prefix: ["life"] })).toEqual([]);
  });

  test("a prefix matches whole labels, and has no wildcards", async () => {
    const users = ["1", "12", "1%", "1_", "1;", "1 ", "%", "A", "a"];
    for (const user of users) await store.put(["users", user, "files"], user, {});

    for (const user of users) {
      expect(await keysOf(["users", user])).toEqual([user]);
      expect(await keysOf(["users", user, "files"])).toEqual([user]);
      expect(await store.listNamespaces({ prefix: ["users", user] })).toEqual([["users", user, "files"]]);
    }
    expect(await keysOf(["users", "*"])).toEqual([]);
  });

  test("pages keep their order while records are updated", async () => {
    const keys = Array.from({ length: 450 }, (_, index) => String(index).padStart(3, "0"));
    await store.batch(keys.toReversed().map((key) => ({ namespace: ["pages"], key, value: { n: Number(key) } })));

    const seen = [];
    for (let offset = 0; offset < keys.length; offset += 100) {
      seen.push(...(await keysOf(["pages"], { limit: 100, offset })));
      await store.put(["pages"], "000", { n: 0 });
    }

    expect(seen).toEqual(keys);
    expect(await keysOf(["pages"], { filter: { n: { $gte: 190 } }, offset: 220, limit: 2 })).toEqual(["410", "411"]);
  });

  test.each([
    [{ n: 2 }, "b"],
    [{ n: { $ne: 2 } }, "acd"],
    [{ n: { $gt: 2 } }, "c"],
    [{ n: { $gte: 2, $lt: 10 } }, "b"],
    [{ n: { $lte: 2 }, day: "2026-01-01" }, "a"],
    [{ n: { $in: [1, "3"] } }, "ad"],
    [{ n: { $nin: [1, 2] } }, "cd"],
    [{ day: { $gt: "2026-01-15" } }, "b"],
    [{ tags: ["x"] }, "c"],
    [{ "n'); --": 1 }, ""],
  ])("the filter %j finds %j", async (filter, keys) => {
    const records = {
      a: { n: 1, day: "2026-01-01" },
      b: { n: 2, day: "2026-02-01" },
      c: { n: 10, tags: ["x"] },
      d: { n: "3" },
    };
    for (const [key, value] of Object.entries(records)) await store.put(["filters"], key, value);

    expect((await keysOf(["filters"], { filter })).join("")).toBe(keys);
  });

  test("namespaces are listed by prefix, suffix, wildcard and depth", async () => {
    for (const path of ["tree/a/end", "tree/a/x/end", "tree/b/x"]) await store.put(path.split("/"), "k", {});
    const list = async (options: object) => (await store.listNamespaces(options)).map((labels) => labels.join("/"));

    expect(await list({ prefix: ["tree"], maxDepth: 2 })).toEqual(["tree/a", "tree/b"]);
    expect(await list({ suffix: ["end"] })).toEqual(["tree/a/end", "tree/a/x/end"]);
    expect(await list({ prefix: ["tree", "*", "x"] })).toEqual(["tree/a/x/end", "tree/b/x"]);
    expect(await list({ prefix: ["tree"], suffix: ["x", "*"] })).toEqual(["tree/a/x/end"]);
    expect(await list({ prefix: ["tree"], offset: 1, limit: 1 })).toEqual(["tree/a/x/end"]);
  });

  test("a batch runs in order", async () => {
    const address = { namespace: ["batch"], key: "k" };

    const [before, , after] = await store.batch([address, { ...address, value: { n: 1 } }, address]);

    expect([before, after]).toMatchObject([null, { value: { n: 1 } }]);
  });

  test("bad input is refused by name", async () => {
    await expect(store.search([], { filter: { n: { $like: 1 } } })).rejects.toThrow('"$like" is no filter operator');
    await expect(store.search([], { limit: -1 })).rejects.toMatchObject({ code: "invalid_input" });
    await expect(store.batch([{ namespace: ["a:b"], key: "k", value: {} }])).rejects.toThrow("colons");
    await expect(store.put(["a"], "k", undefined as never)).rejects.toThrow("must be an object");
  });
});
