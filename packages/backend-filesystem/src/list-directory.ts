import type { Stats } from "node:fs";
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { CallOptions, Entry } from "@deep/core";
import { ignoreMissing, toBackendError } from "./disk-errors.js";
import { isInside } from "./locate.js";
import { SCRATCH_NAME } from "./write-file.js";

const BATCH_SIZE = 256;

interface Place {
  path: string;
  location: string;
}

/** Lists what can be opened: not links that leave the root or lead nowhere, nor pipes, sockets and devices. */
export async function* listDirectory(
  root: string,
  start: Place,
  { recursive, signal }: CallOptions & { recursive?: boolean },
): AsyncIterable<Entry> {
  const pending = [start];
  const followed = new Set<string>();
  for (const directory of pending) {
    const names = await readdir(directory.location).catch((error) => {
      const failure = toBackendError(error, directory.path);
      if (directory !== start && failure.code === "not_found") return [];
      throw failure;
    });
    for (let first = 0; first < names.length; first += BATCH_SIZE) {
      signal?.throwIfAborted();
      const batch = names.slice(first, first + BATCH_SIZE).filter((name) => !SCRATCH_NAME.test(name));
      for (const child of await Promise.all(batch.map((name) => inspect(root, directory, name)))) {
        const entry = child && entryOf(child.path, child.stats);
        if (!entry) continue;
        yield entry;
        if (!recursive || entry.type === "file") continue;
        if (child.isLink) {
          // Each target once, and never one above the link: links can then neither loop nor multiply.
          if (followed.has(child.location) || isInside(directory.location, child.location)) continue;
          followed.add(child.location);
        }
        pending.push({ path: child.path, location: child.location });
      }
    }
  }
}

export function entryOf(path: string, stats: Stats): Entry | undefined {
  const modifiedAt = stats.mtime.toISOString();
  if (stats.isDirectory()) return { path, type: "directory", modifiedAt };
  return stats.isFile() ? { path, type: "file", size: stats.size, modifiedAt } : undefined;
}

async function inspect(
  root: string,
  directory: Place,
  name: string,
): Promise<(Place & { stats: Stats; isLink: boolean }) | undefined> {
  const path = posix.join(directory.path, name);
  const location = join(directory.location, name);
  const stats = await lstat(location).catch(ignoreMissing);
  if (!stats?.isSymbolicLink()) return stats && { path, location, stats, isLink: false };
  try {
    const target = await realpath(location);
    return isInside(target, root) ? { path, location: target, stats: await stat(target), isLink: true } : undefined;
  } catch {
    return undefined;
  }
}
