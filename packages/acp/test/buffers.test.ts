import { readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ClientCapabilities } from "@agentclientprotocol/sdk";
import { createDeepAgent } from "@deep/agent";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { StateBackend } from "@deep/backend-state";
import { type Backend, BackendError, createAgent } from "@deep/core";
import { type ScriptedCall, scriptedModel, testBackend } from "@deep/testing";
import { describe, expect, test } from "vitest";
import { folderWith, openSession, WITH_FILES } from "./editor.js";

const read = (file_path: string) => ({ call: "read_file", args: { file_path } });
const write = (file_path: string, content: string) => ({ call: "write_file", args: { file_path, content } });
const edit = (file_path: string, old_string: string, new_string: string) => ({
  call: "edit_file",
  args: { file_path, old_string, new_string },
});

interface Setting {
  backend?: Backend;
  capabilities?: ClientCapabilities;
}

/** `call` has the agent make one call, and gives its result. */
async function openProject(
  cwd: string,
  { backend = new FilesystemBackend({ rootDir: cwd }), capabilities = WITH_FILES }: Setting = {},
) {
  const model = scriptedModel(({ messages }) => (messages.at(-1)?.type === "tool" ? "Done." : next));
  const editor = await openSession(createDeepAgent({ model, backend }), { cwd, capabilities });
  let next: ScriptedCall;
  async function call(step: ScriptedCall): Promise<string | undefined> {
    next = step;
    await editor.prompt("Go");
    return model.requests.at(-1)?.messages.at(-1)?.text;
  }
  return { editor, call, onDisk: (name: string) => readFileSync(join(cwd, name), "latin1") };
}

describe.each([true, false])("as a backend, with an editor that saves: %s", (savesWrites) => {
  testBackend(
    async () => {
      const cwd = folderWith();
      let backend: Backend = new FilesystemBackend({ rootDir: cwd });
      const editor = await openSession(
        ({ withBuffers }) => {
          backend = withBuffers(backend);
          return createAgent({ model: scriptedModel([]) });
        },
        { cwd, capabilities: WITH_FILES },
      );
      editor.savesWrites = savesWrites;
      return backend;
    },
    { test },
  );
});

test.each([true, false])("an edit builds on the unsaved text, which only the editor saves: %s", async (saves) => {
  const cwd = folderWith({ "a.txt": "saved\n" });
  const { editor, call, onDisk } = await openProject(cwd);
  editor.savesWrites = saves;
  editor.buffers.set(join(cwd, "a.txt"), "saved\ntyped\n");

  expect(await call(read("/a.txt"))).toContain("typed");
  await call(edit("/a.txt", "saved", "edited"));
  expect([editor.buffers.get(join(cwd, "a.txt")), onDisk("a.txt")]).toEqual([
    "edited\ntyped\n",
    saves ? "edited\ntyped\n" : "saved\n",
  ]);

  expect(await call(write("/a.txt", "all new\n"))).toMatch(/^Wrote/);
});

test("what is typed after a read is not overwritten, nor is a buffer that has no file yet", async () => {
  const cwd = folderWith({ "a.txt": "saved\n" });
  const { editor, call } = await openProject(cwd);
  await call(read("/a.txt"));
  editor.buffers.set(join(cwd, "a.txt"), "typed\n").set(join(cwd, "new.txt"), "draft\n");

  expect(await call(write("/a.txt", "lost\n"))).toContain("changed");
  expect(editor.written).toEqual([]);
  expect(await call(read("/new.txt"))).toContain("draft");
});

test("a buffer that has not caught up with a command's change is not taken for an edit", async () => {
  const cwd = folderWith({ "a.txt": "old\n" });
  const path = join(cwd, "a.txt");
  const { editor, call } = await openProject(cwd);
  editor.buffers.set(path, "old\n");
  await call(read("/a.txt"));
  writeFileSync(path, "formatted\n");

  utimesSync(path, new Date(), new Date(Date.now() + 60_000));
  expect(await call(read("/a.txt"))).toContain("formatted");
  utimesSync(path, new Date(), new Date(Date.now() - 60_000));
  expect(await call(read("/a.txt"))).toContain("old");
});

test("a file keeps its mark, line ends and encoding, whatever the editor makes of them", async () => {
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
  const cwd = folderWith({
    "crlf.txt": "\ufeffa\r\nb\r\n",
    "latin.txt": Buffer.from("caf\xe9 a\n", "latin1"),
    "wide.txt": utf16("a\n"),
  });
  const { editor, call, onDisk } = await openProject(cwd);
  editor.buffers.set(join(cwd, "crlf.txt"), "a\nb\ntyped\n").set(join(cwd, "wide.txt"), "a\ntyped\n");

  await call(edit("/crlf.txt", "a", "z"));
  await call(edit("/latin.txt", " a", " z"));
  await call(edit("/wide.txt", "a", "z"));

  expect(editor.buffers.get(join(cwd, "crlf.txt"))).toBe("z\nb\ntyped\n");
  expect(onDisk("crlf.txt")).toBe("\xef\xbb\xbfz\r\nb\r\ntyped\r\n");
  expect(onDisk("latin.txt")).toBe("caf\xe9 z\n");
  expect(onDisk("wide.txt")).toBe(utf16("z\ntyped\n").toString("latin1"));
});

