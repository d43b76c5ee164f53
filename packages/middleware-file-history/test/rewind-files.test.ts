import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { StoreBackend } from "@deep/backend-store";
import { BackendError, backendFor, createAgent, defineMiddleware, withThread } from "@deep/core";
import { changedFiles, createFileHistoryMiddleware, rewindFiles } from "@deep/middleware-file-history";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { edit, execute, folderWith, NOTHING, read, remove, setUp, shellOn, task, write } from "./set-up.js";

const bytes = (text) => Buffer.from(text);

describe("what counts as a change", () => {
  test("the file tools' own backend is restored, and not the agent's", async () => {
    const [own, other] = [folderWith({ "/a": "one" }), folderWith({ "/a": "two" })];
    const middleware = [createFilesystemMiddleware({ backend: () => own.backend })];
    const { say, undo } = setUp({ create: createAgent, backend: other.backend, middleware });
    await say([edit("/a", "one", "two")]);

    expect((await undo()).restored).toEqual(["/a"]);
    expect([own.texts(), other.texts()]).toEqual([{ "/a": "one" }, { "/a": "two" }]);
  });

  test("a program's tool counts, through the backend or through another tool, even if it then fails", async () => {
    const { backend, texts } = folderWith({ "/a": "one" });
    const generate = toolOf("generate", async (_, runtime) => {
      await Promise.all(["x", "y", "z"].map((text) => runtime.backend!.write!("b", bytes(text))));
      await runtime.callTool("edit_file", edit("/a", "one", "two").args);
      await backendFor(runtime, (each) => each.backend!).write!("/c", bytes("handed on"));
      throw new Error("Out of ink.");
    });
    const { say, undo } = setUp({ backend, tools: [generate] });
    await say([{ call: "generate" }]);

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/b", "/c"] });
    expect(texts()).toEqual({ "/a": "one" });
  });

  test("a tool that returns an update of `files` counts", async () => {
    const update = toolOf("update", () => new Command({ update: { files: { a: "two", "/b": null, "/c": "new" } } }));
    const { say, undo, inState } = setUp({ tools: [update] });
    const files = { "/a": "one", "/b": "bee" };
    await say([{ call: "update" }, edit("/c", "new", "newer")], { input: { messages: "Go.", files } });

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/b", "/c"] });
    expect(await inState()).toEqual(files);
  });

  test("a backend that only a tool knows of is named as not kept", async () => {
    const hidden = folderWith();
    const save = toolOf("save", (_, runtime) => backendFor(runtime, hidden.backend).write!("/a", bytes("new")));
    const { say, undo } = setUp({ tools: [save] });
    await say([{ call: "save" }]);

    expect(await undo()).toEqual({ ...NOTHING, notKept: ["/a"] });
  });

  test.each(["state", "disk"])("a turn that leaves nothing changed in %s is passed over", async (place) => {
    const big = toolOf("big", () => "x".repeat(100_000));
    const { say, undo, changed } = setUp({ tools: [big], ...(place === "disk" && { backend: folderWith().backend }) });
    await say([write("/a", "one")]);
    await say([write("/a", "one"), write("/a/b", "refused"), write("/tmp", "x"), remove("/tmp"), { call: "big" }]);

    expect(await changed()).toEqual(["/a"]);
    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a"] });
  });

  test("parallel subagents count, also where they change one file on disk", async () => {
    const { backend, texts } = folderWith({ "/a": "left right" });
    const tasks = { L: [edit("/a", "left", "LEFT"), write("/l", "")], R: [edit("/a", "right", "RIGHT")] };
    const { say, undo } = setUp({ backend, tasks });
    await say([[task("L"), task("R")], edit("/a", "LEFT RIGHT", "both")]);

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/l"] });
    expect(texts()).toEqual({ "/a": "left right" });
  });

  test("the copy that a clash of two subagents leaves in the state goes too", async () => {
    const { say, undo, inState } = setUp({ tasks: { L: [edit("/a", "one", "L")], R: [edit("/a", "one", "R")] } });
    await say([[task("L"), task("R")]], { input: { messages: "Go.", files: { "/a": "one" } } });

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a", "/a.conflict"] });
    expect(await inState()).toEqual({ "/a": "one" });
  });

  test("commands are listed if they ran, also those of later turns, and what they did stays", async () => {
    const folder = folderWith();
    const guard = defineMiddleware({
      name: "guard",
      beforeToolCall: ({ toolCall }) => toolCall.args.command !== "refused by a guard",
    });
    const backend = shellOn(folder);
    const run = backend.execute.bind(backend);
    backend.execute = (command, options) =>
      command === "refused by the backend" ? Promise.reject(new BackendError("denied", "/")) : run(command, options);
    // A backend that checks `execute` must say that its jobs need no such check.
    backend.spawn = backend.spawn.bind(backend);
    const { say, undo } = setUp({ backend, middleware: [guard], tasks: { T: [execute("exit 3")] } });
    await say([execute("echo earlier")]);
    await say([execute("printf x > made"), write("/a", "one"), execute("refused by a guard"), task("T")]);
    await say([execute("refused by the backend"), { call: "execute", args: { command: "true", background: true } }]);

    expect(await undo()).toEqual({ ...NOTHING, restored: ["/a"], commands: ["printf x > made", "exit 3", "true"] });
    expect(folder.texts()).toMatchObject({ "/made": "x" });
    expect(await undo()).toEqual({ ...NOTHING, commands: ["echo earlier"] });
  });
});

