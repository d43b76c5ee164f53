import { BackendError, type Entry, isWithin, normalizePath, parentPaths } from "@deep/core";
import type { FileInfo } from "./protocol.js";
import type { Remote, Target } from "./remote.js";

/** Their protocol has no codes, so only the words tell a missing file from a refused one. */
const MISSING = /not found|not exist|no such|ENOENT|ENOTDIR/i;

export function refusalOf(path: string, error: string): BackendError {
  return MISSING.test(error)
    ? new BackendError("not_found", path, { cause: error })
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
  const siblings = await listEntries(remote, parentOf(target)).catch(noEntries);
  const entry = siblings.find((each) => each.path === path);
  if (entry) return entry;
  // A guard may hide the parent and show this. But a flat backend may list all of its files, whatever the path.
  const children = await listEntries(remote, target).catch(noEntries);
  return children.length > 0 && namesOf(children) !== namesOf(siblings) ? { path, type: "directory" } : undefined;
}

/** Whether their `ls` is sure that nothing has this path. One that is refused, or fails, is not. */
export function isAbsent(remote: Remote, target: Target): Promise<boolean> {
  return listEntries(remote, parentOf(target)).then(
    (siblings) => siblings.every(({ path }) => path !== target.path),
    (error: unknown) =>
      error instanceof BackendError && (error.code === "not_found" || /ENOENT|ENOTDIR/.test(error.message)),
  );
}

export function parentOf(target: Target): Target {
  return { ...target, path: parentPaths(target.path).at(-1) ?? "/" };
}

function namesOf(entries: Entry[]): string {
  return entries.map(({ path }) => path.slice(path.lastIndexOf("/"))).join("");
}

/** The model did not ask for this listing, so an `ls` that refuses it, or throws, must not fail the call. */
function noEntries(error: unknown): Entry[] {
  if (error instanceof BackendError) return [];
  throw error;
}

export function ignoreRefusal(error: unknown): undefined {
  if (error instanceof BackendError && ["not_found", "denied"].includes(error.code)) return undefined;
  throw error;
}
