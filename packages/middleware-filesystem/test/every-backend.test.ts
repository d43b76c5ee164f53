import { describe, expect, test } from "vitest";
import { BACKENDS, edit, glob, grep, ls, meddle, play, PNG, read, remove, write } from "./helpers.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const latin1 = (text) => Buffer.from(text, "latin1");

describe.each(Object.entries(BACKENDS))("on %s", (_, createBackend) => {
  const run = (files, script, options = {}) => play(script, { backend: createBackend(), files, ...options });

  test("the calls of one turn land in order", async () => {
    const turn = [write("/src/a", "one two"), edit("src/a", "one", "1"), edit("/src/a", "two", "2"), read("/src/a")];
    const { texts } = await run({}, [[...turn, grep("1 2"), remove("/src/a"), read("/src/a")]]);

    expect(texts.slice(3)).toEqual(["1\t1 2", "/src/a:\n  1: 1 2", "Deleted /src/a.", "! /src/a does not exist."]);
  });

  test("a file that changed after it was read is not written over, even after an edit, until it is read again", async () => {
    const script = [read("/a"), meddle("/a", "theirs"), write("/a", "x"), edit("/a", "s", "s!"), write("/a", "x")];
    const { texts, stored } = await run({ "/a": "old" }, [...script, read("/a"), write("/a", "y"), write("/a", "z")]);

    const refusal = "! /a changed after you read it. Read it again, then redo the write.";
    expect(texts.slice(1, 5)).toEqual([refusal, "Edited /a at line 1.", refusal, "1\ttheirs!"]);
    expect(String(stored["/a"])).toBe("z");
  });

  test("an edit keeps the encoding and the line ends", async () => {
    const forms = {
      "/crlf": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
      "/cr": (text) => Buffer.from(text.replaceAll("\n", "\r")),
      "/bom": (text) => Buffer.from(`\ufeff${text}`),
      "/utf16le": (text) => utf16(text.replaceAll("\n", "\r\n")),
      "/utf16be": (text) => utf16(text).swap16(),
      "/legacy": latin1,
    };
    const filesOf = (text) => Object.fromEntries(Object.entries(forms).map(([path, encode]) => [path, encode(text)]));
    const paths = Object.keys(forms);
    const script = [paths.map((path) => edit(path, "é\nb", "è\n$&\n$$")), paths.map((path) => read(path))];

    const { texts, stored } = await run(filesOf("é\nb\nü\n"), [...script, edit("/legacy", "ü", "中")]);

    expect(stored).toEqual(filesOf("è\n$&\n$$\nü\n"));
    expect(texts.slice(6)).toEqual([
      ...paths.map(() => "1\tè\n2\t$&\n3\t$$\n4\tü"),
      '! "中" cannot be written in windows-1252.',
    ]);
  });

  test("odd names and relative paths are ordinary", async () => {
    const paths = ["/src/(shop)/[...slug]/a..b.ts", "/src/[id]/é x.ts", "/src/i/.../z.ts"];
    const script = [paths.map((path) => write(path.slice(1), "hi")), glob("**/*.ts"), glob("src/(shop)/[...slug]/*")];

    const { texts } = await run({}, [
      ...script,
      ls("src/[id]"),
      grep("hi", { path: "src/[id]", output_mode: "count" }),
    ]);

    expect(texts.slice(3)).toEqual([paths.join("\n"), paths[0], `${paths[1]} (2 bytes)`, `${paths[1]}: 1`]);
  });

  test("what is missing, outside or the root is an error", async () => {
    const calls = [
      ls("/no"),
      glob("*", "/no"),
      glob("no/*"),
      grep("a", { path: "/no" }),
      remove("/no"),
      edit("/no", "a", "b"),
    ];
    const { texts, stored } = await run({ "/a": "a" }, [
      calls,
      [read("../a"), glob("../*"), glob("*/../../*"), remove("/x/..")],
    ]);

    expect(texts.slice(0, 6)).toEqual(calls.map(() => "! /no does not exist."));
    expect(texts.slice(6).join("\n")).toMatch(
      /^! .*leaves the root.\n! .*leaves the root.\n! .*wildcard.\n! The root cannot/,
    );
    expect(stored).toHaveProperty(["/a"]);
  });

  test("hidden files are searched; .git, node_modules and ignored files only when they are named", async () => {
    const shown = ["/.hidden", "/src/a.ts", "/src/keep.log"];
    const skipped = ["/.git/x", "/node_modules/m/x.js", "/dist/x.js", "/out/x", "/a.log", "/src/b.log", "/src/gen/x"];
    const files = {
      ...Object.fromEntries([...shown, ...skipped].map((path) => [path, "hit"])),
      "/.gitignore": "dist/\r\n*.log\r\nout/*\r\n",
      "/src/.gitignore": "!keep.log\n/gen\n",
    };
    const find = (options) => grep("hit", { output_mode: "files_with_matches", ...options });
    const named = [
      find({ path: "/dist" }),
      find({ path: "/out" }),
      find({ path: "/a.log" }),
      glob("**/node_modules/**"),
    ];

    const { texts } = await run(files, [[find({}), find({ path: "/src", glob: "!*.ts" }), glob("**/*.js"), ...named]]);

    expect(texts).toEqual([
      shown.join("\n"),
      "/src/keep.log",
      "No matches.\n[Ignored, and searched only if given as the path: /dist, /node_modules, /src/gen]",
      "/dist/x.js",
      "/out/x",
      "/a.log",
      skipped[1],
    ]);
  });

  test("a search sees every encoding, skips binary files, and has one dialect", async () => {
    const files = {
      "/ascii": "cafe 7\n<tag> a&b\n",
      "/binary": "\0\0\0café 7",
      "/crlf": "café 7\r\n",
      "/digits": "cafe ٧\n",
      "/legacy": latin1("café 7\n"),
      "/utf16": utf16("CAFÉ 7\r\n"),
    };
    const cases = [
      ["café", {}, "crlf legacy"],
      ["café", { ignore_case: true }, "crlf legacy utf16"],
      [" 7", {}, "ascii crlf legacy utf16"],
      ["c.f.$", {}, ""],
      ["\\d$", { regex: true }, "ascii crlf legacy utf16"],
      ["caf\\b", { regex: true }, "crlf legacy"],
      ["^(?i)caf\\W ", { regex: true }, "crlf legacy utf16"],
      ["a[x&&y]b", { regex: true }, "ascii"],
      ["g\\> ", { regex: true }, "ascii"],
      ["\\Q<tag>\\E", { regex: true }, "ascii"],
    ] as const;

    const { texts } = await run(files, [
      cases.map(([pattern, options]) => grep(pattern, { ...options, output_mode: "files_with_matches" })),
    ]);

    expect(texts).toEqual(
      cases.map(([, , names]) => names.replace(/(\w+)/g, "/$1").replaceAll(" ", "\n") || "No matches."),
    );
  });

  test("what a file is, is decided by its content", async () => {
    const files = { "/zip.txt": "PK\x03\x04\0\0\0", "/photo": PNG, "/text.png": "plain" };
    const { texts, results } = await run(files, [Object.keys(files).map((path) => read(path))]);

    expect([texts[0], texts[2]]).toEqual(["/zip.txt is a binary file of 7 bytes, not text.", "1\tplain"]);
    expect(results[1].content[1]).toEqual({ type: "image", mimeType: "image/png", data: PNG.toString("base64") });
  });

  test("an oversized result is saved, can be read and searched, and stays out of listings", async () => {
    const saved = ({ messages }) => /\/\.deep\/\S+\.txt/.exec(messages.at(-1).text)![0];
    const again = (request) => [
      read(saved(request), { offset: 150, limit: 1 }),
      grep("150:", { path: "/.deep" }),
      ls(),
      glob("**"),
    ];

    const { texts } = await run({ "/a": "hit\n".repeat(200) }, [grep("hit"), again], {
      toolTokenLimitBeforeEvict: 100,
    });

    expect(texts[1]).toContain("151\t  150: hit");
    expect(texts[2]).toContain("151:   150: hit");
    expect(texts.slice(3).join()).not.toContain(".deep");
  });
});
