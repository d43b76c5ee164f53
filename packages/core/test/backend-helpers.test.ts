import { StateBackend } from "@deep/backend-state";
import * as core from "@deep/core";
import { runMiddleware } from "@deep/testing";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";

const { BackendError, DeepError, decodeText, detectTextFormat, encodeName, encodeText, isWithin, normalizePath } = core;
const seeded = { seed: 3, numRuns: 300 };

describe("paths", () => {
  test.each([
    ["", "/"],
    ["a//b/", "/a/b"],
    ["./a/../b", "/b"],
    ["/a..b/...", "/a..b/..."],
    ["/[...slug]/é x", "/[...slug]/é x"],
  ])("%j is %j", (path, normal) => {
    expect(normalizePath(path)).toBe(normal);
  });

  test.each(["..", "/a/../..", "a\0", "\ud800", "é".repeat(128), "/a".repeat(2049)])("path %# is invalid", (path) => {
    expect(() => normalizePath(path)).toThrow(expect.objectContaining({ code: "invalid_path" }));
  });

  test("a normal path stays as it is, and lies within exactly its parents", () => {
    const names = fc.array(fc.constantFrom("a", "ab", ".", "", "...", "é"), { maxLength: 6 });
    const property = fc.property(names, names, (one, other) => {
      const [path, directory] = [one, other].map((each) => normalizePath(each.join("/")));
      expect(normalizePath(path)).toBe(path);
      expect(isWithin(path, directory)).toBe(["/", ...core.parentPaths(path), path].includes(directory));
    });
    fc.assert(property, seeded);
  });

  test("an encoded name is plain, and can be decoded", () => {
    const property = fc.property(
      fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("_", "_005f", "a.b")),
      (text) => {
        const name = encodeName(text);
        expect(name).toMatch(/^[\w-]+$/);
        expect(name === "_" ? "" : name.replace(/_(.{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))).toBe(
          text,
        );
      },
    );
    fc.assert(property, seeded);
  });
});

describe("text", () => {
  test.each([
    ["utf-8", false, Buffer.from("café €\r\n")],
    ["utf-8", true, Buffer.from("\ufeffcafé €\r\n")],
    ["utf-16le", true, Buffer.from("\ufeffcafé €\r\n", "utf16le")],
    ["utf-16le", false, Buffer.from("café €\r\n", "utf16le")],
    ["utf-16be", true, Buffer.from("\ufeffcafé €\r\n", "utf16le").swap16()],
    ["windows-1252", false, Buffer.from("caf\xe9 \x80\r\n", "latin1")],
  ])("%s with bom %s is recognised", (encoding, bom, bytes) => {
    expect(detectTextFormat(bytes)).toEqual({ encoding, bom });
    expect(decodeText(bytes, detectTextFormat(bytes)!)).toBe("café €\r\n");
  });

  test.each(["PK\x03\x04\x14\0\0\0\x08\0", "%PDF-1.7\ntext", "\x89PNG\r\n\x1a\n", "\0\0\0\0"])(
    "%j is binary",
    (content) => {
      expect(detectTextFormat(Buffer.from(content, "latin1"))).toBeUndefined();
    },
  );

  test("a stray NUL does not make text binary", () => {
    expect(detectTextFormat(Buffer.from("a long line of a log\0\nand another"))?.encoding).toBe("utf-8");
  });

  test("the start of a file may end inside a character", () => {
    expect(detectTextFormat(Buffer.from("aé").subarray(0, 2), { partial: true })?.encoding).toBe("utf-8");
  });

  test("whatever is read as text is written back byte for byte, and so is any record", () => {
    const marks = fc.constantFrom(
      [],
      [0xff, 0xfe],
      [0xfe, 0xff],
      [0xef, 0xbb, 0xbf],
      [0xef, 0xbb, 0xbf, 0xef, 0xbb, 0xbf],
    );
    const property = fc.property(marks, fc.uint8Array({ maxLength: 12 }), (mark, rest) => {
      const bytes = Uint8Array.from([...mark, ...rest]);
      const format = detectTextFormat(bytes);
      expect(format ? encodeText(decodeText(bytes, format), format) : bytes).toEqual(bytes);
      expect(core.fileRecordBytes(JSON.parse(JSON.stringify(core.createFileRecord(bytes))))).toEqual(bytes);
    });
    fc.assert(property, seeded);
  });

  test("text that the encoding cannot hold is refused", () => {
    expect(() => encodeText("中", { encoding: "windows-1252", bom: false })).toThrow(
      '"中" cannot be written in windows-1252',
    );
  });
});

test("errors are known across two copies of core", async () => {
  vi.resetModules();
  const copy = await import("@deep/core");
  class OwnError extends DeepError {}

  expect(copy.BackendError).not.toBe(BackendError);
  expect(new copy.BackendError("denied", "/a")).toBeInstanceOf(BackendError);
  expect(new copy.BackendError("denied", "/a")).toBeInstanceOf(DeepError);
  expect(new DeepError("thread_busy", "")).not.toBeInstanceOf(BackendError);
  expect(new DeepError("thread_busy", "")).not.toBeInstanceOf(OwnError);
});

test.each([
  ["a/../b", "/.deep/a_002f_002e_002e_002fb"],
  ["é".repeat(200), expect.stringMatching(/^\/\.deep\/~\w{64}$/)],
])("internal files go into the thread's own directory, which ignores itself (%#)", async (thread_id, directory) => {
  const saving = core.defineMiddleware({
    name: "saving",
    beforeAgent: async (_, runtime) =>
      void (await core.saveInternalFile(core.backendFor(runtime), runtime, { name: "a", text: "text" })),
  });

  const { files } = (await runMiddleware(saving, { backend: new StateBackend(), configurable: { thread_id } }))
    .result as any;

  expect(Object.entries<any>(files).map(([path, { content }]) => [core.parentPaths(path)[1], content])).toEqual([
    [directory, "*\n"],
    [directory, "text"],
  ]);
});

test.each([
  [
    "overflow",
    {
      name: "ValidationException",
      message: "Input is too long for requested model.",
      $metadata: { httpStatusCode: 400 },
    },
  ],
  [
    "overflow",
    new Error("[400] The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."),
  ],
  ["overflow", { status: 400, error: { message: "the request exceeds the available context size" } }],
  ["rate_limit", { name: "ThrottlingException", message: "Too many tokens, please wait before trying again." }],
  ["rate_limit", { status: 400, message: "Your credit balance is too low." }],
  ["auth", { status: 400, message: "API key not valid." }],
  ["transient", new Error("wrapped", { cause: Object.assign(new Error("read"), { code: "ECONNRESET" }) })],
  ["transient", { error: { type: "overloaded_error" } }],
  ["other", new TypeError("x is not a function")],
  ["other", undefined],
])("a model error is %s (%#)", (kind, error) => {
  expect(core.classifyModelError(error)).toEqual({ kind });
});
