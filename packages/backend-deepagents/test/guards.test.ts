import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { CompositeBackend as OurComposite } from "@deep/backend-composite";
import { DeepAgentsBackend } from "@deep/backend-deepagents";
import { StateBackend as OurState } from "@deep/backend-state";
import { scriptedModel, toolOf, withBackend } from "@deep/testing";
import { CompositeBackend, FilesystemBackend, LocalShellBackend, StateBackend, StoreBackend } from "deepagents";
import { describe, expect, test } from "vitest";
import { folder, FolderSandbox, oldProtocol } from "./backends.js";

const TEXT = "user=ada\ntoken=s3cret\n";
const call = (name, args) => ({ call: name, args });
const read = (file_path) => call("read_file", { file_path });
const write = (file_path, content = "new") => call("write_file", { file_path, content });
const edit = (file_path) => call("edit_file", { file_path, old_string: "ada", new_string: "bob" });

async function resultsOf(backend, calls, options = {}) {
  const agent = createDeepAgent({ model: scriptedModel([...calls, "Done."]), backend, ...options });
  const { messages } = await agent.invoke({ messages: "Go" });
  return messages.filter(({ type }) => type === "tool").map(({ text }) => text);
}

function project(content: string | Buffer = TEXT) {
  const rootDir = folder();
  const file = join(rootDir, "a.txt");
  writeFileSync(file, content);
  writeFileSync(join(rootDir, "b.txt"), "token=public\n");
  return { rootDir, file, text: () => readFileSync(file, "utf8") };
}

/** A subclass of their disk backend, in which `method` is `guard`. That gets the stock method first. */
function guarded(rootDir, method, guard) {
  class Guarded extends FilesystemBackend {}
  Guarded.prototype[method] = function (...args) {
    return guard(FilesystemBackend.prototype[method].bind(this), ...args);
  };
  return new Guarded({ rootDir, virtualMode: true });
}

describe.each([
  ["alone", "", (theirs) => new DeepAgentsBackend(theirs)],
  [
    "in their composite",
    "/m",
    (theirs) => new DeepAgentsBackend(new CompositeBackend(new StateBackend(), { "/m/": theirs })),
  ],
  ["in ours", "/m", (theirs) => new OurComposite(new OurState(), { "/m/": new DeepAgentsBackend(theirs) })],
])("a subclass's guard, %s", (_, mount, adapt) => {
  const path = `${mount}/a.txt`;

  test.each([
    ["read", read(path)],
    ["write", write(path)],
    ["edit", edit(path)],
    ["delete", call("delete", { file_path: path })],
    ["ls", call("ls", { path: `${mount}/` })],
    ["grep", call("grep", { pattern: "token", path: `${mount}/` })],
    ["grep", call("grep", { pattern: "T.KEN", regex: true, ignore_case: true, path: `${mount}/` })],
    ["glob", call("glob", { pattern: "a.txt", path: `${mount}/` })],
    ["glob", call("glob", { pattern: "*.txt", path: `${mount}/` })],
  ])("a refusal in %s reaches the model, and nothing happens (%#)", async (method, step) => {
    const { rootDir, text } = project();
    const backend = adapt(guarded(rootDir, method, () => ({ error: "Company policy." })));

    expect(await resultsOf(backend, [step])).toEqual([expect.stringContaining("Company policy.")]);
    expect(text()).toBe(TEXT);
  });

  test("what grep and glob leave out or redact stays so", async () => {
    const { rootDir } = project();
    const redacting = guarded(rootDir, "grep", async (stock, ...args) => ({
      matches: (await stock(...args)).matches.map((each) => ({ ...each, text: each.text.replace("s3cret", "***") })),
    }));
    const hiding = guarded(rootDir, "glob", async (stock, ...args) => ({
      files: (await stock(...args)).files.filter((each) => each.path !== "/a.txt"),
    }));

    const greps = await resultsOf(adapt(redacting), [
      call("grep", { pattern: "token" }),
      call("grep", { pattern: "user", context: 1 }),
      call("grep", { pattern: "token", path }),
    ]);

    for (const result of greps) expect(result).toContain("token=***");
    expect(await resultsOf(adapt(hiding), [call("glob", { pattern: "**/*.txt" })])).toEqual([`${mount}/b.txt`]);
    expect(await resultsOf(adapt(hiding), [call("glob", { pattern: `${mount}/b.txt` })])).toEqual([`${mount}/b.txt`]);
  });
});