describe("on disk", () => {
  test("any bytes come back as they were, and a deleted file with its permissions", async () => {
    const files = {
      "/bin/run": bytes("#!/bin/sh\r\n"),
      "/bin/key": Buffer.from([0, 255, 254, 128]),
      "/wide.txt": Buffer.from("\ufeffone\r\n", "utf16le"),
    };
    const { backend, at } = folderWith(files);
    chmodSync(at("/bin/run"), 0o755);
    chmodSync(at("/bin/key"), 0o600);
    const { say, undo } = setUp({ backend });
    await say([remove("/bin"), edit("/wide.txt", "one", "two")]);
    await undo();

    for (const [path, content] of Object.entries(files)) expect(readFileSync(at(path))).toEqual(content);
    expect(["/bin/run", "/bin/key"].map((path) => statSync(at(path)).mode & 0o777)).toEqual([0o755, 0o600]);
  });

  test("folders that were made for a file go, unless something else is in them", async () => {
    const { backend, at } = folderWith();
    mkdirSync(at("/there"));
    const { say, undo } = setUp({ backend });
    await say([write("/there/a/b/c", ""), write("/there/a/d", ""), write("/used/e", "")]);
    symlinkSync("nowhere", at("/used/link"));
    await undo();

    expect(["/there", "/there/a", "/used"].map((path) => existsSync(at(path)))).toEqual([true, false, true]);
  });

  test("a file and a folder can change places", async () => {
    const files = { "/a": "file", "/b/c": "inside" };
    const { backend, texts } = folderWith(files);
    const { say, undo } = setUp({ backend });
    await say([remove("/a"), write("/a/x", ""), remove("/b"), write("/b", "file")]);

    const expected = { ...NOTHING, restored: ["/a", "/a/x", "/b", "/b/c"] };
    expect([await undo({ dryRun: true }), await undo()]).toEqual([expected, expected]);
    expect(texts()).toEqual(files);
  });

  test("a change through a link is its target's, and a deleted link or empty folder is not claimed", async () => {
    const { backend, at, texts } = folderWith({ "/real/a": "one", "/dir/b": "bee" });
    symlinkSync("real/a", at("/link"));
    symlinkSync("../real", at("/dir/inside"));
    symlinkSync(folderWith().rootDir, at("/dir/outside"));
    mkdirSync(at("/dir/empty"));
    const { say, undo } = setUp({ backend });
    await say([edit("/link", "one", "two"), edit("/real/a", "two", "three"), remove("/dir"), remove("/link")]);

    const notKept = ["/dir/empty", "/dir/inside", "/dir/outside", "/link"];
    expect(await undo()).toEqual({ ...NOTHING, restored: ["/dir/b", "/real/a"], notKept });
    expect(texts()).toEqual({ "/real/a": "one", "/dir/b": "bee" });
  });
});

