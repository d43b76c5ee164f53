import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { onTestFinished } from "vitest";

/** A backend on `<scratch>/root`. A `{ link }` makes a link, and a path that starts with `../` lies outside. */
export function disk(files = {}, options = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "deep-disk-")));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const rootDir = join(scratch, "root");
  mkdirSync(rootDir);
  const at = (path) => join(rootDir, path);
  for (const [path, content] of Object.entries<any>(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    if (typeof content.link === "string") symlinkSync(content.link, at(path));
    else writeFileSync(at(path), content);
  }
  return { backend: new FilesystemBackend({ rootDir, ...options }), rootDir, at };
}

export async function pathsOf(items) {
  const paths: string[] = [];
  for await (const { path } of items) paths.push(path);
  return paths.sort();
}
