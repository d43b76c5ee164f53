import assert from "node:assert/strict";
import { assertFails, bytesOf, type Cases, collect, listed, textAt, type WritableBackend, writeAll } from "./checks.js";

const ODD_NAMES = [
  ["[...slug].tsx", "[id].tsx", "a..b", "..a", ".hidden", "with space", " lead", "trail.", "-rf", "$(x)", "it's"],
  ["é.txt", "中文", "😀", "q?x", "h#x", "p%41", "a=b", "a+b", "b\\s", "a*b", "a_b", "a:b", "a|b", "__proto__"],
].flat();

export const fileCases: Cases<WritableBackend> = {
  async "a write is read back, with its size and version"(backend) {
    const { version } = await backend.write("/a/b/c.txt", bytesOf("héllo"));
    assert.equal(await textAt(backend, "/a/b/c.txt"), "héllo");
    assert.equal((await backend.read("/a/b/c.txt")).version, version);
    const { path, type, size, version: listedVersion = version } = (await backend.stat("/a/b/c.txt")) ?? {};
    assert.deepEqual([path, type, size, listedVersion], ["/a/b/c.txt", "file", 6, version]);
  },

  async "any bytes round-trip"(backend) {
    const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    const large = Uint8Array.from({ length: 300_000 }, (_, index) => index % 251);
    for (const bytes of [everyByte, large, new Uint8Array(), bytesOf("a\0b"), bytesOf("\ufeffa\r\n😀")]) {
      await backend.write("/bytes", bytes);
      assert.equal(Buffer.compare((await backend.read("/bytes")).bytes, bytes), 0);
      assert.equal((await backend.stat("/bytes"))?.size, bytes.length);
    }
  },

  async "a range gives those bytes, and the whole file's version"(backend) {
    const { version } = await backend.write("/digits", bytesOf("0123456789"));
    for (const [start, end] of [[2, 5], [7], [8, 99], [10, 12], [50], [3, 3], [0, 1]] as const) {
      const part = await backend.read("/digits", { range: { start, end } });
      assert.deepEqual([new TextDecoder().decode(part.bytes), part.version], ["0123456789".slice(start, end), version]);
    }
  },

  async "the root exists, and parents come with a write"(backend) {
    assert.equal((await backend.stat("/"))?.type, "directory");
    assert.deepEqual(await listed(backend, "/"), []);
    await writeAll(backend, { "/a/b/c": "" });
    assert.equal((await backend.stat("/a/b"))?.type, "directory");
  },

  async "a listing has one level, or all of them, by whole names"(backend) {
    await writeAll(backend, { "/d/a": "1", "/d/sub/b": "22", "/d2/c": "", "/d.txt": "" });
    assert.deepEqual(await listed(backend, "/"), ["/d.txt", "/d/", "/d2/"]);
    assert.deepEqual(await listed(backend, "/d"), ["/d/a", "/d/sub/"]);
    assert.deepEqual(await listed(backend, "/d", true), ["/d/a", "/d/sub/", "/d/sub/b"]);
    assert.equal((await collect(backend.list("/d/sub")))[0]?.size, 2);
  },

  async "what is missing is an error, not empty"(backend) {
    assert.equal(await backend.stat("/missing"), undefined);
    await assertFails(() => backend.read("/missing"), "not_found");
    await assertFails(() => listed(backend, "/missing"), "not_found");
    await assertFails(() => backend.remove("/missing", { recursive: true }), "not_found");
  },

  async "a file is not a directory, nor a directory a file"(backend) {
    await writeAll(backend, { "/d/file": "kept" });
    await assertFails(() => backend.read("/d"), "is_directory");
    await assertFails(() => backend.read("/"), "is_directory");
    await assertFails(() => backend.write("/d", bytesOf("")), "is_directory");
    await assertFails(() => backend.write("/", bytesOf("")), "is_directory");
    await assertFails(() => listed(backend, "/d/file"), "not_directory");
    await assertFails(() => backend.write("/d/file/x/y", bytesOf("")), "not_directory");
    await assertFails(() => backend.read("/d/file/x"), "not_found", "not_directory");
    assert.equal(await backend.stat("/d/file/x"), undefined);
    assert.equal(await textAt(backend, "/d/file"), "kept");
  },

  async "a versioned write lands only on that version"(backend) {
    const first = await backend.write("/v", bytesOf("one"), { ifVersion: null });
    await assertFails(() => backend.write("/v", bytesOf("new"), { ifVersion: null }), "conflict");
    const second = await backend.write("/v", bytesOf("two"), { ifVersion: first.version });
    assert.notEqual(second.version, first.version);
    await assertFails(() => backend.write("/v", bytesOf("old"), { ifVersion: first.version }), "conflict");
    await assertFails(() => backend.write("/gone", bytesOf("old"), { ifVersion: first.version }), "conflict");
    assert.equal(await textAt(backend, "/v"), "two");
    assert.equal(await backend.stat("/gone"), undefined);
  },

  async "of versioned writes at once, exactly one lands"(backend) {
    const { version } = await backend.write("/old", bytesOf("base"));
    for (const [path, ifVersion] of [
      ["/old", version],
      ["/new", null],
    ] as const) {
      const texts = ["a", "b", "c", "d"];
      const outcomes = await Promise.allSettled(texts.map((text) => backend.write(path, bytesOf(text), { ifVersion })));
      assert.deepEqual(
        texts.filter((_, index) => outcomes[index]?.status === "fulfilled"),
        [await textAt(backend, path)],
      );
    }
  },

  async "a directory is removed only when that is asked for, and the root never"(backend) {
    await writeAll(backend, { "/d/a": "", "/d/sub/b": "", "/d2": "", "/e": "" });
    await backend.remove("/e");
    await assertFails(() => backend.remove("/d"), "is_directory");
    await assertFails(() => backend.remove("/", { recursive: true }), "denied");
    await backend.remove("/d", { recursive: true });
    assert.deepEqual(await listed(backend, "/", true), ["/d2"]);
  },

  async "odd names are ordinary"(backend) {
    await writeAll(backend, Object.fromEntries(ODD_NAMES.map((name) => [`/${name}/${name}`, name])));
    assert.deepEqual(await listed(backend, "/"), ODD_NAMES.map((name) => `/${name}/`).sort());
    for (const name of ODD_NAMES) {
      assert.deepEqual(await listed(backend, `/${name}`), [`/${name}/${name}`]);
      assert.equal(await textAt(backend, `/${name}/${name}`), name);
      await backend.remove(`/${name}`, { recursive: true });
    }
    assert.deepEqual(await listed(backend, "/"), []);
  },

  async "every spelling of a path is the same path"(backend) {
    await backend.write("d//./x/../a", bytesOf("text"));
    assert.equal((await backend.stat("d/a"))?.path, "/d/a");
    assert.deepEqual(await listed(backend, "d/"), ["/d/a"]);
  },

  async "no path leaves the root"(backend) {
    for (const path of ["/../x", "../x", "/a/../../x", "/a\0b"]) {
      await assertFails(() => backend.stat(path), "invalid_path");
      await assertFails(() => backend.read(path), "invalid_path");
      await assertFails(() => listed(backend, path), "invalid_path");
      await assertFails(() => backend.write(path, bytesOf("")), "invalid_path");
      await assertFails(() => backend.remove(path), "invalid_path");
    }
  },

  async "an aborted call changes nothing"(backend) {
    await writeAll(backend, { "/a": "kept" });
    const signal = AbortSignal.abort();
    await assert.rejects(async () => backend.write("/a", bytesOf("lost"), { signal }));
    await assert.rejects(async () => backend.remove("/a", { signal }));
    await assert.rejects(async () => backend.read("/a", { signal }));
    assert.equal(await textAt(backend, "/a"), "kept");
  },
};
