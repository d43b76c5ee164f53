import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BACKENDS, edit, meddle, play, PNG, read, write } from "./helpers.js";

async function edited(content, oldText, newText, replaceAll = false) {
  const { texts, stored } = await play([edit("/a", oldText, newText, replaceAll)], { files: { "/a": content } });
  return { reply: texts[0], content: String(stored["/a"]) };
}

test.each([
  ["trailing spaces in the file", "a  \nb\t\nc \n", "a\nb\nc", "a\nB\nc", "a  \nB\nc \n"],
  ["trailing spaces in the edit", "a\nb\n", "a \nb ", "A\nB", "A\nB\n"],
  ["typographic quotes", "“hi”\nit’s\n", '"hi"\nit\'s', '"hi"\nit is', "“hi”\nit is\n"],
  ["accents that are characters of their own", "e\u0301\nb", "é\nb", "é\nc", "e\u0301\nc"],
  ["a no-break space", "1\u00a0km", "1 km", "2 km", "2 km"],
  ["an exact match beside a near one", "'a' ‘a’", "'a'", "b", "b ‘a’"],
  ["mixed line ends", "a\r\nb\nc\r\nd\n", "a\nb\nc", "a\nb\nC\nx", "a\r\nb\nC\r\nx\r\nd\n"],
  ["a line end at either edge", "a\r\nb\r\nc", "\nb\n", "\n", "a\r\nc"],
  ["a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
  ["a CR that is spelled out", "a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
  ["an empty file", "", "", "a\n", "a\n"],
])("an edit copes with %s", async (_, before, oldText, newText, after) => {
  expect((await edited(before, oldText, newText)).content).toBe(after);
});

test.each([
  ["is absent", "one\nconst total = 1;\nend\nfar", "const totals = 2;", "are:\n1\tone\n2\tconst total = 1;\n3\tend"],
  ["occurs twice", "a\nb\na", "a", "2 times, at lines 1, 3"],
  ["overlaps itself", "aaa", "aa", "2 times"],
  ["nearly occurs twice", "‘a’\n‘a’", "'a'", "2 times with other quotes"],
  ["ends in a space that the file lacks", "ab", "a ", "not in the file"],
  ["occurs without end", "a".repeat(200_000), "a", "too many"],
  ["is empty", "a", "", "is empty"],
  ["is the new text", "new", "new", "change nothing"],
  ["is half a character", "😀", "\ud83d", "cannot be written"],
  ["is in a binary file", "\0\0\0a", "a", "binary"],
])("an old_string that %s is refused", async (_, before, oldText, hint) => {
  const { reply, content } = await edited(before, oldText, "new");

  expect(reply).toMatch(/^! /);
  expect(reply).toContain(hint);
  expect(content).toBe(before);
});

test("replace_all agrees with a plain replacement, in either line end, and the diff leads to the result", async () => {
  const text = (minLength) =>
    fc.string({ unit: fc.constantFrom("a", "b", "\n", " ", "$&", "é"), minLength, maxLength: 5 });
  const cases = fc
    .sample(fc.tuple(text(0), text(1), text(0), text(0), fc.constantFrom("\n", "\r\n")), { seed: 7, numRuns: 60 })
    .filter(([, oldText, newText]) => oldText !== newText)
    .map(([head, oldText, newText, tail, end], index) => {
      const plain = `\n${head}${oldText}${tail}${oldText}`;
      const [before, after] = [plain, plain.split(oldText).join(newText)].map((each) => each.replaceAll("\n", end));
      return { path: `/${index}`, oldText, newText, before, after };
    });
  const files = Object.fromEntries(cases.map(({ path, before }) => [path, before]));

  const { stored, results } = await play(
    [cases.map(({ path, oldText, newText }) => edit(path, oldText, newText, true))],
    { files },
  );

  expect(cases.map(({ path }) => String(stored[path]))).toEqual(cases.map(({ after }) => after));
  const patched = cases.map(({ before }, index) =>
    applyPatch(before, results[index].artifact, { autoConvertLineEndings: false }),
  );
  expect(patched).toEqual(cases.map(({ after }) => after));
});

test("edits that reach one file by different links all land", async () => {
  const backend = BACKENDS.disk();
  const names = ["a", "b", "c", "d"];
  for (const name of names) symlinkSync("file", join(backend.rootDir, name));

  await play([names.map((name) => edit(name, name, name.toUpperCase()))], { backend, files: { "/file": "abcd" } });

  expect(readFileSync(join(backend.rootDir, "file"), "utf8")).toBe("ABCD");
});

test("a write gives a diff, of a new file or an old one", async () => {
  const { results } = await play([write("/a", "one\n"), write("/a", "two\n")]);

  expect(results.map(({ artifact }) => artifact)).toEqual([
    "--- /dev/null\n+++ b/a\n@@ -0,0 +1,1 @@\n+one\n",
    "--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-one\n+two\n",
  ]);
});

test("a write that has already landed, as before a crash, succeeds", async () => {
  const { texts } = await play([read("/a"), meddle("/a", "new"), write("/a", "new")], { files: { "/a": "old" } });

  expect(texts[1]).toBe("Wrote 3 bytes to /a.");
});

test("base64 is decoded only for an image or a PDF with such a name", async () => {
  const data = PNG.toString("base64");
  const { stored } = await play([[write("/a.png", data), write("/a.txt", data)]], {
    files: { "/a.png": "", "/a.txt": "" },
  });

  expect(stored).toEqual({ "/a.png": PNG, "/a.txt": Buffer.from(data) });
});
