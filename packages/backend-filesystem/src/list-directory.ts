import type { Dirent, Stats } from "node:fs";
import { lstat, realpath, stat } from "node:fs/promises";
import type { CallOptions, Entry } from "@deep/core";
import { ignoreMissing, toBackendError } from "./disk-errors.js";
import type { Folders } from "./folders.js";
import { append, isInside } from "./locate.js";
import { SCRATCH_NAME } from "./write-file.js";

const BATCH_SIZE = 256;
/** In UTF-16 units. No system finds a path of this length too long. */
const SAFE_PATH_LENGTH = 255;

export type ListOptions = CallOptions & {
  recursive?: boolean;
  namesOnly?: boolean;
  onOutsideLink?: (name: string) => void;
};

interface Place {
  path: string;
  location: string;
}

export interface Child {
  entry: Entry;
  location: string;
  isLink: boolean;
}

/**
 * Lists what can be opened, a batch at a time: not links that leave the root or lead nowhere, nor pipes, sockets and
 * devices.
 */
export async function* listDirectory(
  folders: Folders,
  start: Place,
  { recursive, namesOnly, onOutsideLink, signal }: ListOptions,
): AsyncIterable<Child[]> {
  const { root } = folders;
  const pending = [start];
  const followed = new Set<string>();
  for (const directory of pending) {
    const dirents = await folders.read(directory.location).catch((error) => {
      const failure = toBackendError(error, directory.path);
      if (directory !== start && failure.code === "not_found") return [];
      throw failure;
    });
    for (let first = 0; first < dirents.length; first += BATCH_SIZE) {
      signal?.throwIfAborted();
      const children: Child[] = [];
      const inspections: Promise<Child | undefined>[] = [];
      for (const dirent of dirents.slice(first, first + BATCH_SIZE)) {
        if (SCRATCH_NAME.test(dirent.name)) continue;
        const child = namesOnly && recognize(directory, dirent);
        if (child) children.push(child);
        else inspections.push(inspect(root, directory, dirent.name, directory === start ? onOutsideLink : undefined));
      }
      for (const child of await Promise.all(inspections)) if (child) children.push(child);
      for (const { entry, location, isLink } of children) {
        if (entry.type === "directory" && !isLink) folders.note(entry.path, location);
      }
      yield children;

      for (const { entry, location, isLink } of recursive ? children : []) {
        if (entry.type === "file") continue;
        if (isLink) {
          // Each target once, and never one above the link: links can then neither loop nor multiply.
          if (followed.has(location) || isInside(directory.location, location)) continue;
          followed.add(location);
        }
        pending.push({ path: entry.path, location });
      }
    }
  }
}

export function entryOf(path: string, stats: Stats): Entry | undefined {
  const modifiedAt = stats.mtime.toISOString();
  if (stats.isDirectory()) return { path, type: "directory", modifiedAt };
  return stats.isFile() ? { path, type: "file", size: stats.size, modifiedAt } : undefined;
}

/** A plain file or directory, from what its parent says of it. `undefined` if it takes `inspect` to be sure. */
function recognize(directory: Place, dirent: Dirent): Child | undefined {
  const location = append(directory.location, dirent.name);
  const type = dirent.isFile() ? "file" : dirent.isDirectory() ? "directory" : undefined;
  // A name that is not UTF-8 comes with U+FFFD in it, and cannot be opened by that spelling.
  if (!type || dirent.name.includes("\ufffd") || location.length > SAFE_PATH_LENGTH) return undefined;
  return { entry: { path: append(directory.path, dirent.name, "/"), type }, location, isLink: false };
}

async function inspect(
  root: string,
  directory: Place,
  name: string,
  onOutsideLink: ListOptions["onOutsideLink"],
): Promise<Child | undefined> {
  const childAt = (location: string, stats: Stats, isLink: boolean): Child | undefined => {
    const entry = entryOf(append(directory.path, name, "/"), stats);
    return entry && { entry, location, isLink };
  };
  const location = append(directory.location, name);
  const stats = await lstat(location).catch(ignoreMissing);
  if (!stats?.isSymbolicLink()) return stats && childAt(location, stats, false);
  try {
    const target = await realpath(location);
    if (isInside(target, root)) return childAt(target, await stat(target), true);
    onOutsideLink?.(name);
    return undefined;
  } catch {
    return undefined;
  }
}
