import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, readdirSync } from "node:fs";
import { promisify } from "node:util";
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { BackendError, withThread } from "@deep/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bundle } from "#support/bundle.js";
import { countThreadRows, KINDS, openStorage, startDatabase } from "#support/durability/databases.js";
import { edit, folderWith, NOTHING, remove, setUp, task, write } from "./set-up.js";

async function openDatabase(kind, prepare = (_address) => {}) {
  const database = await startDatabase(kind);
  prepare(database.address);
  const { checkpointer, close } = await openStorage(database.address);
  onTestFinished(() => close().then(() => database.stop()));
  return { database, checkpointer };
}

/** The size of all that is kept beside the thread. */
async function keptLength(checkpointer) {
  let length = 0;
  for await (const { config, pendingWrites } of checkpointer.list({ configurable: { thread_id: "t" } }))
    if (config.configurable.checkpoint_ns.startsWith("deep-record-")) length += JSON.stringify(pendingWrites).length;
  return length;
}

const textOf = (length) => randomBytes(length / 2).toString("hex");

describe.each(KINDS)("in %s", (kind) => {
  test("the history outlasts its agent and a prune, and goes with its thread", async () => {
    const { database, checkpointer } = await openDatabase(kind);
    const files = { "/a": "one", "/large": textOf(200_000) };
    const { backend, texts } = folderWith(files);
    const { say } = setUp({ backend, checkpointer });
    await say([write("/b", "bee")]);
    await say([edit("/a", "one", "two"), remove("/large")]);
    await checkpointer.prune("t");
    const { undo, changed } = setUp({ backend, checkpointer });

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/large"] });
    expect([texts(), await changed()]).toEqual([{ ...files, "/b": "bee" }, ["/b"]]);
    await checkpointer.deleteThread("t");
    expect([await countThreadRows(database), await undo()]).toEqual([0, NOTHING]);
  });

  test("earlier bytes are kept once each, and the oldest turns give way at maxBytes", async () => {
    const { checkpointer } = await openDatabase(kind);
    const [same, ...others] = Array.from({ length: 5 }, () => textOf(100_000));
    const { backend, texts } = folderWith({
      "/a": `one${same}`,
      "/b": `one${same}`,
      ...Object.fromEntries(others.map((text, index) => [`/${index}`, text])),
    });
    const { say, undo } = setUp({ backend, checkpointer, limits: { maxBytes: 250_000 } });
    const keptFiles = async () => Math.round((await keptLength(checkpointer)) / ((100_000 * 4) / 3));

    await say([edit("/a", "one", "two"), edit("/a", "two", "three"), remove("/b")]);
    expect(await keptFiles()).toBe(1);
    for (const index of others.keys()) await say([remove(`/${index}`)]);
    expect(await keptFiles()).toBe(2);

    expect([await undo(), await undo(), await undo()].map(({ restored }) => restored)).toEqual([["/3"], ["/2"], []]);
    expect(texts()).toMatchObject({ "/2": others[2], "/3": others[3] });
  });

  test.each([
    ["before", ["/a"]],
    ["after", ["/a", "/b"]],
  ])("a turn whose process was killed %s a write can be taken back", async (moment, changed) => {
    const { database, checkpointer } = await openDatabase(kind);
    const files = { "/a": "one", "/b": "one" };
    const { backend, rootDir, texts } = folderWith(files);
    const program = await bundle(new URL("fixtures/dying-agent.ts", import.meta.url));
    const dying = promisify(execFile)(process.execPath, [program, database.address, rootDir, moment]);
    await expect(dying).rejects.toMatchObject({ signal: "SIGKILL" });
    expect(Object.keys(files).filter((path) => texts()[path] === "two")).toEqual(changed);
    const { undo, say } = setUp({ backend, checkpointer });

    expect(await undo()).toEqual({ ...NOTHING, restored: expect.arrayContaining(changed) });
    // The call that was cut short must not run after the undo.
    await say([], { input: null });
    expect(texts()).toEqual(files);
  });
});

