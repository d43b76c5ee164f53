import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ChromaRecallIndex, SqliteRecallIndex, StoreRecallIndex } from "@deep/middleware-recall";
import { InMemoryStore } from "@langchain/langgraph";
import fc from "fast-check";
import Database from "libsql";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entry, startChroma, TopicEmbeddings } from "./helpers.js";

const embeddings = new TopicEmbeddings();
const folder = mkdtempSync(join(tmpdir(), "deep-recall-"));
const newPath = () => join(folder, `${crypto.randomUUID()}.sqlite`);
const found = async (index, userId, query, limit = 10) =>
  (await index.search(userId, query, { limit })).map(({ threadId }) => threadId);

let chroma: Awaited<ReturnType<typeof startChroma>>;
beforeAll(async () => void (chroma = await startChroma()));
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await chroma.stop();
});

describe.each([
  ["SQLite", () => new SqliteRecallIndex({ path: ":memory:" })],
  ["Chroma", () => new ChromaRecallIndex({ url: chroma.url, embeddings, collectionPrefix: crypto.randomUUID() })],
  [
    "a store",
    () => new StoreRecallIndex({ store: new InMemoryStore({ index: { embeddings, dims: embeddings.dims } }) }),
  ],
])("%s", (_, createIndex) => {
  test("the most relevant entry comes first, and a thread has one entry", async () => {
    const index = createIndex();
    await index.save("ada", entry("a", "Asked about tax."));
    await index.save("ada", entry("b", "下周去北京出差"));
    await index.save("ada", entry("c", "Likes green tea."));
    await index.save("ada", entry("a", "Booked a train."));

    expect(await index.search("ada", "Which train?", { limit: 1 })).toEqual([entry("a", "Booked a train.")]);
    expect(await found(index, "ada", "我什么时候去北京？", 1)).toEqual(["b"]);
    expect((await found(index, "ada", "tax train tea 北京")).sort()).toEqual(["a", "b", "c"]);
  });

  test("users are apart in saving, searching and forgetting", async () => {
    const index = createIndex();
    const users = ["1", "12", "a.b", "a_b", "a@b", "a|b", "a:b", "%", "A", "a", "a\0b", "", "张"];
    for (const user of users) await index.save(user, entry("same", `tea of ${user}`));

    for (const [turn, user] of users.entries()) {
      expect(await index.search(user, "tea", { limit: 20 })).toEqual([entry("same", `tea of ${user}`)]);
      await (turn % 2 ? index.forgetUser(user) : index.forgetThread(user, "same"));
      expect(await found(index, user, "tea")).toEqual([]);
    }
  });

  test("a thread is forgotten alone, and a user whole", async () => {
    const index = createIndex();
    const threads = Array.from({ length: 105 }, (_, number) => `t${number}`);
    for (const [number, thread] of threads.entries()) {
      await index.save("ada", entry(thread, "tea ".repeat(1 + (number % 11)) + "tax ".repeat(number / 11)));
    }

    await index.forgetThread("ada", "t1");
    await index.forgetThread("ada", "never");
    expect((await found(index, "ada", "tea", 200)).sort()).toEqual(threads.filter((each) => each !== "t1").sort());

    await index.forgetUser("ada");
    expect(await found(index, "ada", "tea")).toEqual([]);
  });

  test("a user's entry is found among many that are nearer", async () => {
    const index = createIndex();
    await index.save("first", entry("a", "tax tax tax tea"));
    await Promise.all(Array.from({ length: 150 }, (_, thread) => index.save("other", entry(`${thread}`, "tea"))));

    expect(await found(index, "first", "tea")).toEqual(["a"]);
  });

  test("any text is stored as it is", async () => {
    const index = createIndex();
    const odd = entry("a/b.\0'", "tea \0 \ud800 '); -- $& 😀", '"');

    await index.save("ada", odd);

    expect(await index.search("ada", odd.summary, { limit: 1 })).toEqual([odd]);
  });
});

test.each([
  ["Chroma", (minScore) => new ChromaRecallIndex({ url: chroma.url, embeddings, collectionPrefix: "near", minScore })],
  [
    "a store",
    (minScore) =>
      new StoreRecallIndex({ store: new InMemoryStore({ index: { embeddings, dims: embeddings.dims } }), minScore }),
  ],
])("in %s, minScore leaves out the entries that are far from the query", async (_, createIndex) => {
  const index = createIndex(0.3);
  await index.save("ada", entry("a", "Likes green tea."));
  await index.save("ada", entry("b", "Booked a train."));
  await index.save("ada", entry("c", "Had tea on the train."));

  expect(await found(index, "ada", "Some tea?")).toEqual(["a", "c"]);
  expect(await found(index, "ada", "My tax?")).toEqual([]);
  expect(() => createIndex(30)).toThrow(/minScore/);
});

