import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { testBackend } from "@deep/testing";
import { describe, expect, test } from "vitest";
import { disk, pathsOf } from "./helpers.js";

const bytes = (text) => Buffer.from(text);
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const everyCall = (backend, path) => [
  () => backend.stat(path),
  () => backend.read(path),
  () => backend.write(path, bytes("x")),
  () => pathsOf(backend.list(path)),
  () => backend.realPath(path),
];

testBackend(() => disk().backend, { test });

describe("writes", () => {
  test("keep the mode, and leave nothing behind", async () => {
    const { backend, at } = disk({ "run.sh": "old" });
    chmodSync(at("run.sh"), 0o751);

    await backend.write("/run.sh", bytes("new"));
    await failure(backend.write("/run.sh", bytes("lost"), { ifVersion: "stale" }));

    expect(statSync(at("run.sh")).mode & 0o777).toBe(0o751);
    expect(readdirSync(at("."))).toEqual(["run.sh"]);
  });

  test("are never seen half done", async () => {
    const contents = ["a", "b"].map((letter) => letter.repeat(1_500_000));
    const { backend, at } = disk({ file: contents[0] });
    const writer = { isDone: false };
    const writes = Promise.all([1, 0, 1, 0].map((index) => backend.write("/file", bytes(contents[index]))));
    void writes.finally(() => (writer.isDone = true));

    while (!writer.isDone) {
      expect(contents.includes(readFileSync(at("file"), "utf8"))).toBe(true);
      expect(await pathsOf(backend.list("/"))).toEqual(["/file"]);
    }
  });

  test("with a version lose no update across processes", async () => {
    const { rootDir, at } = disk({ count: "0" });
    const program = fileURLToPath(new URL("count-up.ts", import.meta.url));

    await Promise.all(
      [1, 2].map(() => promisify(execFile)(process.execPath, ["--import", "tsx", program, rootDir, "2", "40"])),
    );

    expect(readFileSync(at("count"), "utf8")).toBe("80");
  }, 90_000);

  test("wait for another process's lock, and take over a dead one's", async () => {
    const lock = `.deep-${createHash("sha256").update("file").digest("hex").slice(0, 16)}.lock`;
    const { backend, at } = disk({ file: "old", [lock]: "" });

    await expect(backend.write("/file", bytes("early"), { signal: AbortSignal.timeout(100) })).rejects.toThrow(
      "timeout",
    );
    utimesSync(at(lock), 0, 0);
    await backend.write("/file", bytes("new"));

    expect([readdirSync(at(".")), readFileSync(at("file"), "utf8")]).toEqual([["file"], "new"]);
  });

  test.each([3, 2_000_000])("notice another program's change to a file of %i bytes", async (size) => {
    const { backend, at } = disk();
    const { version } = await backend.write("/file", Buffer.alloc(size, "a"), { ifVersion: null });
    expect((await backend.read("/file")).version).toBe(version);

    writeFileSync(at("file"), Buffer.alloc(size, "b"));
    utimesSync(at("file"), 0, 0);

    expect((await failure(backend.write("/file", bytes("x"), { ifVersion: version }))).code).toBe("conflict");
  });
});

