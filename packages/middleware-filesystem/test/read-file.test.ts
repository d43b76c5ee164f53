import { expect, test, vi } from "vitest";
import { BACKENDS, grep, play, read } from "./helpers.js";

test("a page has line numbers, and says how to go on", async () => {
  const files = { "/a": "a\nb\n\nd\n", "/empty": "" };
  const calls = [read("/a", { limit: 2 }), { call: "read_file", args: { path: "/a", offset: "2", limit: null } }];

  const { texts } = await play(
    [[...calls, read("/a", { offset: 4 }), read("/a", { column: 5 }), read("/empty"), read("/")]],
    { files },
  );

  expect(texts).toEqual([
    "1\ta\n2\tb\n[The file has 4 lines. Go on with offset=2.]",
    "3\t\n4\td",
    "! /a has only 4 lines.",
    "! Line 1 has only 1 character.",
    "/empty is empty.",
    "! / is a directory.",
  ]);
});

test("following the notes reaches every character, and never splits one", async () => {
  const lines = ["short", `x${"😀é".repeat(1500)}`, "", "y".repeat(1000), "z".repeat(999), "end"];
  const seen = lines.map(() => "");
  const follow = ({ messages }) => {
    const { text } = messages.at(-1);
    expect(text).not.toMatch(/\p{Surrogate}/u);
    for (const [, line, piece] of text.matchAll(/^(\d+)\t(.*)$/gm)) seen[line - 1] += piece;
    const [, offset, column] = /offset=(\d+)(?:, column=(\d+))?/.exec(text) ?? [];
    return offset ? read("/a", { offset, column }) : "Done.";
  };

  await play([read("/a"), ...Array(20).fill(follow)], {
    files: { "/a": lines.join("\r\n") },
    toolTokenLimitBeforeEvict: 250,
  });

  expect(seen).toEqual(lines);
});

test("a page of a large file reads no further than it must", async () => {
  const backend = BACKENDS.disk();
  await backend.write("/log", Buffer.from("0123456\n".repeat(1_000_000)));
  const reads = vi.spyOn(backend, "read");

  const { texts } = await play([read("/log", { limit: 1 }), read("/log", { offset: 999_999 })], { backend });

  expect(texts).toEqual(["1\t0123456\n[There are more lines. Go on with offset=1.]", "1000000\t0123456"]);
  expect(reads.mock.calls.map(([, { range }]: any) => [range.start / 2 ** 20, range.end - range.start])).toEqual(
    [0, 0, 1, 2, 3, 4, 5, 6, 7].map((start) => [start, 2 ** 20]),
  );
});

test.each([
  ["a CRLF", "\r\n"],
  ["a character", "é\n"],
])("%s at the edge of a chunk is read rightly", async (_, edge) => {
  const files = { "/a": `${"x".repeat(2 ** 20 - 1)}${edge}é\n` };

  const { texts } = await play([[read("/a", { column: 2 ** 20 - 2 })]], { backend: BACKENDS.disk(), files });

  expect(texts).toEqual([`1\tx${edge.trim()}\n2\té`]);
});

test("a legacy byte after a first chunk of ASCII reads as unknown, and an edit keeps it", async () => {
  const backend = BACKENDS.disk();
  const files = { "/a": Buffer.from(`${"x".repeat(2 ** 20)}\nold é\n`, "latin1") };
  const edit = { call: "edit_file", args: { file_path: "/a", old_string: "old", new_string: "new" } };

  const { texts } = await play([[read("/a", { offset: 1 })], [edit]], { backend, files });

  expect(texts[0]).toBe("2\told \ufffd");
  expect(Buffer.from((await backend.read("/a")).bytes.subarray(2 ** 20)).toString("latin1")).toBe("\nnew é\n");
});

test("in a 5 MB line, grep shows a window, and the column from which read_file goes on", async () => {
  const files = { "/min.js": `${"a".repeat(4_000_000)}needle${"b".repeat(1_000_000)}` };

  const { texts } = await play([grep("needle"), read("/min.js", { column: 4_000_000 })], {
    backend: BACKENDS.disk(),
    files,
  });

  expect(texts[0]).toBe(`/min.js:\n  1: [column 3999900] …${"a".repeat(100)}needle${"b".repeat(294)}…`);
  expect(texts[1]).toMatch(/^1\tneedleb+\n\[Line 1 is cut. Go on with offset=0, column=4080000.\]$/);
});

test("a long skill is read whole by default, unless it would crowd a small window", async () => {
  const files = { "/SKILL.md": "A step of the skill.\n".repeat(900) };
  const lastLine = async (call, profile = {}) => (await play([call], { files, profile })).texts[0].split("\n").at(-1);

  expect(await lastLine(read("/SKILL.md"))).toMatch(/^900\t/);
  expect(await lastLine(read("/SKILL.md"), { maxInputTokens: 8192 })).toMatch(/Go on with offset=3\d\d/);
  expect(await lastLine(read("/SKILL.md", { limit: 900 }), { maxInputTokens: 8192 })).toMatch(/^900\t/);
});