describe("a person's change is never overwritten", () => {
  test("after the turn, whatever it is", async () => {
    const names = ["/deleted", "/edited", "/linked", "/reverted", "/untouched"];
    const { backend, put, at, texts } = folderWith(
      Object.fromEntries([...names, "/remade"].map((each) => [each, "1"])),
    );
    const { say, undo } = setUp({ backend });
    await say([
      names.map((path) => edit(path, "1", "2")),
      [edit("/reverted", "2", "3"), write("/new", "2"), write("/folder", "2"), remove("/remade")],
    ]);
    for (const path of ["/deleted", "/linked", "/folder"]) rmSync(at(path));
    for (const path of ["/edited", "/new", "/remade", "/folder/a"]) put(path, "mine");
    put("/reverted", "2");
    put("/target", "2");
    symlinkSync("target", at("/linked"));
    const before = texts();

    const conflicts = ["/deleted", "/edited", "/folder", "/linked", "/new", "/remade", "/reverted"];
    expect(await undo()).toEqual({ ...NOTHING, restored: ["/untouched"], conflicts });
    expect(texts()).toEqual({ ...before, "/untouched": "1" });
  });

  test("between two of the agent's edits", async () => {
    const { backend, put, texts } = folderWith({ "/a": "one" });
    const { say, undo } = setUp({ backend });
    await say([edit("/a", "one", "two"), () => (put("/a", "two, mine"), edit("/a", "two", "three"))]);

    expect(await undo()).toEqual({ ...NOTHING, conflicts: ["/a"] });
    expect(texts()).toEqual({ "/a": "three, mine" });
  });

  test("between two turns", async () => {
    const { backend, put, texts } = folderWith({ "/a": "one" });
    const { say, undo } = setUp({ backend });
    await say([edit("/a", "one", "two")]);
    put("/a", "two, mine");
    await say([edit("/a", "two", "three")]);

    expect([(await undo()).restored, (await undo()).conflicts]).toEqual([["/a"], ["/a"]]);
    expect(texts()).toEqual({ "/a": "two, mine" });
  });

  test.each([
    ["the agent's write", 1, { restored: ["/a"] }],
    ["the undo's write", 2, { conflicts: ["/a"] }],
  ])("just before %s", async (_, nth, expected) => {
    const { backend, put, texts } = folderWith({ "/a": "one" });
    const land = backend.write.bind(backend);
    let count = 0;
    backend.write = (...call) => (++count === nth && put("/a", "one, mine"), land(...call));
    const { say, undo } = setUp({ backend });
    await say([edit("/a", "one", "two")]);

    expect(await undo()).toEqual({ ...NOTHING, ...expected });
    expect(texts()).toEqual({ "/a": "one, mine" });
  });

  test("in the state", async () => {
    const { agent, config, say, undo, inState } = setUp();
    await say([[write("/a", "one"), write("/b", "one")]]);
    await agent.updateState(config, { files: { "/a": "mine" } });
    await withThread(agent, config, ({ backend }) => backend!.write!("/b", bytes("mine")));

    expect(await undo()).toEqual({ ...NOTHING, conflicts: ["/a", "/b"] });
    expect(await inState()).toEqual({ "/a": "mine", "/b": "mine" });
  });
});

describe("the model", () => {
  test("is told once, at the end of what it has seen", async () => {
    const { say, undo, model } = setUp({ backend: folderWith({ "/a": "one" }).backend });
    await say([edit("/a", "one", "two"), write('/b"\n', "")]);
    await undo({ dryRun: true });
    await undo();
    await undo();
    await say([]);

    const [earlier, later] = model.requests.slice(-2).map(({ messages }) => messages.map(({ text }) => text));
    expect(later).toEqual([...earlier!, "Done.", expect.stringMatching(/took back.*"\/a".*"\/b\\"\\n"/s), "Go on."]);
  });

  test.each([
    ["edited it", [edit("/a", "one", "two")]],
    ["deleted it", [remove("/a")]],
    ["had a subagent change it", [task("Edit")]],
  ])("must read a restored file before it replaces it, if it %s", async (_, steps) => {
    const { backend, texts } = folderWith({ "/a": "one" });
    const tasks = { Edit: [edit("/a", "one", "two")], Write: [write("/a", "stale")] };
    const { say, undo } = setUp({ backend, tasks });
    await say(steps);
    await undo();

    await say([write("a", "stale"), task("Write")]);
    expect(texts()).toEqual({ "/a": "one" });
    await say([read("/a"), write("/a", "informed")]);
    expect(texts()).toEqual({ "/a": "informed" });
  });
});

test("one user's turn is not taken back for another", async () => {
  const { agent, say } = setUp({ backend: new StoreBackend(), store: new InMemoryStore() });
  await say([write("/secret", "Ada's")]);
  await say([remove("/secret")]);

  const asBob = rewindFiles(agent, { configurable: { thread_id: "t", user_id: "bob" } });
  await expect(asBob).rejects.toMatchObject({ code: "invalid_input", message: expect.stringContaining("user_id") });
  expect(await rewindFiles(agent, { configurable: { thread_id: "other", user_id: "bob" } })).toEqual(NOTHING);
  expect(await agent.checkpointer.getTuple({ configurable: { thread_id: "other" } })).toBeUndefined();
});

test("a set-up that cannot undo says why", async () => {
  const config = { configurable: { thread_id: "t" } };
  const plain = createAgent({ model: scriptedModel([]), checkpointer: new MemorySaver() });
  const unsaved = setUp({ checkpointer: undefined });

  expect((await unsaved.say([write("/a", "one")])).files["/a"].content).toBe("one");
  await expect(unsaved.undo()).rejects.toThrow("no checkpointer");
  await expect(changedFiles(plain, config)).rejects.toThrow("createFileHistoryMiddleware()");
  await expect(setUp().undo({ dry: true })).rejects.toThrow('"dry"');
  expect(() => createFileHistoryMiddleware({ maxTurns: 0 })).toThrow("maxTurns");
});
