import { posix } from "node:path";
import { type Backend, type CallOptions, normalizePath, parentPaths } from "@deep/core";
import { isFlatBackend } from "@deep/core/kit";
import { ABSENT, isRefusal, markOf, readContents, UNKNOWN } from "./contents.js";
import { type Change, MAX_FILES, type ReadLimit } from "./recorder.js";

// What a call to a backend is about to change. Paths are real ones, so that a file has one entry under all its names.

export interface Site extends CallOptions {
  backend: Backend;
  source: string;
  readLimit: ReadLimit;
}

export async function* changesOfWrite(site: Site, given: string, bytes: Uint8Array): AsyncIterable<Change> {
  const change = await changeOf(site, await realPathOf(site, normalizePath(given)));
  const folders = change.from.mark === ABSENT ? await missingFolders(site, change.path) : undefined;
  yield { ...change, to: markOf(bytes), folders };
}

export async function* changesOfRemove(site: Site, given: string, recursive = false): AsyncIterable<Change> {
  const { backend, signal } = site;
  const named = normalizePath(given);
  if (named === "/") return;
  // A link at the end of the path is itself removed.
  const path = posix.join(await realPathOf(site, posix.dirname(named)), posix.basename(named));
  if (await isLink(site, path)) return yield lossOf(site, path);
  if ((await backend.stat(path, { signal }))?.type !== "directory") return yield await changeOf(site, path);
  if (!recursive) return;

  let count = 0;
  for await (const change of changesUnder(site, path)) {
    // The folder's own name tells more than the entry that stands for all that a turn has no room for.
    if (++count === MAX_FILES) return yield lossOf(site, path);
    yield change;
  }
}

/** Level by level where there can be links, since a recursive listing follows them and a removal does not. */
async function* changesUnder(site: Site, folder: string): AsyncIterable<Change> {
  const { backend, signal } = site;
  const recursive = isFlatBackend(backend) && !backend.realPath;
  const outsideLinks: string[] = [];
  const onOutsideLink = (name: string): void => void outsideLinks.push(posix.join(folder, name));
  let isEmpty = true;
  try {
    for await (const { path, type } of backend.list(folder, { signal, recursive, namesOnly: true, onOutsideLink })) {
      isEmpty = false;
      if (await isLink(site, path)) yield lossOf(site, path);
      else if (type === "file") yield await changeOf(site, path);
      else if (!recursive) yield* changesUnder(site, path);
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return yield lossOf(site, folder);
  }
  for (const path of outsideLinks) yield lossOf(site, path);
  if (isEmpty) yield lossOf(site, folder);
}

async function changeOf({ backend, source, readLimit, signal }: Site, path: string): Promise<Change> {
  const from = await readContents(backend, path, { maxBytes: readLimit(source, path), signal });
  return { source, path, from, to: ABSENT };
}

/** The removal of something that no backend can make again. */
function lossOf({ source }: Site, path: string): Change {
  return { source, path, from: { mark: UNKNOWN }, to: ABSENT };
}

async function realPathOf({ backend, signal }: Site, path: string): Promise<string> {
  return (await backend.realPath?.(path, { signal })) ?? path;
}

/** For a path whose folder is a real one. A link that leaves the root is refused. */
async function isLink(site: Site, path: string): Promise<boolean> {
  try {
    return (await realPathOf(site, path)) !== path;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return true;
  }
}

/** A flat backend has no folder without a file in it, so none is left behind there. */
async function missingFolders({ backend, signal }: Site, path: string): Promise<string[] | undefined> {
  if (isFlatBackend(backend)) return undefined;
  const missing: string[] = [];
  for (const folder of parentPaths(path).toReversed()) {
    if (await backend.stat(folder, { signal })) break;
    missing.push(folder);
  }
  return missing.length > 0 ? missing : undefined;
}
