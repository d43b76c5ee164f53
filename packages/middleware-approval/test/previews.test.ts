import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { defineTool } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { approve, askedIn, config, resultsOf, setUp } from "./fixtures.js";

const write = (file_path, content) => ({ call: "write_file", args: { file_path, content } });
const edit = (file_path, old_string, new_string) => ({
  call: "edit_file",
  args: { file_path, old_string, new_string },
});
const remove = (file_path) => ({ call: "delete", args: { file_path } });
const read = (file_path) => ({ call: "read_file", args: { file_path } });
const interruptOn = { write_file: true, edit_file: true, delete: true };
const permissions = [
  { operations: ["write"], paths: ["/locked"], mode: "deny" },
  { operations: ["read"], paths: ["/secret"], mode: "deny" },
];

/** An agent on a folder that holds a few files. Its tool `meddle` changes /a.txt behind the model's back. */
function project(script, options: any = {}) {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-previews-"));
  onTestFinished(() => rmSync(rootDir, { recursive: true }));
  const at = (name) => join(rootDir, name);
  mkdirSync(at("src"));
  for (const name of ["a.txt", "locked", "secret", "src/b.txt"]) writeFileSync(at(name), "one\ntwo\n");
  const { hasShell, ...rest } = options;
  const agent: any = createDeepAgent({
    model: scriptedModel([...script, "Done."]),
    tools: [toolOf("meddle", () => writeFileSync(at("a.txt"), "changed by a person\n"))],
    ...(hasShell
      ? { backend: new RestrictedSubprocessBackend({ rootDir }) }
      : { backend: new FilesystemBackend({ rootDir }), permissions }),
    checkpointer: new MemorySaver(),
    interruptOn,
    ...rest,
  });
  const start = () => agent.invoke({ messages: "Go" }, config);
  const decide = (...decisions) => agent.invoke(new Command({ resume: { decisions } }), config);
  return { at, start, decide, textOf: (name) => readFileSync(at(name), "utf8") };
}

test("a request shows the diff of a write, an edit or a deletion, and nothing has changed yet", async () => {
  const { start, textOf, at } = project([[write("new.txt", "hi\n"), edit("/a.txt", "two", "2"), remove("/src/b.txt")]]);

  expect(askedIn(await start()).map(({ preview }) => preview)).toEqual([
    { path: "/new.txt", diff: "--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1,1 @@\n+hi\n" },
    { path: "/a.txt", diff: "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n" },
    { path: "/src/b.txt", diff: "--- a/src/b.txt\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-one\n-two\n" },
  ]);
  expect([existsSync(at("new.txt")), textOf("a.txt"), readdirSync(at("src"))]).toEqual([
    false,
    "one\ntwo\n",
    ["b.txt"],
  ]);
});

test("an edit that only nearly matches is shown as the tool then makes it", async () => {
  const { start, decide } = project([edit("/a.txt", "one  \ntwo", "1\n2")]);

  const [{ preview }] = askedIn(await start());

  expect(resultsOf(await decide(approve))).toMatchObject([{ status: "success", artifact: preview.diff }]);
});

