import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { disk, pathsOf } from "./helpers.js";

const files = { "-hit": "a.c", miss: "abc", utf16: Buffer.from("a.c", "utf16le") };
const paths = ["/-hit", "/miss", "/utf16"];

afterEach(() => {
  vi.doUnmock("@vscode/ripgrep");
  vi.unstubAllEnvs();
});

test("ripgrep rules out the files that cannot match", async () => {
  const { backend } = disk(files);

  expect(await pathsOf(backend.grep({ pattern: "A.C", ignoreCase: true, paths }))).toEqual(["/-hit", "/utf16"]);
  expect(await pathsOf(backend.grep({ pattern: "^\\w{3}$", regex: true, paths }))).toEqual(["/miss", "/utf16"]);
});

test("none is ruled out if it is off, or refuses the pattern", async () => {
  expect(await pathsOf(disk(files, { ripgrep: false }).backend.grep({ pattern: "x", paths }))).toEqual(paths);
  expect(await pathsOf(disk(files).backend.grep({ pattern: "x\\n", regex: true, paths }))).toEqual(paths);
});

test("it is given no pipe, and no file outside the root", async () => {
  const { backend, at } = disk({ ...files, "../private": "yes", out: { link: "../private" } });
  execFileSync("mkfifo", [at("pipe")]);

  for (const pattern of ["yes", "no"]) {
    expect(await pathsOf(backend.grep({ pattern, paths: ["/miss", "/out", "/pipe"] }))).toEqual(["/out", "/pipe"]);
  }
});

test("without the package it is taken from the PATH, but not from inside the root", async () => {
  const { rgPath } = await import("@vscode/ripgrep");
  const { rootDir, at } = disk({ ...files, "bin/rg": { link: rgPath } });
  vi.resetModules();
  vi.doMock("@vscode/ripgrep", () => Promise.reject(new Error("Not installed")));
  const { FilesystemBackend } = await import("@deep/backend-filesystem");
  const search = () => pathsOf(new FilesystemBackend({ rootDir }).grep({ pattern: "a.c", paths }));

  vi.stubEnv("PATH", dirname(rgPath));
  expect(await search()).toEqual(["/-hit", "/utf16"]);
  vi.stubEnv("PATH", at("bin"));
  expect(await search()).toEqual(paths);
});

test("a whole directory is searched as its files would be, hidden and ignored ones too", async () => {
  const whole = { "d/.ignore": "*", "d/.hidden": "hit", "d/hit": "hit", "d/miss": "", "e/hit": "hit", "e/miss": "" };
  const { backend } = disk({ ...whole, alias: { link: "d" }, "e/link": { link: "miss" } });
  const paths = [...Object.keys(whole), "alias/hit", "alias/miss", "e/link"].map((path) => `/${path}`);

  const kept = await pathsOf(backend.grep({ pattern: "hit", paths }));

  expect(kept).toEqual(["/alias/hit", "/d/.hidden", "/d/hit", "/e/hit"]);
});

test("more files than one command line holds are all searched", async () => {
  const names = Array.from({ length: 800 }, (_, index) => String(index).padStart(200, "0"));
  const { backend } = disk({ other: "", ...Object.fromEntries(names.map((name) => [name, name])) });
  const paths = names.map((name) => `/${name}`);

  const kept = await pathsOf(backend.grep({ pattern: "99", paths }));

  expect(kept).toEqual(paths.filter((path) => path.includes("99")));
});

test("a search reads each folder once, and the next one sees what has changed since", async () => {
  const { backend, at } = disk({ "src/a": "a", "../private/secret": "b" });
  const first = { purpose: { kind: "glob", pattern: "**", directory: "/" } } as const;
  await pathsOf(backend.list("/", { ...first, recursive: true }));

  writeFileSync(at("src/b"), "b");
  expect(await pathsOf(backend.list("/src", first))).toEqual(["/src/a"]);
  expect(await pathsOf(backend.list("/src", structuredClone(first)))).toEqual(["/src/a", "/src/b"]);

  rmSync(at("src"), { recursive: true });
  symlinkSync(at("../private"), at("src"));
  await expect(pathsOf(backend.list("/src", structuredClone(first)))).rejects.toMatchObject({ code: "denied" });
});
