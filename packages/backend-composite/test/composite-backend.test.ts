import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { BackendError, backendFor, createAgent, normalizePath } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { runMiddleware, scriptedModel, testBackend, toolOf } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

const bytes = (text) => Buffer.from(text);

async function collect(items) {
  const all: any[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function listed(backend, path, recursive = false) {
  const entries = await collect(backend.list(path, { recursive }));
  return entries.map((entry) => entry.path + (entry.type === "directory" ? "/" : "")).sort();
}

async function member(files: string[] = [], extras = {}) {
  const backend = new StoreBackend({ store: new InMemoryStore(), namespace: ["files"] });
  for (const path of files) await backend.write(path, bytes(path));
  return Object.assign(backend, extras);
}

/** The directory `root` of a backend as a backend, so that the suite, which needs an empty tree, can run in a mount. */
function inside(backend, root) {
  const outer = (path) => root + normalizePath(path);
  const inner = (entry) => entry && { ...entry, path: entry.path.slice(root.length) || "/" };
  return {
    forRun: (scope) => inside(backend.forRun(scope), root),
    stat: async (path, options) => inner(await backend.stat(outer(path), options)),
    async *list(path, options) {
      for await (const entry of backend.list(outer(path), options)) yield inner(entry);
    },
    read: async (path, options) => backend.read(outer(path), options),
    write: async (path, content, options) => backend.write(outer(path), content, options),
    remove: async (path, options) => backend.remove(outer(path), options),
  };
}

describe("conformance of the default", () => {
  testBackend(() => new CompositeBackend(new StateBackend()), { test });
});
describe("conformance of a nested mount", () => {
  const nested = () => new CompositeBackend(new StateBackend(), { "/in": new StoreBackend() });
  testBackend(() => inside(new CompositeBackend(new StateBackend(), { "/out": nested() }), "/out/in"), { test });
});

test("a path goes to the longest route, by whole names", async () => {
  const [root, mem, deep] = [await member(), await member(), await member()];
  const backend = new CompositeBackend({ default: root, routes: { "/mem/": mem, "mem/deep": deep } });

  for (const path of ["/memo.txt", "/mem/a", "/mem/deeper", "/mem/deep/b", "/mem/../c"]) {
    await backend.write!(path, bytes(""));
  }

  expect(await Promise.all([root, mem, deep].map((each) => listed(each, "/")))).toEqual([
    ["/c", "/memo.txt"],
    ["/a", "/deeper"],
    ["/b"],
  ]);
});

test("mounts and their parents are listed once, and hide what lies beneath", async () => {
  const backend = new CompositeBackend(await member(["/top", "/a/own", "/a/m/hidden", "/file"]), {
    "/a/m": await member(["/x/y"]),
    "/file/m": await member(),
    "/new/m": await member(),
  });

  expect(await listed(backend, "/")).toEqual(["/a/", "/file/", "/new/", "/top"]);
  expect(await listed(backend, "/a", true)).toEqual(["/a/m/", "/a/m/x/", "/a/m/x/y", "/a/own"]);
  expect([await listed(backend, "/file"), await listed(backend, "/new")]).toEqual([["/file/m/"], ["/new/m/"]]);
  expect(await backend.stat("/file")).toEqual({ path: "/file", type: "directory" });
  expect(await backend.stat("/a/m/hidden")).toBeUndefined();
  await expect(backend.read("/file")).rejects.toMatchObject({ code: "is_directory" });
  await expect(backend.write!("/new", bytes(""))).rejects.toMatchObject({ code: "is_directory" });
});

test("errors carry the full path, and a member that is down fails a listing that reaches it", async () => {
  const list = () => {
    throw new BackendError("unavailable", "/", { message: 'I/O failed at "/".' });
  };
  const backend = new CompositeBackend(await member(), { "/m$&": await member(), "/down": await member([], { list }) });

  await expect(backend.read("/m$&/[a]")).rejects.toMatchObject({
    path: "/m$&/[a]",
    message: "/m$&/[a] does not exist.",
  });
  await expect(listed(backend, "/", true)).rejects.toMatchObject({ path: "/down", message: 'I/O failed at "/down".' });
  expect(await listed(backend, "/")).toEqual(["/down/", "/m$&/"]);
});

test.each(["/", "/a", "/a/m"])("removing %s, which is or holds a mount, removes nothing", async (path) => {
  const backend = new CompositeBackend(await member(["/a/own"]), { "/a/m": await member(["/x"]) });

  await expect(backend.remove!(path, { recursive: true })).rejects.toMatchObject({ code: "denied", path });

  expect(await listed(backend, "/a", true)).toEqual(["/a/m/", "/a/m/x", "/a/own"]);
});

test("a read-only member refuses changes, and only what can work is offered", async () => {
  const readOnly = await member(["/a"], { write: undefined, remove: undefined });
  const backend = new CompositeBackend(await member(), { "/docs": readOnly });

  await expect(backend.write!("/docs/a", bytes(""))).rejects.toMatchObject({ code: "read_only", path: "/docs/a" });
  await expect(backend.remove!("/docs/a")).rejects.toMatchObject({ code: "read_only" });
  const bare = new CompositeBackend(readOnly, { "/docs": readOnly });
  expect(["write", "remove", "grep", "execute", "realPath", "close", "shell"].filter((key) => bare[key])).toEqual([]);
});

test("commands go to the default, which cannot reach the mounts", async () => {
  const execute = vi.fn(async () => ({ output: "ran" }));
  const sandbox = await member([], { execute, shell: { root: "/work" } });
  const inner = new CompositeBackend(sandbox, { "/a/": await member() });
  const backend = new CompositeBackend(inner, { "/b/": await member() });

  expect(await backend.execute!("ls", { timeoutMs: 5 })).toEqual({ output: "ran" });
  expect([execute.mock.calls[0], execute.mock.contexts[0]]).toEqual([["ls", { timeoutMs: 5 }], sandbox]);
  expect(backend.shell).toEqual({ root: "/work", unreachable: ["/a", "/b"] });
  expect(new CompositeBackend(await member(), { "/box": sandbox }).execute).toBeUndefined();
});

test("a native search narrows its own mount, and the files of the others are all kept", async () => {
  async function* grep({ paths }) {
    for (const path of paths) if (path === "/hit") yield { path };
  }
  const searchable = await member([], { grep });
  const backend = new CompositeBackend(searchable, { "/m": searchable, "/plain": await member() });

  const found = await collect(backend.grep!({ pattern: "x", paths: ["/hit", "/m/miss", "/m/hit", "/plain/a", "/z"] }));

  expect(found.map(({ path }): string => path).sort()).toEqual(["/hit", "/m/hit", "/plain/a"]);
});

test("the file tools search a disk and a store as one tree", async () => {
  const rootDir = await mkdtemp(join(tmpdir(), "deep-composite-"));
  onTestFinished(() => rm(rootDir, { recursive: true }));
  const write = (file_path) => ({ call: "write_file", args: { file_path, content: "needle" } });

  const { toolResults } = await runMiddleware(createFilesystemMiddleware(), {
    backend: new CompositeBackend(new FilesystemBackend({ rootDir }), { "/mem/": new StoreBackend() }),
    store: new InMemoryStore(),
    configurable: { user_id: "ada" },
    script: [
      [write("/memo.txt"), write("/mem/a/b.txt")],
      { call: "grep", args: { pattern: "needle" } },
      { call: "glob", args: { pattern: "**/*.txt" } },
    ],
  });

  for (const path of ["/memo.txt", "/mem/a/b.txt"]) {
    expect(toolResults.slice(2).map(({ text }) => text.includes(path))).toEqual([true, true]);
  }
  expect(await readdir(rootDir)).toEqual(["memo.txt"]);
});

test("a link resolves within its mount, and not to a name that another mount has", async () => {
  const linked = await member([], { realPath: async () => "/plain/target" });
  const backend = new CompositeBackend(linked, { "/disk": linked, "/plain": await member() });

  expect(await backend.realPath!("/disk/link")).toBe("/disk/plain/target");
  expect(await backend.realPath!("/plain/./a")).toBe("/plain/a");
  await expect(backend.realPath!("/link")).rejects.toMatchObject({ code: "denied" });
});

test("closing closes each member once, even if one fails", async () => {
  const close = vi.fn();
  const twice = await member([], { close });
  const failing = await member([], { close: () => Promise.reject(new Error("stuck")) });

  await expect(new CompositeBackend(failing, { "/a": twice, "/b": twice }).close!()).rejects.toThrow("stuck");

  expect(close).toHaveBeenCalledOnce();
});

test("every member's state is declared, and a nested member knows its full mount", async () => {
  const log = withLangGraph(z.array(z.string()), { reducer: { fn: (a, b) => [...a, ...b] }, default: () => ["first"] });
  const logging = await member([], { stateSchema: z.object({ log, count: z.number().default(1) }) });
  const inner = new CompositeBackend(logging, { "/in": new StateBackend() });
  const save = toolOf("save", async (_, runtime) => {
    runtime.updateState({ log: ["second"] });
    await backendFor(runtime).write!("/out/in/a", bytes("text"));
  });
  const backend = new CompositeBackend(new StateBackend(), { "/out": inner });
  const agent = createAgent({ model: scriptedModel([{ call: "save" }, "Done."]), tools: [save], backend });

  const result = await agent.invoke({ messages: "Go" });

  expect(result).toMatchObject({ files: { "/out/in/a": { content: "text" } }, log: ["first", "second"], count: 1 });
});

test.each([
  [{ "/": new StateBackend() }, "belongs to `default`"],
  [{ "/a": new StateBackend(), "/a/": new StateBackend() }, "also names /a"],
  [{ "../a": new StateBackend() }, "leaves the root"],
  [{ "/a": () => new StateBackend() }, "Expected a Deep backend"],
])("bad routes are refused at once (%#)", (routes: any, hint) => {
  expect(() => new CompositeBackend(new StateBackend(), routes)).toThrow(hint);
});