test.each([
  [remove("/src"), /^Deletes the folder \/src and all/],
  [remove("/secret"), /^Deletes \/secret\.$/],
  [write("/secret", "new"), /^Changes \/secret\. There is no diff/],
  [write("/long.txt", "x".repeat(60_000)), /^.{50000}\n\[\d+ more characters are not shown/s],
])("a preview says what it leaves out (%#)", async (call, diff) => {
  expect(askedIn(await project([call]).start())[0].preview.diff).toMatch(diff);
});

test("a link that leads nowhere can still be deleted", async () => {
  const { start, decide, at } = project([remove("/link")]);
  symlinkSync("gone", at("link"));
  await start();

  await decide(approve);

  expect(readdirSync(at("."))).not.toContain("link");
});

test.each([
  ["text that is not there", [edit("/a.txt", "three", "3")]],
  ["text that is there twice", [edit("/a.txt", "o", "0")]],
  ["two bad edits of one file", [[edit("/a.txt", "three", "3"), edit("/a.txt", "four", "4")]]],
  ["a bad edit after a read", [[read("/a.txt"), edit("/a.txt", "three", "3")]]],
  ["a missing file", [edit("/none", "a", "b"), remove("/none")]],
  [
    "a protected file",
    [edit("/locked", "one", "1"), write("/locked", ""), remove("/locked"), edit("/secret", "one", "1")],
  ],
  ["a folder", [write("/src", ""), remove("/")]],
  ["a file that changed since it was read", [read("/a.txt"), { call: "meddle" }, write("/a.txt", "mine")]],
])("nobody is asked about %s, and the model gets the tool's own error", async (_, script) => {
  const [gated, free] = await Promise.all(
    [{}, { interruptOn: undefined }].map((options) => project(script, options).start()),
  );
  const outline = (result) => resultsOf(result).map(({ status, text }) => [status, text]);

  expect(outline(gated).at(-1)[0]).toBe("error");
  expect([gated.stopReason, outline(gated)]).toEqual(["done", outline(free)]);
});

test("an edit of a file that the same reply writes is asked about with the write, and works", async () => {
  const { start, decide, textOf } = project([[write("/new.txt", "draft"), edit("/new.txt", "draft", "final")]]);

  expect(askedIn(await start()).map(({ preview }) => preview?.path)).toEqual(["/new.txt", undefined]);
  await decide(approve, approve);

  expect(textOf("new.txt")).toBe("final");
});

test("an edit of a file that a command of the same reply makes is asked about, and works", async () => {
  const command = { call: "execute", args: { command: "printf draft > new.txt" } };
  const { start, decide, textOf } = project([[command, edit("/new.txt", "draft", "final")]], { hasShell: true });

  expect(askedIn(await start())).toMatchObject([{ name: "edit_file" }]);
  await decide(approve);

  expect(textOf("new.txt")).toBe("final");
});

test.each([
  [approve, "1\n"],
  [{ type: "reject" }, "three\n"],
])("an edit that can apply after all is asked about when it is due (%j)", async (decision, expected) => {
  const { start, decide, at, textOf } = project([[edit("/a.txt", "three", "1"), write("/new.txt", "")]]);
  expect(askedIn(await start())).toMatchObject([{ name: "write_file" }]);
  writeFileSync(at("a.txt"), "three\n");

  expect(askedIn(await decide(approve))).toMatchObject([{ preview: { diff: expect.stringContaining("-three\n+1") } }]);
  expect(textOf("a.txt")).toBe("three\n");
  await decide(decision);

  expect(textOf("a.txt")).toBe(expected);
});

test("a tool of one's own can preview, refuse, or fail to say", async () => {
  const [ask, run] = [vi.fn((_request) => true), vi.fn((_args) => "Saved.")];
  const previews = { a: { path: "/a", diff: "+a" }, b: { refusal: "There is no b." } };
  const preview = ({ row }) => previews[row] ?? Promise.reject(new Error("down"));
  const tools = [
    defineTool({ name: "save", description: "Saves.", schema: z.object({ row: z.string() }), preview, run }),
  ];
  const { start, warnings } = setUp({ ask }, [["a", "b", "c", 4].map((row) => ({ call: "save", args: { row } }))], {
    tools,
  });

  const results = resultsOf(await start());

  expect(ask.mock.calls.map(([request]) => [request.args.row, request.preview])).toEqual([
    ["a", previews.a],
    ["c", undefined],
  ]);
  expect(results.map(({ text }) => text)).toEqual([
    "Saved.",
    "There is no b.",
    "Saved.",
    expect.stringContaining("Bad arguments"),
  ]);
  expect(warnings).toEqual(["The preview of save failed: down"]);
});
