import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import fc from "fast-check";
import { expect, test } from "vitest";
import { glob, grep, play, scratch } from "./helpers.js";

/** A disk with no ripgrep, whose listings come an entry at a time and say nothing of links. */
class PlainDisk extends FilesystemBackend {
  constructor(rootDir: string) {
    super({ rootDir, ripgrep: false });
  }

  override async *list(...query: Parameters<FilesystemBackend["list"]>) {
    yield* super.list(...query);
  }
}

const folder = fc
  .array(fc.constantFrom("a", "b", "secret", "node_modules", "ü"), { maxLength: 3 })
  .map((names) => names.join("/"));
const pathOf = (...names: string[]) => fc.tuple(folder, fc.constantFrom(...names)).map((parts) => join("/", ...parts));
const trees = fc.record({
  files: fc.dictionary(
    pathOf("x.md", "y.md", "x.ts", ".md", "Z", "😀.md", "～.md", "line\nbreak.md"),
    fc.constantFrom("hit", "hit", "miss", "miss", Buffer.from("\ufeffhit", "utf16le")),
    { minKeys: 12, maxKeys: 30 },
  ),
  ignores: fc.dictionary(pathOf(".gitignore"), fc.constantFrom("b/", "*.md\n!y.md", "/x.ts", "to-*"), { maxKeys: 2 }),
  links: fc.dictionary(pathOf("to-1", "to-2.md"), fc.oneof(folder, pathOf("x.md"), fc.constant("../outside")), {
    maxKeys: 5,
  }),
  denied: fc.subarray(["/secret", "/a/secret", "/**/y.md", "/b/**", "/a/to-1"], { minLength: 1, maxLength: 3 }),
});

test("a search of a disk gives what it gives with no shortcut, among links, ignore rules and permissions", async () => {
  const seen: string[] = [];
  await fc.assert(
    fc.asyncProperty(trees, async ({ files, ignores, links, denied }) => {
      const rootDir = join(scratch(), "root");
      const at = (path: string) => (mkdirSync(dirname(join(rootDir, path)), { recursive: true }), join(rootDir, path));
      for (const [path, content] of Object.entries({ ...files, ...ignores, "../outside/x.md": "hit" })) {
        writeFileSync(at(path), content);
      }
      for (const [path, target] of Object.entries(links)) symlinkSync(join(rootDir, target), at(path));
      const permissions = [{ operations: ["read"], paths: denied, mode: "deny" }];
      const search = async (backend: FilesystemBackend, markdown: string) => {
        const calls = [glob("**"), glob(`**/*.${markdown}`), glob(`*/x*.${markdown}`), glob("**", "/to-1")];
        const greps = [grep("hit"), grep("h.t", { regex: true, glob: `*.${markdown}` }), grep("hit", { path: "/a" })];
        return (await play([[...calls, ...greps]], { backend, permissions })).texts;
      };

      const texts = await search(new FilesystemBackend({ rootDir }), "md");

      // A class keeps the files from being picked by their ending.
      const plainTexts = await search(new PlainDisk(rootDir), "m[d]");
      expect(texts).toEqual(plainTexts.map((text) => text.replaceAll("m[d]", "md")));
      seen.push(...texts);
    }),
    { seed: 7, numRuns: 25, endOnFailure: true },
  );
  expect(seen.join("\n")).toMatch(/\/to-1\/.*:\n {2}1: hit/);
});