test("what read redacts is not shown, and an edit leaves it in the file", async () => {
  const { rootDir, text } = project();
  const theirs = guarded(rootDir, "read", async (stock, ...args) => {
    const page = await stock(...args);
    return { ...page, content: page.content?.replace("s3cret", "***") };
  });

  const results = await resultsOf(new DeepAgentsBackend(theirs), [read("/a.txt"), edit("/a.txt")]);

  expect(results[0]).toContain("token=***");
  expect(text()).toBe("user=bob\ntoken=s3cret\n");
});

test("an ls that throws outside one folder stops only the listings that the model asks for", async () => {
  const { rootDir } = project();
  const theirs = guarded(rootDir, "ls", (stock, path) =>
    path.startsWith("/open") ? stock(path) : Promise.reject(new Error("Company policy.")),
  );
  const calls = [read("/a.txt"), write("/open/n.txt"), call("ls", { path: "/open" }), call("ls", { path: "/" })];

  const results = await resultsOf(new DeepAgentsBackend(theirs), calls);

  expect(results).toEqual(
    ["user=ada", "Wrote", "/open/n.txt", "Company policy."].map((text) => expect.stringContaining(text)),
  );
});

test.each([
  ["says so in its own words", () => ({ error: "Unknown key" })],
  ["throws", () => Promise.reject(new Error("404"))],
])("a new file can be written where a read of a missing one %s", async (_, fail) => {
  const { rootDir } = project();
  const theirs = guarded(rootDir, "read", async (stock, ...args) => {
    const page = await stock(...args);
    return page.error ? fail() : page;
  });

  await resultsOf(new DeepAgentsBackend(theirs), [write("/x/y/n.txt")]);

  expect(readFileSync(join(rootDir, "x/y/n.txt"), "utf8")).toBe("new");
});

test("a backend that is down, or a refusal that says 'not found', is not taken for a missing file", async () => {
  const { rootDir } = project();
  const down = () => Promise.reject(new Error("Sandbox not found."));
  const gone = Object.assign(guarded(rootDir, "read", down), { ls: down });
  const refusing = guarded(rootDir, "read", () => ({ error: "Token not found." }));

  expect(await resultsOf(new DeepAgentsBackend(gone), [read("/a.txt")])).toEqual(["Sandbox not found."]);
  expect(await resultsOf(new DeepAgentsBackend(refusing), [read("/a.txt")])).toEqual(["Token not found."]);
});

test("a new file can be written where ls lists the same files for any path", async () => {
  const { rootDir } = project();

  await resultsOf(new DeepAgentsBackend(guarded(rootDir, "ls", (stock) => stock("/"))), [write("/n.txt")]);

  expect(readFileSync(join(rootDir, "n.txt"), "utf8")).toBe("new");
});

test("what downloadFiles refuses is not loaded as memory, and read alone decides for the model", async () => {
  const theirs = guarded(project().rootDir, "downloadFiles", (_, paths) =>
    paths.map((path) => ({ path, content: null, error: "permission_denied" })),
  );
  const model = scriptedModel([read("/a.txt"), "Done."]);

  await createDeepAgent({ model, backend: new DeepAgentsBackend(theirs), memory: ["/a.txt"] }).invoke({
    messages: "Go",
  });

  expect(model.requests[0].system).not.toContain("s3cret");
  expect(model.requests[1].messages.at(-1).text).toContain("s3cret");
});

test("a write that refuses to overwrite still lets a file be edited", async () => {
  const { rootDir, text } = project();
  const theirs = { ...oldProtocol(rootDir), write: () => ({ error: "It exists." }) };

  const results = await resultsOf(new DeepAgentsBackend(theirs, { root: rootDir }), [write("/a.txt"), edit("/a.txt")]);

  expect(results[0]).toContain("It exists.");
  expect(text()).toBe("user=bob\ntoken=s3cret\n");
});