describe("SQLite alone", () => {
  test("the words that any summary has do not make a match", async () => {
    const index = new SqliteRecallIndex({ path: ":memory:" });
    await index.save("ada", entry("a", "The user wants tea, and needs no milk."));

    for (const query of ["Close my user account", "I want to play chess", "I need a regex", "No, try again"]) {
      expect(await found(index, "ada", query)).toEqual([]);
    }
    expect(await found(index, "ada", "I want tea")).toEqual(["a"]);
  });

  test("any text is a safe query", async () => {
    const index = new SqliteRecallIndex({ path: ":memory:" });
    await index.save("ada", entry("a", "tea"));
    const piece = fc.oneof(
      fc.constantFrom(
        '"',
        "'",
        "*",
        "(",
        "NEAR(",
        "AND",
        "NOT ",
        "title:",
        "^",
        "-",
        "{",
        "\0",
        "\ud800",
        "\u0301",
        "北京",
      ),
      fc.string({ unit: "binary", maxLength: 4 }),
    );
    const long = Array.from({ length: 2000 }, (_, number) => `w${number}`);

    for (const pieces of [...fc.sample(fc.array(piece), { seed: 1, numRuns: 200 }), long]) {
      expect(await found(index, "ada", `${pieces.join(" ")}${pieces.join("")}`.slice(0, 9000) + " tea")).toEqual(["a"]);
    }
    expect(await found(index, "ada", '"*')).toEqual([]);
  });

  test.each([
    ["booking", "Booked two trains"],
    ["CAFE", "the café"],
    ["猫", "我的猫叫小白"],
    ["postgres", "我们用Postgres存储"],
    ["ラーメンが好き", "昨日ラーメンを食べた"],
    ["서울에서", "서울은 크다"],
  ])("%s finds %s, and no other entry", async (query, summary) => {
    const index = new SqliteRecallIndex({ path: ":memory:" });
    await index.save("ada", entry("a", summary));
    await index.save("ada", entry("b", "What is the tax? 税率很高。"));

    expect(await found(index, "ada", `What is the ${query}?`)).toEqual(["a"]);
  });

  test("what is forgotten is gone from the file, which two indexes can share", async () => {
    const path = join(folder, "new", "folder", "recall.sqlite");
    const [first, second] = [new SqliteRecallIndex({ path }), new SqliteRecallIndex({ path })];
    await first.save("ada", entry("a", "zanzibar"));
    await first.save("bob", entry("a", "tea"));
    expect(await found(second, "ada", "zanzibar")).toEqual(["a"]);

    await second.forgetUser("ada");
    await Promise.all([first.close(), second.close()]);

    expect(readFileSync(path, "latin1")).not.toContain("zanzibar");
  });

  test("a file of version 1 opens, and one of a later version is refused and left alone", async () => {
    const path = newPath();
    copyFileSync(new URL("fixtures/recall-v1.sqlite", import.meta.url), path);
    const index = new SqliteRecallIndex({ path });
    expect(await index.search("ada@example.com", "北京", { limit: 5 })).toEqual([
      entry("t/1", "Trains to 北京站", "Trip"),
    ]);
    await index.close();

    new Database(path).exec("UPDATE recall_schema SET version = 2");
    const before = readFileSync(path);

    await expect(index.forgetUser("ada@example.com")).rejects.toThrow(/version 2.*Upgrade/);
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

test("in Chroma, a new user's first threads can be saved at once, also after another index forgot the user", async () => {
  const [index, other] = [1, 2].map(() => new ChromaRecallIndex({ url: chroma.url, embeddings }));
  await index.save("ada", entry("old", "tea"));
  await other.forgetUser("ada");
  await other.forgetUser("nobody");

  await Promise.all(["tax", "tea", "train"].map((topic) => index.save("ada", entry(topic, topic))));

  expect((await found(index, "ada", "tea")).sort()).toEqual(["tax", "tea", "train"]);
});

test("misuse says what to do", async () => {
  const plain = new StoreRecallIndex({ store: new InMemoryStore() });
  await plain.save("ada", entry("a", "tea"));

  await expect(found(plain, "ada", "tax")).rejects.toThrow("no semantic search");
  await expect(new StoreRecallIndex().forgetUser("ada")).rejects.toThrow("Pass `store`");
  expect(() => new ChromaRecallIndex({ url: `${chroma.url}/api`, embeddings })).toThrow("a host and a port");
});
