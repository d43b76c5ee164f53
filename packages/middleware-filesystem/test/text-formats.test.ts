import { describe, expect, test } from "vitest";
import { BACKENDS, edit, grep, play, read, write } from "./helpers.js";

const utf8 = (text) => Buffer.from(text);
const latin1 = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["CRLF and a BOM", utf8("\ufeffa\r\n"), "ü\nb\n", utf8("\ufeffü\r\nb\r\n"), "byte order mark and CRLF line ends"],
  ["a BOM that the content repeats", utf8("\ufeffa"), "\ufeffb", utf8("\ufeffb"), "byte order mark."],
  ["UTF-16", utf16("a\r\n"), "中\n", utf16("中\r\n"), "utf-16le encoding"],
  ["Windows-1252", latin1("éè"), "ü", latin1("ü"), "windows-1252 encoding"],
  ["an encoding that is too small", latin1("éè"), "中", utf8("中"), "now is"],
  ["one stray byte", latin1("a\xff"), "ü", utf8("ü"), "now is"],
  ["one CRLF among LFs", utf8("a\r\nb\nc\n"), "x\n", utf8("x\n"), /to \/a\.$/],
  ["line ends that the content spells out", utf8("a\r\n"), "x\r\ny\n", utf8("x\r\ny\n"), /to \/a\.$/],
])("a write over a file with %s", async (_, before, content, after, note) => {
  const { texts, stored } = await play([read("/a"), write("/a", content)], { files: { "/a": before } });

  expect(stored["/a"]).toEqual(after);
  expect(texts[1]).toMatch(note);
});

describe("UTF-8 with a stray byte", () => {
  const damaged = (start, end) => Buffer.concat([utf8(start), Buffer.of(0xff), utf8(end)]);
  const files = { "/a": damaged("\ufeffcafé\r\nx", "y\r\nend\r\n"), "/b": "other" };
  const run = (script) => play(script, { backend: BACKENDS.disk(), files });

  test("is read and searched as UTF-8", async () => {
    const { texts } = await run([read("/a"), grep("café")]);

    expect(texts).toEqual(["1\tcafé\n2\tx\ufffdy\n3\tend", "/a:\n  1: café"]);
  });

  test("is edited as UTF-8, and keeps that byte", async () => {
    const { stored } = await run([edit("/a", "café", "grün\n中")]);

    expect(stored["/a"]).toEqual(damaged("\ufeffgrün\r\n中\r\nx", "y\r\nend\r\n"));
  });

  test("refuses an edit across that byte, and says why", async () => {
    const { texts, stored } = await run([edit("/a", "x\ufffdy", "ü")]);

    expect(texts[0]).toMatch(/^! .*not valid UTF-8/);
    expect(stored["/a"]).toEqual(files["/a"]);
  });

  test("that is ASCII otherwise takes no new accent until that byte is gone", async () => {
    const script = [edit("/a", "b", "ü"), edit("/a", "b", "c"), edit("/a", "ÿ", ""), edit("/a", "c", "ü")];

    const { texts, stored } = await play(script, { files: { "/a": damaged("a", "b") } });

    expect(texts[0]).toMatch(/^! .*one byte that is not valid UTF-8/);
    expect(stored["/a"]).toEqual(utf8("aü"));
  });
});