describe("the bounds", () => {
  test("only the latest maxTurns turns that changed files can be taken back", async () => {
    const { say, undo, inState } = setUp({ limits: { maxTurns: 2 } });
    for (const path of ["/a", "/b", "/c"]) await say([write(path, "x")]);
    await say([]);

    expect([await undo(), await undo(), await undo()].map(({ restored }) => restored)).toEqual([["/c"], ["/b"], []]);
    expect(await inState()).toEqual({ "/a": "x" });
  });

  test.each([{ maxFileBytes: 10 }, { maxBytes: 10 }])(
    "under %j, a file that does not fit is changed, and named as not kept",
    async (limits) => {
      const { backend, texts } = folderWith({ "/large": "one, and more", "/small": "one" });
      const { say, undo } = setUp({ backend, limits });
      await say([edit("/small", "one", "two"), edit("/large", "one", "two")]);

      expect(await undo()).toEqual({ ...NOTHING, restored: ["/small"], notKept: ["/large"] });
      expect(texts()).toEqual({ "/large": "two, and more", "/small": "one" });
    },
  );

  test("a deleted folder of many files comes back whole, and nothing else is put on the disk", async () => {
    const files = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`/many/${index}`, `${index}`]));
    const { backend, texts, rootDir } = folderWith(files);
    const { say, undo } = setUp({ backend });
    await say([remove("/many")]);
    expect(readdirSync(rootDir)).toEqual([]);

    expect((await undo()).restored).toHaveLength(120);
    expect(texts()).toEqual(files);
  });
});

describe("a failure", () => {
  test.each(["state", "disk"])("a turn that was stopped in a subagent is taken back, in %s", async (place) => {
    const folder = folderWith({ "/a": "one" });
    const controller = new AbortController();
    const tasks = { Work: [edit("/a", "one", "two"), () => (controller.abort(), "Late.")] };
    const { say, undo, inState } = setUp({ tasks, ...(place === "disk" && { backend: folder.backend }) });
    const input = { messages: "Go.", ...(place === "state" && { files: { "/a": "one" } }) };
    await expect(say([write("/b", "new"), task("Work")], { input, signal: controller.signal })).rejects.toThrow(
      /abort/i,
    );

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/b"] });
    expect(place === "disk" ? folder.texts() : await inState()).toEqual({ "/a": "one" });
  });

  test("a file is not changed if its earlier bytes cannot be saved", async () => {
    const { backend, texts } = folderWith({ "/a": "one" });
    const { agent, say } = setUp({ backend });
    const put = agent.checkpointer.put.bind(agent.checkpointer);
    vi.spyOn(agent.checkpointer, "put").mockImplementation((...call: any[]) =>
      call[0].configurable.checkpoint_ns.includes("bytes")
        ? Promise.reject(new Error("The disk is full."))
        : put(...call),
    );

    await expect(say([edit("/a", "one", "two")])).rejects.toThrow("disk is full");
    expect(texts()).toEqual({ "/a": "one" });
  });

  test("an undo that fails half way is finished by the next, which goes no further back", async () => {
    const { backend, texts } = folderWith({ "/a": "one", "/b": "one" });
    const { say, undo } = setUp({ backend });
    await say([write("/earlier", "")]);
    await say([edit("/a", "one", "two"), edit("/b", "one", "two")]);
    const land = backend.write.bind(backend);
    vi.spyOn(backend, "write")
      .mockImplementationOnce(land)
      .mockRejectedValueOnce(new BackendError("unavailable", "/b"));

    await expect(undo()).rejects.toMatchObject({ code: "unavailable" });
    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/b"] });
    expect(texts()).toEqual({ "/a": "one", "/b": "one", "/earlier": "" });
  });
});

test("a history of version 1 is taken back, and a newer one is refused", async () => {
  const fixture = new URL("fixtures/version-1.sqlite", import.meta.url);
  const { checkpointer } = await openDatabase("sqlite", (address) => copyFileSync(fixture, address));
  const disk = folderWith({ "/a": "two", "/made/new": "new" });
  const backend = new CompositeBackend(new StateBackend(), { "/disk/": disk.backend });
  const { agent, config, undo, inState } = setUp({ backend, checkpointer });

  expect(await undo()).toEqual({ ...NOTHING, restored: ["/disk/a", "/disk/gone", "/disk/made/new", "/note"] });
  expect([disk.texts(), await inState()]).toEqual([{ "/a": "one", "/gone": "\ufeffgone\r\n" }, { "/note": "one" }]);
  await withThread(agent, config, ({ records }) => records!.save("file-history", '{"version":2}'));
  await expect(undo()).rejects.toMatchObject({ code: "unsupported_format" });
});
