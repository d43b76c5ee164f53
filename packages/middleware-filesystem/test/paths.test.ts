import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { describe, expect, test } from "vitest";
import { BACKENDS, edit, glob, grep, ls, play, read, remove, scratch, write } from "./helpers.js";

describe("a host path under the root", () => {
  test("names the same file on a disk with no shell, by the root's link or by its target", async () => {
    const [real, link] = [scratch(), join(scratch(), "link")];
    symlinkSync(real, link);
    const script = [write(`${link}/d/a`, "1"), edit(`${real}/d/a`, "1", "2"), ls(real), grep("2", { path: link })];

    const { texts } = await play([script], { backend: new FilesystemBackend({ rootDir: link }) });

    expect(texts).toEqual(["Wrote 1 byte to /d/a.", "Edited /d/a at line 1.", "/d/ (directory)", "/d/a:\n  1: 2"]);
    expect(readdirSync(real)).toEqual(["d"]);
  });

  test("reaches a mounted disk, and obeys the rules on its place there", async () => {
    const disk = BACKENDS.disk();
    const backend = new CompositeBackend(BACKENDS.state(), { "/notes/": disk });
    const permissions = [{ operations: ["write"], paths: ["/notes/locked"], mode: "deny" }];

    const { texts } = await play([[write(`${disk.rootDir}/a`, "1"), write(`${disk.rootDir}/locked`, "1")]], {
      backend,
      permissions,
    });

    expect(texts).toEqual(["Wrote 1 byte to /notes/a.", "! You may not write /notes/locked."]);
  });

  test("works as a source of memory and of skills", async () => {
    const backend = BACKENDS.disk();
    const { rootDir } = backend;
    mkdirSync(join(rootDir, "skills/tidy"), { recursive: true });
    writeFileSync(join(rootDir, "skills/tidy/SKILL.md"), "---\nname: tidy\ndescription: Tidies.\n---\n");
    writeFileSync(join(rootDir, "AGENTS.md"), "Use tabs.");
    const middleware = [
      createMemoryMiddleware({ sources: [join(rootDir, "AGENTS.md")] }),
      createSkillsMiddleware({ sources: [join(rootDir, "skills")] }),
    ];

    const { requests } = await play([], { backend, middleware });

    expect(requests[0].system).toContain("Use tabs.");
    expect(requests[0].system).toContain("(/skills/tidy/SKILL.md)");
  });
});

test("beside a shell, a path such as /tmp/x or ~/x is answered with where commands see it", async () => {
  const shell = BACKENDS.subprocess();
  const { root } = shell.shell;
  const backend = new CompositeBackend(shell, { "/home/": BACKENDS.store() });
  const outside = [write("/tmp/x.js", "1"), write("~/x", "1"), read("/etc/hosts"), ls("/var")];
  const inside = [write("tmp/y", "1"), write(`${root}/tmp/z`, "1"), write("/home/a", "1"), read("/src/a")];

  const { texts } = await play([[...outside, ...inside]], { backend });

  const places = texts.map((text) => /to commands, this path is (.*)\.$/.exec(text)?.[1]);
  expect(places.slice(0, 4)).toEqual(["/tmp/x.js", "/~/x", "/etc/hosts", "/var"].map((path) => root + path));
  expect(places.slice(4)).toEqual(inside.map(() => undefined));
});

test("a path that ends in a slash does not become a file", async () => {
  expect((await play([write("/d/", ""), ls()])).texts).toEqual([
    expect.stringMatching(/^! .*directory/),
    "/ is empty.",
  ]);
});

describe.each(["state", "disk"])("on %s, a name with other spaces or accents", (kind) => {
  const [stored, typed] = ["/cafe\u0301/9.41\u202fAM.txt", "/caf\u00e9/9.41 AM.txt"];
  const run = (script, options = {}) =>
    play(script, { backend: BACKENDS[kind](), files: { [stored]: "a" }, ...options });

  test("is found by the tools that read and edit", async () => {
    const calls = [edit(typed, "a", "b"), read(typed), ls("/caf\u00e9"), glob(typed), grep("b", { path: typed })];

    const { texts } = await run([calls]);

    expect(texts).toEqual([`Edited ${stored} at line 1.`, "1\tb", `${stored} (1 byte)`, stored, `${stored}:\n  1: b`]);
  });

  test("is only pointed out by those that would destroy it", async () => {
    const result = await run([remove(typed), write(typed, "new")]);

    for (const text of result.texts) expect(text).toContain(String.raw`"/cafe\u0301/9.41\u202fAM.txt"`);
    expect(String(result.stored[stored])).toBe("a");
  });

  test("is not guessed when two fit, nor revealed when it is denied", async () => {
    const files = { "/a\u00a0b": "1", "/a\u202fb": "2", "/c\u00a0d": "3" };
    const permissions = [{ operations: ["read"], paths: ["/c\u00a0d"], mode: "deny" }];

    const { texts } = await run([[read("/a b"), read("/c d")]], { files, permissions });

    expect(texts).toEqual(["! /a b does not exist.", "! /c d does not exist."]);
  });
});

test("beside a shell, a call that succeeds under /tmp says that it was the workspace's", async () => {
  const backend = BACKENDS.subprocess();
  const calls = [
    ls("/tmp"),
    grep("zzz", { path: "/tmp" }),
    glob("/tmp/*"),
    read("/tmp/a"),
    remove("/tmp/a"),
    ls("tmp"),
  ];

  const { texts } = await play(calls, { backend, files: { "/tmp/a": "a" } });

  const places = texts.map((text) =>
    /^[^!].*\n.*this path is (.*)\.$/s.exec(text)?.[1]?.replace(backend.shell.root, "root"),
  );
  expect(places).toEqual(["root/tmp", "root/tmp", "root/tmp", "root/tmp/a", "root/tmp/a", undefined]);
});
