import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { expect, test } from "vitest";
import { BACKENDS, edit, execute, glob, grep, ls, play, read, remove, write } from "./helpers.js";

const deny = (paths, operations = ["read", "write"]) => ({ operations, paths: [paths].flat(), mode: "deny" });
const allow = (path) => ({ operations: ["read", "write"], paths: [path] });
const isRefusal = (text) => text.startsWith("! You may not");
const everyUse = (path) => [
  read(path),
  write(path, "x"),
  edit(path, "s", "x"),
  remove(path),
  ls(path),
  grep("s", { path }),
];

test.each([
  ["/secret/**", "/secret/.key"],
  ["/secret/**", "/secret/a\nb"],
  ["/secret/", "/secret/d/key"],
  ["/**/.env", "/.env"],
  ["/**/*.{pem,key}", "/a.pem"],
  ["/(a)/[...b]/*", "/(a)/[...b]/c"],
])("denying %j hides %j from every tool", async (pattern, path) => {
  const files = { [path]: "s", "/open": "s" };

  const { texts, stored } = await play([[glob("**"), grep("s", { output_mode: "count" })], everyUse(`/x/..${path}`)], {
    files,
    permissions: [deny(pattern)],
  });

  expect(texts.slice(0, 2)).toEqual(["/open", "/open: 1"]);
  expect(texts.slice(2).filter(isRefusal)).toHaveLength(6);
  expect(String(stored[path])).toBe("s");
});

test("rules hold for what a link leads to", async () => {
  const backend = BACKENDS.disk();
  for (const [name, target] of Object.entries({ file: "secret/key", folder: "secret", dangling: "secret/new" })) {
    symlinkSync(target, join(backend.rootDir, name));
  }
  const script = [
    [ls(), glob("**"), grep("s")],
    [...everyUse("/file"), ...everyUse("/folder/key"), write("/dangling", "x")],
  ];

  const { texts } = await play(script, { backend, files: { "/secret/key": "s" }, permissions: [deny("/secret/**")] });

  expect(texts.slice(0, 3)).toEqual(["/ is empty.", "No matches.", "No matches."]);
  expect(texts.slice(3).filter(isRefusal)).toHaveLength(13);
});

test("the first rule decides, and the way to what is allowed stays open", async () => {
  const files = { "/home/work/a": "", "/home/b": "", "/etc/c": "" };

  const { texts } = await play([[ls(), ls("/home"), glob("**"), ls("/etc"), ls("/missing")]], {
    files,
    permissions: [allow("/home/work/**"), deny("/**")],
  });

  expect(texts).toEqual([
    "/home/ (directory)",
    "/home/work/ (directory)",
    "/home/work/a",
    "! You may not read /etc.",
    "! You may not read /missing.",
  ]);
});

test("of several lists, each must allow", async () => {
  const permissions = [[deny("/a")], [], [allow("/a"), deny("/b")]];

  const { texts } = await play([[write("/a", ""), write("/b", ""), write("/c", "")]], { permissions });

  expect(texts.map(isRefusal)).toEqual([true, true, false]);
});

test("a directory that holds a protected file is not deleted, nor is the file named", async () => {
  const files = { "/d/a": "", "/d/sub/key.pem": "", "/e/a": "" };

  const { texts, stored } = await play([[remove("/d"), remove("/e")]], {
    files,
    permissions: [deny("/**/*.pem", ["write"])],
  });

  expect(texts).toEqual(["! /d holds files that you may not delete. Nothing was deleted.", "Deleted /e."]);
  expect(Object.keys(stored)).toEqual(["/d/a", "/d/sub/key.pem"]);
});

test("a file that may only be written shows through neither an edit nor a diff", async () => {
  const { texts, results } = await play([edit("/a", "secre", "x"), write("/a", "new")], {
    files: { "/a": "secret" },
    permissions: [deny("/a", ["read"])],
  });

  expect(texts).toEqual([
    "! You may not read /a.",
    "Wrote 3 bytes to /a. It replaced an existing file that you had not read.",
  ]);
  expect(results[1].artifact).toBeUndefined();
});