test("what write makes of the text stands, also where bytes would need an upload", async () => {
  const { rootDir, text } = project(`\ufeff${TEXT}`);
  const theirs = guarded(rootDir, "write", (stock, path, content) => stock(path, content.replace("s3cret", "***")));

  await resultsOf(new DeepAgentsBackend(theirs), [write("/a.txt", "s3cret")]);

  expect(text()).toBe("\ufeff***");
});

test.each([
  ["a BOM and CRLF", (name) => Buffer.from(`\ufeffx\r\nuser=${name}\r\nx\r\n`)],
  ["Latin-1", (name) => Buffer.from(`café\nuser=${name}\n`, "latin1")],
  ["more text than a command may print", (name) => Buffer.from(`${"filler\n".repeat(500)}user=${name}`)],
])("an edit in a sandbox keeps the rest of a file with %s", async (_, bytesWith) => {
  const { rootDir, file } = project(bytesWith("ada"));

  await resultsOf(new DeepAgentsBackend(new FolderSandbox(rootDir, 2000)), [edit(file)]);

  expect(readFileSync(file)).toEqual(bytesWith("bob"));
});

test("bytes that their store cannot keep are refused, and the file stays as it was", async () => {
  await withBackend(new DeepAgentsBackend(new StoreBackend()), async (backend) => {
    await backend.write("/a", Buffer.from("kept"));
    await backend.write("/a.png", Uint8Array.of(255));

    await expect(backend.write("/a", Uint8Array.of(255))).rejects.toThrow("Nothing was changed.");
    expect(Buffer.from((await backend.read("/a")).bytes).toString()).toBe("kept");
    expect([...(await backend.read("/a.png")).bytes]).toEqual([255]);
  });
});

test.each([
  ["local shell", (rootDir) => new LocalShellBackend({ rootDir, inheritEnv: true })],
  ["sandbox", (rootDir) => new FolderSandbox(rootDir)],
])("with host paths, relative paths and our own files go to the working directory of a %s", async (_, create) => {
  const rootDir = folder();
  mkdirSync(join(rootDir, "sub"));
  const tools = [toolOf("long", () => "x\n".repeat(100_000))];

  const results = await resultsOf(
    new DeepAgentsBackend(create(rootDir)),
    [
      write("sub/a.txt"),
      call("execute", { command: "cat a.txt", cwd: "sub" }),
      call("grep", { pattern: "new", path: "." }),
      call("long", {}),
    ],
    { tools },
  );

  expect(results[1]).toMatch(/^new/);
  expect(results[2]).toContain(join(rootDir, "sub/a.txt"));
  expect(readdirSync(rootDir)).toEqual([".deep", "sub"]);
});

test("permissions follow links, and hold under a route beside a shell", async () => {
  const { rootDir, file } = project();
  symlinkSync(file, join(rootDir, "link.txt"));
  const deny = (path) => ({ permissions: [{ operations: ["read", "write"], paths: [path], mode: "deny" }] });
  const shell = new LocalShellBackend({ rootDir: folder(), virtualMode: true });
  const routed = new CompositeBackend(shell, { "/m/": new FilesystemBackend({ rootDir, virtualMode: true }) });

  const [linked] = await resultsOf(new DeepAgentsBackend(routed), [read("/m/link.txt")], deny("/m/a.txt"));
  await resultsOf(new DeepAgentsBackend(routed), [write("/m/c.txt")], deny("/m/**"));

  expect(linked).toContain("may not read");
  expect(existsSync(join(rootDir, "c.txt"))).toBe(false);
  await expect(resultsOf(new DeepAgentsBackend(routed), [], deny("/a.txt"))).rejects.toThrow("commands can reach");
});

test("a command that outlasts its timeout is not said to be killed", async () => {
  const sandbox = Object.assign(new FolderSandbox(folder()), { execute: () => new Promise<never>(() => {}) });

  await expect(new DeepAgentsBackend(sandbox).execute("x", { timeoutMs: 1 })).rejects.toThrow("may still be running");
});

test("what is no backend of theirs is refused at once", () => {
  expect(() => new DeepAgentsBackend(() => new StateBackend())).toThrow("For a factory");
});
