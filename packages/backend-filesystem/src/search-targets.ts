import type { Dirent } from "node:fs";
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { normalizePath } from "@deep/core";
import type { Folders } from "./folders.js";
import { append, locate } from "./locate.js";

const BATCH_SIZE = 256;

/** What ripgrep is told to search, and the files that this stands for. */
export interface Target<Location = string | undefined> {
  /** `undefined` for files that ripgrep must not be given. */
  location: Location;
  paths: string[];
  /** Set if it is a directory, which stands for all of its own files. Their paths start with this. */
  prefix?: string;
}

/**
 * Each of `paths` is in one target. Only regular files inside the root get a location: ripgrep would follow any link,
 * and wait on a pipe.
 */
export async function targetsOf(folders: Folders, paths: readonly string[], signal?: AbortSignal): Promise<Target[]> {
  const byDirectory = new Map<string, string[]>();
  for (const path of paths) {
    const prefix = path.slice(0, path.lastIndexOf("/") + 1);
    const siblings = byDirectory.get(prefix);
    if (siblings) siblings.push(path);
    else byDirectory.set(prefix, [path]);
  }
  const directories = [...byDirectory];
  const targets: Target[][] = [];
  for (let first = 0; first < directories.length; first += BATCH_SIZE) {
    signal?.throwIfAborted();
    const batch = directories
      .slice(first, first + BATCH_SIZE)
      .map(([prefix, own]) => targetsIn(folders, prefix, own).catch(() => [{ location: undefined, paths: own }]));
    targets.push(...(await Promise.all(batch)));
  }
  return targets.flat();
}

/** One listing vouches for all of a directory's plain files, so only the others are looked up one by one. */
async function targetsIn(folders: Folders, prefix: string, paths: string[]): Promise<Target[]> {
  const directory = await folders.locate(normalizePath(prefix));
  const dirents = (await folders.read(directory)).filter((dirent) => !dirent.isDirectory());
  const names = paths.map((path) => path.slice(prefix.length));
  // Ripgrep is quicker to find files than to be given them. `resolve` drops the slash that the root's location ends in.
  if (areAllFiles(names, dirents)) return [{ location: resolve(directory), paths, prefix }];

  const plain = new Set(dirents.filter(isPlain).map(({ name }) => name));
  const targetOf = async (name: string): Promise<Target> => ({
    location: plain.has(name)
      ? append(directory, name)
      : await locateFile(folders.root, prefix + name).catch(() => undefined),
    paths: [prefix + name],
  });
  return Promise.all(names.map(targetOf));
}

/** Both are nearly always sorted alike. If they are not, the search only takes a little longer. */
function areAllFiles(names: string[], dirents: Dirent[]): boolean {
  return names.length === dirents.length && dirents.every((dirent, at) => isPlain(dirent) && dirent.name === names[at]);
}

/** Two names that are not UTF-8 can read alike, with U+FFFD in them. */
function isPlain(dirent: Dirent): boolean {
  return dirent.isFile() && !dirent.name.includes("\ufffd");
}

async function locateFile(root: string, path: string): Promise<string | undefined> {
  const location = await locate(root, normalizePath(path));
  return (await stat(location)).isFile() ? location : undefined;
}