test("the editor hears of no binary file, none outside the root, and none that is kept elsewhere", async () => {
  const outside = folderWith({ secret: "secret" });
  const cwd = folderWith({ "a.bin": new Uint8Array([0, 1, 2, 3]), "scratch/a.txt": "hidden" });
  symlinkSync(join(outside, "secret"), join(cwd, "link"));
  const backend = new CompositeBackend(new FilesystemBackend({ rootDir: cwd }), { "/scratch/": new StateBackend() });
  const { editor, call } = await openProject(cwd, { backend });

  expect(await call(read("/link"))).toContain("leaves the root");
  expect(await call(write("/link", "x"))).toContain("leaves the root");
  expect(await call(read("/a.bin"))).toContain("binary");
  await call(write("/scratch/a.txt", "in state"));
  expect(await call(read("/scratch/a.txt"))).toContain("in state");

  expect([editor.asked, editor.written, editor.calls().at(-1)?.locations]).toEqual([[], [], []]);
});

test("a write that the backend refuses never reaches the editor", async () => {
  class Guarded extends FilesystemBackend {
    override write(path: string): Promise<never> {
      return Promise.reject(new BackendError("read_only", path));
    }
  }
  const cwd = folderWith({ "a.txt": "kept" });
  const { editor, call } = await openProject(cwd, { backend: new Guarded({ rootDir: cwd }) });

  expect(await call(edit("/a.txt", "kept", "lost"))).toContain("read-only");
  expect(await call(write("/b.txt", "new"))).toContain("read-only");
  expect(editor.written).toEqual([]);
});

test("a project that was opened by a link, and is mounted, is named as the editor knows it", async () => {
  const real = folderWith({ "a.txt": "saved" });
  const cwd = join(folderWith(), "link");
  symlinkSync(real, cwd);
  const backend = new CompositeBackend(new StateBackend(), { "/project/": new FilesystemBackend({ rootDir: real }) });
  const { editor, call } = await openProject(cwd, { backend });
  editor.buffers.set(join(cwd, "a.txt"), "typed");

  expect(await call(read("/project/a.txt"))).toContain("typed");
  expect(editor.calls()[0]?.locations).toEqual([{ path: join(cwd, "a.txt") }]);
});

test("an editor's failure to write is the tool's failure, and one to read is a warning", async () => {
  const cwd = folderWith({ "a.txt": "saved" });
  const { editor, call, onDisk } = await openProject(cwd);
  const failOn = (failing: string) => (action: string) => {
    if (action === failing) throw new Error("Broken");
  };

  editor.onFile = failOn("write");
  expect(await call(edit("/a.txt", "saved", "new"))).toContain("did not confirm");
  expect(onDisk("a.txt")).toBe("saved");

  editor.onFile = failOn("read");
  expect(await call(read("/a.txt"))).toContain("saved");
  expect(editor.text()).toContain("used as saved");
});

test("with an editor that only reads, an unsaved file is not written", async () => {
  const cwd = folderWith({ "a.txt": "saved", "b.txt": "saved" });
  const { editor, call, onDisk } = await openProject(cwd, { capabilities: { fs: { readTextFile: true } } });
  editor.buffers.set(join(cwd, "a.txt"), "typed");

  expect(await call(edit("/a.txt", "typed", "new"))).toContain("Ask the user to save it.");
  await call(edit("/b.txt", "saved", "new"));

  expect([onDisk("a.txt"), onDisk("b.txt"), editor.written]).toEqual(["saved", "new", []]);
});

test("grep finds unsaved text, and says so when there are too many files to be sure", async () => {
  const many = Array.from({ length: 200 }, (_, index) => [`many/${index}.txt`, "nothing"]);
  const cwd = folderWith({ ...Object.fromEntries(many), "src/a.txt": "saved", "src/b.txt": "needle" });
  const { editor, call } = await openProject(cwd);
  editor.buffers.set(join(cwd, "src/a.txt"), "needle").set(join(cwd, "src/b.txt"), "gone");
  const grep = (path: string) => call({ call: "grep", args: { pattern: "needle", path } });

  expect(await grep("/src")).toBe("/src/a.txt:\n  1: needle");
  expect(await grep("/")).toMatch(/^\/src\/a.txt:\n {2}1: needle\nNote: .* may miss text that is not saved yet/);
});
