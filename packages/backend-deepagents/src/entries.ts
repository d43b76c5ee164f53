import { BackendError, type Entry, isWithin, normalizePath, parentPaths } from "@deep/core";
import type { FileInfo } from "./protocol.js";
import type { Remote, Target } from "./remote.js";

/** Their protocol has no codes, so only the words tell a missing file from a refused one. */
const MISSING = /not found|not exist|no such|ENOENT|ENOTDIR/i;

export function refusalOf(path: string, error: string): BackendError {
  return MISSING.test(error)
    ? new BackendError("not_found", path)
    : new BackendError("denied", path, { message: error });
}

/** What their `ls` shows of a directory. For most of their backends, a missing one is empty. */
export async function listEntries(remote: Remote, target: Target): Promise<Entry[]> {
  const { error, files = [] } = await remote.ls(target);
  if (error) throw refusalOf(target.path, error);
  const directory = await remote.nameOf(target);
  const entries = files.map((info) => entryOf(info, directory, target.path));
  return [...new Map(entries.map((entry) => [entry.path, entry])).values()].filter(({ path }) => path !== target.path);
}

/** Their listings spell paths in several ways, which agree in the last name. A route may lie several levels down. */
function entryOf({ path, is_dir, size, modified_at }: FileInfo, theirDirectory: string, directory: string): Entry {
  const names = path.split("/").filter(Boolean);
  const depth = theirDirectory.split("/").filter(Boolean).length;
  const isSpelledOut = path.startsWith("/") && isWithin(path, theirDirectory);
  const own = normalizePath(`${directory}/${(isSpelledOut ? names[depth] : names.at(-1)) ?? ""}`);
  const isDirectory = is_dir === true || path.endsWith("/") || (isSpelledOut && names.length > depth + 1);
  if (isDirectory) return { path: own, type: "directory" };
  return { path: own, type: "file", size: size ?? 0, modifiedAt: modified_at || undefined };
}

/** The entry of a path, as listings show it. Their protocol has no `stat`. */
export async function findEntry(remote: Remote, target: Target): Promise<Entry | undefined> {
  const { path } = target;
  const leadsToRoute = remote.theirs.routePrefixes?.some((route) => isWithin(route, path));
  if (path === "/" || leadsToRoute) return { path, type: "directory" };
  const parent = parentPaths(path).at(-1) ?? "/";
  const siblings = await listEntries(remote, { ...target, path: parent }).catch(ignoreRefusal);
  const entry = siblings?.find((each) => each.path === path);
  if (entry) return entry;
  // A guard may hide the parent and show this.
  const children = await listEntries(remote, target).catch(ignoreRefusal);
  return children?.length ? { path, type: "directory" } : undefined;
}

export function ignoreRefusal(error: unknown): undefined {
  if (error instanceof BackendError && ["not_found", "denied"].includes(error.code)) return undefined;
  throw error;
}