test("under /.deep, other threads' files are closed, and this thread's can be read whatever the rules", async () => {
  const files = { "/.deep/mine/a": "s", "/.deep/other/a": "s" };
  const backend = BACKENDS.disk();
  symlinkSync(".deep/other/a", join(backend.rootDir, "link"));
  const closed = [...everyUse("/.deep/other/a"), read("/link"), remove("/.deep"), write("/.deep/mine/a", "x")];

  const open = await play([[glob(".deep/**"), ls("/.deep"), grep("s")], closed], { backend, files });
  const strict = await play([read("/.deep/mine/a")], { files, permissions: [deny("/**")] });

  expect(open.texts.slice(0, 3)).toEqual(["/.deep/mine/a", "/.deep/mine/ (directory)", "No matches."]);
  expect(open.texts.slice(3).filter(isRefusal)).toHaveLength(closed.length);
  expect(strict.texts).toEqual(["1\ts"]);
});

test.each([
  [[{ ...deny("/a"), mode: "denied" }], "permissions[0].mode"],
  [[[{ operations: ["read"], paths: ["/a"], mod: "deny" }]], '"mod"'],
  [[deny("a/**")], "permissions[0].paths[0]"],
  [[deny("/a/../b")], '".."'],
  [[deny("/a", ["delete"])], "operations"],
])("a mistyped rule is an error at build: %j", (permissions: any, hint) => {
  expect(() => createFilesystemMiddleware({ permissions })).toThrow(hint);
});

test("rules that a shell could get round are an error at build", () => {
  const build = (backend, options) => () =>
    createAgent({ model: scriptedModel([]), backend, middleware: [createFilesystemMiddleware(options)] });
  const shell = BACKENDS.subprocess();
  const mounted = new CompositeBackend(shell, { "/memories/": BACKENDS.store() });

  expect(build(shell, { permissions: [deny("/a")] })).toThrow("commands can reach /a");
  expect(build(undefined, { backend: shell, permissions: [deny("/a")] })).toThrow("commands can reach /a");
  expect(build(mounted, { permissions: [[deny("/memories/**")], [deny("/memories*/**")]] })).toThrow(
    "commands can reach",
  );
  expect(build(mounted, { permissions: [deny("/memories/**")] })).not.toThrow();
  expect(build(shell, { permissions: [deny("/a")], tools: ["read_file"] })).not.toThrow();
});

test("where a function gives the shell, no command runs", async () => {
  const [shell, disk] = [BACKENDS.subprocess(), BACKENDS.disk()];
  const permissions = [deny("/a")];
  await expect(play([execute("touch ran")], { backend: () => shell, permissions })).rejects.toThrow(
    "commands can reach",
  );

  let backend = disk;
  const switchAndRun = () => ((backend = shell), execute("touch ran"));
  await expect(play([switchAndRun], { backend: () => backend, permissions })).rejects.toThrow("commands can reach");
  expect(await shell.stat("/ran")).toBeUndefined();
});

test.each([
  ["disk", "/d/key"],
  ["disk", "/d"],
  ["disk", "/**/k*"],
  ["subprocess", "/d/*"],
])("on %s, denying the host path of %s covers the file under both its names", async (kind, pattern) => {
  const backend = BACKENDS[kind]();
  const host = `${backend.rootDir}/d/key`;
  // A file at the rule's literal path must not make the rule mean only that file.
  const files = { "/d/key": "s", "/open": "s", [`${backend.rootDir}/d/key`]: "decoy" };
  const permissions = [deny(backend.rootDir + pattern)];
  const model = scriptedModel([[read(host), read("/d/key"), write("d/key", "x"), grep("s")], "Done."]);
  for (const [path, text] of Object.entries(files)) await backend.write(path, Buffer.from(text));
  const middleware = [createFilesystemMiddleware({ permissions, tools: ["read_file", "write_file", "grep"] } as any)];

  const { messages } = await createAgent({ model, backend, middleware }).invoke({ messages: "Go." });

  const texts = messages.filter(({ type }) => type === "tool").map(({ text }) => text);
  expect(texts).toEqual([
    `You may not read ${host}.`,
    "You may not read /d/key.",
    "You may not write /d/key.",
    "/open:\n  1: s",
  ]);
});

test("a host path in an allow rule lifts a deny on a host path, and none on the backend's own", async () => {
  const disk = BACKENDS.disk();
  const { rootDir } = disk;
  const backend = new CompositeBackend(BACKENDS.state(), { "/m/": disk });
  const files = { "/m/src/a": "a", "/m/src/own": "o", "/m/b": "b" };
  const permissions = [allow(`${rootDir}/src/**`), deny(`${rootDir}/**`), deny("/m/src/own")];

  const { texts } = await play([["src/a", "src/own", "b"].map((name) => read(`${rootDir}/${name}`))], {
    backend,
    files,
    permissions,
  });

  expect(texts).toEqual(["1\ta", "! You may not read /m/src/own.", "! You may not read /m/b."]);
});
