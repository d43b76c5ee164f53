import { readFileSync } from "node:fs";
import { CompositeBackend } from "@deep/backend-composite";
import { SupabaseStorageBackend } from "@deep/backend-supabase";
import { createLocalLock } from "@deep/core";
import { testBackend, withBackend } from "@deep/testing";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { startStorageServer } from "./storage-server.js";

let server: Awaited<ReturnType<typeof startStorageServer>>;
beforeEach(async () => void (server = await startStorageServer()));
afterEach(() => server.stop());

const perUser = (options = {}) =>
  new SupabaseStorageBackend({ url: server.url, apiKey: "key", bucket: "files", ...options });
const open = (options = {}) => perUser({ namespace: ["n"], ...options });
const bytes = (text) => Buffer.from(text);
const text = async (backend, path) => Buffer.from((await backend.read(path)).bytes).toString();
const keys = () => [...server.objects.keys()].sort();
const reply =
  (status, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end();
const loseAnswer = async (response, answer) => void (await answer(), response.destroy());

async function paths(backend, path = "/", recursive = true) {
  const found: string[] = [];
  for await (const entry of backend.list(path, { recursive })) found.push(entry.path);
  return found.sort();
}

describe("conformance", () => {
  testBackend(() => perUser(), { test });
});

test("users are apart for every operation", async () => {
  const users = ["1", "12", "1/_002f", "a.b", "a_b", "a@b", "a|b", "A", "a", "..", "", "a?b", "张"];
  for (const user of users) {
    const backend = perUser().forUser(user);
    expect([await paths(backend), await backend.stat("/d")]).toEqual([[], undefined]);
    await backend.write("/d/a", bytes(user), { ifVersion: null });
  }
  for (const user of users) {
    expect(await text(perUser().forUser(user), "/d/a")).toBe(user);
    await perUser().forUser(user).remove("/d", { recursive: true });
  }
  expect(keys()).toEqual([]);
});

test("two mounts on one bucket are apart, under keys that start with the user", async () => {
  const listing = await withBackend(
    new CompositeBackend(perUser(), { "/a": perUser(), "/b": perUser() }),
    async (tree) => {
      await tree.write!("/a/é [1]?.txt", bytes(""));
      return paths(tree);
    },
  );

  expect(listing).toEqual(["/a", "/a/é [1]?.txt", "/b"]);
  expect(keys()).toEqual(["test-user/_002fa/=u00e9 =u005b1=u005d=u003f.txt"]);
});

test("any name comes back as it was written", async () => {
  const piece = fc.constantFrom(
    "=",
    "u",
    "00e9",
    "=u0041",
    "é",
    " ",
    ".",
    "%2e",
    "?",
    "#",
    "\\",
    "\n",
    "+",
    "😀",
    "A",
    "a",
  );
  const name = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
  const names = new Set([...fc.sample(name, { seed: 7, numRuns: 60 }), ".emptyFolderPlaceholder", "end ", "A", "a"]);
  const files = [...names].filter((each) => each !== "." && each !== "..").map((each) => `/${each}`);

  for (const file of files) await open().write(file, bytes(file));

  expect(await paths(open())).toEqual(files.toSorted());
  for (const file of files) expect(await text(open(), file)).toBe(file);
  await expect(open().write("中".repeat(43), bytes(""))).rejects.toMatchObject({ code: "invalid_path" });
});

test("a namespace's names stay names", async () => {
  await perUser({ namespace: ({ userId }) => ["..", userId] })
    .forUser("a/b")
    .write("/x", bytes(""));

  expect(keys()).toEqual(["=u002e./a=u002fb/x"]);
});

test("files open under the keys that a release gave them", async () => {
  const stored = JSON.parse(readFileSync(new URL("fixtures/keys.json", import.meta.url), "utf8"));
  for (const { key } of stored) server.put(key, bytes(key));

  for (const { user, namespace, path, key } of stored) {
    const backend = perUser({ namespace }).forUser(user);
    expect(await paths(backend)).toContain(path);
    expect(await text(backend, path)).toBe(key);
  }
});

test("what others uploaded opens, and a placeholder shows only as its folder", async () => {
  server.put("n/year=2024/a b.csv", bytes("rows"));
  server.put("n/empty/.emptyFolderPlaceholder", bytes(""));

  expect(await paths(open())).toEqual(["/empty", "/year=2024", "/year=2024/a b.csv"]);
  expect([await text(open(), "/year=2024/a b.csv"), await paths(open(), "/empty")]).toEqual(["rows", []]);
  await open().remove("/empty", { recursive: true });
  expect(keys()).toHaveLength(1);
});

test("more files than a page holds are all listed, and all removed", async () => {
  for (let index = 0; index < 2100; index++) server.put(`n/d/${index}`, bytes(""));

  expect(await paths(open(), "/d", false)).toHaveLength(2100);
  await open().remove("/d", { recursive: true });

  expect(keys()).toEqual([]);
});

test("a read is never answered from the CDN", async () => {
  await open().write("/a", bytes("old"));
  const { version } = await open().read("/a");
  server.put("n/a", bytes("new"));

  expect(await text(open(), "/a")).toBe("new");
  await expect(open().write("/a", bytes("lost"), { ifVersion: version })).rejects.toMatchObject({ code: "conflict" });
});

test("a file that another process creates after the check is kept, and the staged copy is not", async () => {
  const run = async (response, answer) => {
    server.put("n/a", bytes("theirs"));
    response.end((await answer()).body);
  };
  server.faults.push({ on: "POST /object/files/", run });

  await expect(open().write("/a", bytes("ours"), { ifVersion: null })).rejects.toMatchObject({ code: "conflict" });

  expect([keys(), await text(open(), "/a")]).toEqual([["n/a"], "theirs"]);
});

test.each([
  ["a missing bucket", () => ({ bucket: "missing" })],
  ["an expired token", () => ({ accessToken: () => "expired" })],
  ["a wrong URL", () => ({ url: `${server.url}/wrong` })],
])("%s is an error in every call, not an empty folder", async (_, options) => {
  const backend = open(options());
  const calls = [
    paths(backend),
    backend.stat("/"),
    backend.read("/a"),
    backend.write("/a", bytes("")),
    backend.remove("/a"),
  ];

  for (const outcome of await Promise.allSettled(calls)) {
    expect(outcome).toMatchObject({ reason: { message: expect.stringContaining("token has expired") } });
  }
});

test("what a policy or the bucket refuses is an error", async () => {
  server.put("n/a", bytes("kept"));
  const reader = perUser({ namespace: ["n"], accessToken: ({ userId }) => userId }).forUser("reader");
  await expect(reader.write("/a", bytes(""))).rejects.toMatchObject({ code: "denied" });
  await expect(reader.remove("/a")).rejects.toMatchObject({ code: "denied" });
  expect(server.requests.at(-1)?.headers).toMatchObject({ apikey: "key", authorization: "Bearer reader" });

  Object.assign(server, { maxBytes: 4, mimeTypes: ["text/plain"] });
  await open().write("/b", bytes("text"));
  await expect(open().write("/a", bytes("large"))).rejects.toMatchObject({ code: "too_large" });
  await expect(open().write("/a", Uint8Array.of(0))).rejects.toThrow("type");
  expect(await text(reader, "/a")).toBe("kept");
});

test.each([
  ["a 503", reply(503)],
  ["a 429", reply(429, { "retry-after": "0" })],
  ["a dropped connection", (response) => response.destroy()],
  ["half a body", (response) => response.writeHead(200, { "content-length": 9 }).write("te", () => response.destroy())],
  ["silence", () => {}],
])("a download that meets %s is tried again", async (_, run) => {
  server.put("n/a", bytes("text"));
  server.faults.push({ on: "GET /object/files/", run });

  expect([await text(open({ timeoutMs: 1000 }), "/a"), server.faults]).toEqual(["text", []]);
});

test("a change whose answer was lost is still a success", async () => {
  server.faults.push({ on: "/object/move", run: loseAnswer }, { on: "DELETE", run: loseAnswer });

  await open().write("/a", bytes("text"), { ifVersion: null });
  expect(keys()).toEqual(["n/a"]);
  await open().remove("/a");

  expect([keys(), server.faults]).toEqual([[], []]);
});

test("a token is asked for again when getting it fails", async () => {
  const accessToken = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue("fresh");

  await open({ accessToken }).stat("/");

  expect(server.requests).toMatchObject([{ headers: { authorization: "Bearer fresh" } }]);
});

test("retries end with an error that names no host", async () => {
  server.faults.push(...Array(3).fill({ on: "GET", run: reply(500) }));

  await expect(open({ maxRetries: 1 }).read("/a")).rejects.toMatchObject({
    message: "/a cannot be reached right now.",
  });

  expect(server.faults).toHaveLength(1);
});

test("an abort ends a request that hangs, and frees the lock", async () => {
  const [controller, lock] = [new AbortController(), createLocalLock()];
  const acquire = vi.spyOn(lock, "acquire");
  server.faults.push({ on: "POST /object/files/", run: () => controller.abort(new Error("stop")) });

  await expect(open({ lock }).write("/a", bytes(""), { signal: controller.signal })).rejects.toThrow("stop");
  await open({ lock }).write("/a", bytes("text"));

  expect(acquire).toHaveBeenCalledTimes(2);
});

test.each([
  ["stays taken", async () => undefined],
  ["is lost", async () => ({ signal: AbortSignal.abort(), release: async () => {} })],
])("nothing is sent if the lock %s", async (_, acquire) => {
  await expect(open({ lock: { acquire } }).write("/a", bytes(""))).rejects.toMatchObject({ code: "unavailable" });

  expect(server.requests).toEqual([]);
});

test("misuse says what to do", async () => {
  await expect(perUser().read("/a")).rejects.toThrow(/user_id.*namespace/);
  await expect(perUser({ namespace: ({ userId }) => [userId] }).read("/a")).rejects.toThrow("user_id");
  for (const [key, value] of Object.entries({ bucket: "a/../b", url: undefined, apiKey: "key\n", timeoutMs: 0 })) {
    expect(() => perUser({ [key]: value })).toThrow(key);
  }
});
