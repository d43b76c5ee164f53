import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BackendError } from "@deep/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { BACKENDS, glob, grep, ls, play, read, scratch } from "./helpers.js";

/** A backend with no end of names: each directory lists what `entriesOf` gives. */
function treeOf(entriesOf, extras = {}) {
  return {
    stat: async (path) => ({ path, type: "directory" }),
    list: vi.fn(async function* (path, _options) {
      yield* entriesOf(path);
    }),
    read: (path) => Promise.reject(new BackendError("not_found", path)),
    ...extras,
  };
}

test("grep shows context once, and counts", async () => {
  const files = { "/a": "1\n2\nhit\n4\nhit\n6\n7\n8\nhit", "/d/b.ts": "hit" };

  const { texts } = await play(
    [[grep("hit", { path: "/a", context: 1 }), grep("hit", { output_mode: "count" }), grep("hit", { glob: "*.ts" })]],
    { files },
  );

  expect(texts).toEqual([
    "/a:\n  2- 2\n  3: hit\n  4- 4\n  5: hit\n  6- 6\n  8- 8\n  9: hit",
    "/a: 3\n/d/b.ts: 1",
    "/d/b.ts:\n  1: hit",
  ]);
});

test("a glob recurses only with **, and may be absolute", async () => {
  const files = { "/a.ts": "", "/d/b.ts": "", "/d/c.js": "" };
  const calls = [
    glob("*.ts"),
    glob("/**/*.ts"),
    glob("/d/*.{ts,js}", "/d"),
    glob("./b.ts", "d"),
    glob("d/[bx].ts"),
    glob("no.ts"),
  ];

  expect((await play([calls], { files })).texts).toEqual([
    "/a.ts",
    "/a.ts\n/d/b.ts",
    "/d/b.ts\n/d/c.js",
    "/d/b.ts",
    "/d/b.ts",
    "No matches.",
  ]);
});

test("hundreds of thousands of hits stop at the bound, which is mentioned only if there are more", async () => {
  const files = { "/many": "hit\n".repeat(300_000), "/two": "two\ntwo" };

  const { texts } = await play([[grep("hit"), grep("hit", { max_count: 3 }), grep("two")]], { files, grepMaxCount: 2 });

  expect(texts[0]).toMatch(/^\/many:\n {2}1: hit\n {2}2: hit\n\[Stopped at 2, and there are more/);
  expect(texts[1]).toContain("3: hit\n[Stopped at 3");
  expect(texts[2]).toBe("/two:\n  1: two\n  2: two");
});

test("long results stop at a size, and say so", async () => {
  const files = { "/a": `hit${"x".repeat(400)}\n`.repeat(6000) };

  const { texts } = await play([grep("hit", { max_count: 10_000 })], { files });

  expect(texts[0]).toMatch(/\[Stopped after 2000000 characters.*$/);
});

test("a huge directory stops at the bounds, and says so", async () => {
  const backend = treeOf(function* () {
    for (let index = 0; ; index++) yield { path: `/${index}`, type: "file", size: 0 };
  });

  const { texts } = await play([[ls(), glob("*")]], { backend });

  for (const text of texts) expect(text).toMatch(/\[Stopped at 1000, .*\n\[Stopped after 200000 files/);
});

test("a slow search stops at its deadline, and says so", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const backend = BACKENDS.disk();
  vi.spyOn(backend, "grep").mockImplementation(() => {
    vi.advanceTimersByTime(121_000);
    throw new Error("The native search failed.");
  });

  const { texts } = await play([grep("hit")], { backend, files: { "/a": "hit\nhit", "/b": "hit" } });

  expect(texts[0]).toBe("/a:\n  1: hit\n[Stopped after 120 seconds. Narrow the search.]");
});

test("pathological patterns end, and bad ones are explained", async () => {
  const files = { [`/${"a".repeat(200)}`]: `${"a".repeat(5000)}!` };
  const calls = [
    grep("^(a+)+$", { regex: true }),
    glob(`${"*a".repeat(12)}*b`),
    grep("(?=a)", { regex: true }),
    grep("a\nb"),
  ];

  const { texts } = await play([calls], { files });

  expect(texts).toEqual([
    "No matches.",
    ...["too long", "look-around", "line break"].map((hint) => expect.stringContaining(hint)),
  ]);
});

test("links inside the root are followed, loops are not, and nothing outside is named", async () => {
  const [backend, outside] = [BACKENDS.disk(), scratch()];
  writeFileSync(join(outside, "private"), "hit");
  await backend.write("/real/a", Buffer.from("hit"));
  for (const [name, target] of Object.entries({ alias: "real", out: outside, "real/up": "..", self: "self" })) {
    symlinkSync(target, join(backend.rootDir, name));
  }

  const { texts } = await play(
    [[glob("**"), grep("hit", { output_mode: "count" }), glob("out/*"), ls("/out"), read("/out/private")]],
    { backend },
  );

  const note = "[Links that lead in a loop were not followed.]";
  expect(texts.slice(0, 2)).toEqual([`/alias/a\n/real/a\n${note}`, `/alias/a: 1\n/real/a: 1\n${note}`]);
  for (const text of texts.slice(2)) expect(text).toMatch(/^! \/out\S* follows a link that leaves the root.$/);
});

test("a disk's ignored directories are never listed, and a store is listed once", async () => {
  const disk = BACKENDS.disk();
  const lists = vi.spyOn(disk, "list");
  await play([glob("**")], {
    backend: disk,
    files: { "/.gitignore": "dist", "/dist/a": "", "/node_modules/a": "", "/d/a": "" },
  });
  expect(lists.mock.calls.map(([path]) => path)).toEqual(["/", "/d"]);

  const store = treeOf(() =>
    ["/d", "/d/e", "/d/e/f"].map((path) => ({ path, type: path === "/d/e/f" ? "file" : "directory" })),
  );
  expect((await play([glob("**")], { backend: store })).texts).toEqual(["/d/e/f"]);
  expect(store.list).toHaveBeenCalledOnce();
});

test.each([
  ["unavailable", "! /d cannot be reached right now."],
  ["denied", "No matches.\n[Some files or directories could not be read.]"],
] as const)("a directory that is %s does not pass for empty", async (code, expected) => {
  const entriesOf = (path) => {
    if (path === "/d") throw new BackendError(code, path);
    return [{ path: "/d", type: "directory" }];
  };

  const { texts } = await play([[glob("**"), grep("a")]], {
    backend: treeOf(entriesOf, { realPath: async (path) => path }),
  });

  expect(texts).toEqual([expected, expected]);
});
