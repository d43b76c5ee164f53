import { stat } from "node:fs/promises";
import { normalizePath } from "@deep/core";
import { type Place, readDirents } from "./list-directory.js";
import { append, locate } from "./locate.js";

const BATCH_SIZE = 256;

/** What ripgrep is told to search, and the files that this stands for. */
export interface Target {
  location: string;
  files: Place[];
}

/**
 * Targets for those of `paths` that are regular files inside the root, and for nothing else: ripgrep would follow any
 * link, and wait on a pipe.
 */
export async function targetsOf(root: string, paths: readonly string[], signal?: AbortSignal): Promise<Target[]> {
  const byDirectory = new Map<string, string[]>();
  for (const path of paths) {
    const prefix = path.slice(0, path.lastIndexOf("/") + 1);
    const siblings = byDirectory.get(prefix) ?? [];
    siblings.push(path);
    byDirectory.set(prefix, siblings);
  }
  const directories = [...byDirectory];
  const targets: Target[][] = [];
  for (let first = 0; first < directories.length; first += BATCH_SIZE) {
    signal?.throwIfAborted();
    const batch = directories.slice(first, first + BATCH_SIZE);
    targets.push(...(await Promise.all(batch.map((each) => targetsIn(root, ...each).catch(() => [])))));
  }
  return targets.flat();
}

/** One listing vouches for all of a directory's plain files, so only the others are looked up one by one. */
async function targetsIn(root: string, prefix: string, paths: string[]): Promise<Target[]> {
  const directory = await locate(root, normalizePath(prefix));
  const dirents = await readDirents(directory);
  const unseen = new Set(paths);
  const files: Place[] = [];
  for (const dirent of dirents) {
    const path = prefix + dirent.name;
    if (dirent.isFile() && unseen.delete(path)) files.push({ path, location: append(directory, dirent.name) });
  }
  // Ripgrep is quicker to find files than to be given them.
  if (files.length === dirents.length) return [{ location: directory, files }];

  const others = await Promise.all([...unseen].map((path) => locateFile(root, path).catch(() => [])));
  return [...files, ...others.flat()].map((file) => ({ location: file.location, files: [file] }));
}

async function locateFile(root: string, path: string): Promise<Place[]> {
  const location = await locate(root, normalizePath(path));
  return (await stat(location)).isFile() ? [{ path, location }] : [];
}