describe("links", () => {
  test("inside the root are followed, kept by a write, and removed without their target", async () => {
    const { backend, at } = disk({
      "real/a": "old",
      file: { link: "real/a" },
      folder: { link: "../root/real" },
      new: { link: "real/b" },
    });

    await backend.write("/file", bytes("new"));
    await backend.write("/new", bytes("made"));

    expect([lstatSync(at("file")).isSymbolicLink(), lstatSync(at("new")).isSymbolicLink()]).toEqual([true, true]);
    expect(await pathsOf(backend.list("/folder"))).toEqual(["/folder/a", "/folder/b"]);
    expect(await backend.realPath("/folder/no/such")).toBe("/real/no/such");
    await backend.remove("/folder", { recursive: true });
    expect(readFileSync(at("real/a"), "utf8")).toBe("new");
  });

  test("that leave it are refused alike whatever is there, and are not listed", async () => {
    const { backend, at } = disk({
      "../root-2/private": "kept",
      out: { link: "../root-2" },
      up: { link: ".." },
      file: { link: "../root-2/private" },
      dangling: { link: "../root-2/new" },
    });

    for (const path of ["/out", "/out/private", "/out/missing/x", "/file", "/dangling", "/up/root"]) {
      for (const call of everyCall(backend, path)) {
        expect(await failure(call())).toMatchObject({
          code: "denied",
          message: `${path} follows a link that leaves the root.`,
        });
      }
    }
    expect((await failure(backend.remove("/out/private"))).code).toBe("denied");
    expect(await pathsOf(backend.list("/", { recursive: true }))).toEqual([]);
    expect([readdirSync(at("../root-2")), readFileSync(at("file"), "utf8")]).toEqual([["private"], "kept"]);
  });

  test("in a loop end", async () => {
    const { backend } = disk({
      self: { link: "self" },
      odd: { link: "no/../odd" },
      "a/up": { link: ".." },
      "a/b": { link: "../b" },
      "b/a": { link: "../a" },
    });

    for (const call of [...everyCall(backend, "/self"), ...everyCall(backend, "/odd")]) {
      expect((await failure(call())).message).toContain("loop of links");
    }
    expect(await pathsOf(backend.list("/", { recursive: true }))).toEqual([
      "/a",
      "/a/b",
      "/a/b/a",
      "/a/up",
      "/b",
      "/b/a",
      "/b/a/b",
      "/b/a/up",
    ]);
  });

  test("may lead to the root itself", async () => {
    const { at } = disk({ a: "a", "../alias": { link: "root" } });

    expect(await new FilesystemBackend({ rootDir: at("../alias") }).realPath("/a")).toBe("/a");
  });
});

test("a pipe is neither opened nor listed", async () => {
  const { backend, at } = disk();
  execFileSync("mkfifo", [at("pipe")]);

  expect((await failure(backend.read("/pipe"))).code).toBe("denied");
  expect((await failure(backend.write("/pipe", bytes("")))).code).toBe("denied");
  expect(await pathsOf(backend.list("/"))).toEqual([]);
});

test("a range of a large file is read alone", async () => {
  const { backend } = disk({ large: `${"a".repeat(3_000_000)}end` });

  const { bytes: end } = await backend.read("/large", { range: { start: 3_000_000 } });

  expect([Buffer.from(end).toString(), end.buffer.byteLength]).toEqual(["end", 3]);
});

test("a missing root is an error with no host path in it, until a write makes it", async () => {
  const { at } = disk();
  const backend = new FilesystemBackend({ rootDir: at("later") });

  for (const call of [() => pathsOf(backend.list("/")), () => backend.read("/a"), () => backend.remove("/a")]) {
    expect((await failure(call())).message).toMatch(/^(The root folder|\/a) does not exist/);
  }
  await backend.write("/a", bytes(""));
  expect(await pathsOf(backend.list("/"))).toEqual(["/a"]);
});

test("bad options are refused", () => {
  expect(() => new FilesystemBackend({ rootDir: "" })).toThrow("rootDir");
  expect(() => new FilesystemBackend({ rootDir: ".", virtualMode: false } as any)).toThrow("virtualMode");
});

test("a listing of names only has the same entries", async () => {
  const links = { in: { link: "d" }, out: { link: "../private" }, broken: { link: "nowhere" } };
  const { backend, at } = disk({ "d/a": "", "../private": "", ".deep-0123456789abcdef.tmp": "", ...links });
  execFileSync("mkfifo", [at("pipe")]);
  writeFileSync(Buffer.concat([Buffer.from(at("not-utf-8")), Buffer.of(0xff)]), "");

  for (const namesOnly of [false, true]) {
    expect(await pathsOf(backend.list("/", { recursive: true, namesOnly }))).toEqual(["/d", "/d/a", "/in", "/in/a"]);
  }
});
