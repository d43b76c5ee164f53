import { posix } from "node:path";
import { BackendError, type Entry, isWithin, parentPaths } from "@deep/core";
import { type EntryInfo, FileNotFoundError, FileType, type Sandbox } from "e2b";

const MAX_LINKS = 40;

/** What a file call works with. */
export interface Disk {
  files: Sandbox["files"];
  rootDir: string;
  signal: AbortSignal | undefined;
}

export interface Located {
  /** Where the path is in the sandbox, with every link followed. */
  location: string;
  info?: EntryInfo;
  isUnderFile?: boolean;
}

/** The file API has no root of its own, so this follows links itself. Throws `denied` if one leaves the root. */
export async function locate(disk: Disk, path: string): Promise<Located> {
  let location = posix.resolve(disk.rootDir, `.${path}`);
  for (let links = 0; links < MAX_LINKS; links++) {
    const { at, info } = await firstStop(disk, location);
    if (info?.symlinkTarget === undefined) {
      return at === location ? { location, info } : { location, isUnderFile: info !== undefined };
    }
    const target = posix.resolve(posix.dirname(at), info.symlinkTarget);
    if (!isWithin(target, disk.rootDir)) {
      throw new BackendError("denied", path, { message: `${path} follows a link that leaves the root.` });
    }
    // The service gives a link that leads nowhere as its own target.
    if (target === at) break;
    location = target + location.slice(at.length);
  }
  throw new BackendError("invalid_path", path, { message: `${path} follows a broken link, or a loop of links.` });
}

/** The first step on the way to `location` that is not a plain directory, or else the last. */
async function firstStop(disk: Disk, location: string): Promise<{ at: string; info?: EntryInfo }> {
  const steps = [...parentPaths(location), location].filter((step) => !isWithin(disk.rootDir, step));
  // All in one round trip. Below a file the service fails, so only the outcomes up to the stop count.
  const outcomes = await Promise.allSettled(steps.map((step) => infoAt(disk, step)));
  for (const [index, outcome] of outcomes.entries()) {
    if (outcome.status === "rejected") throw outcome.reason;
    const [at = location, info] = [steps[index], outcome.value];
    if (at === location || info?.type !== FileType.DIR || info.symlinkTarget !== undefined) return { at, info };
  }
  // The root is made when it is first needed: in a new sandbox, and after a command has removed it.
  const root = await infoAt(disk, location);
  if (!root) await disk.files.makeDir(location, { signal: disk.signal });
  const info = root ?? (await disk.files.getInfo(location, { signal: disk.signal }));
  return { at: location, info: { ...info, symlinkTarget: undefined } };
}

/** Of a link itself, not of what it leads to. */
export async function infoAt({ files, signal }: Disk, location: string): Promise<EntryInfo | undefined> {
  try {
    return await files.getInfo(location, { signal });
  } catch (error) {
    if (error instanceof FileNotFoundError) return undefined;
    throw error;
  }
}

/** `undefined` for what is neither a file nor a directory. */
export function entryOf(path: string, info: EntryInfo | undefined): Entry | undefined {
  const modifiedAt = info?.modifiedTime?.toISOString();
  if (info?.type === FileType.DIR) return { path, type: "directory", modifiedAt };
  return info?.type === FileType.FILE ? { path, type: "file", size: info.size, modifiedAt } : undefined;
}
