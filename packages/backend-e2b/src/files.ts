import { createHash, randomUUID } from "node:crypto";
import { posix } from "node:path";
import { BackendError, type ByteRange, type Entry } from "@deep/core";
import { type EntryInfo, FileType, type Sandbox } from "e2b";
import { type Disk, entryOf, infoAt, locate, type Located } from "./locate.js";

/** Two quick writes can leave a file with the same size and time, so up to this size the version is a hash. */
const MAX_HASHED_BYTES = 1024 * 1024;
const MAX_READ_BYTES = 256 * 1024 * 1024;
const UPLOAD_MODE = 0o644;
const UPLOAD_NAME = /^\.deep-[0-9a-f-]{36}\.tmp$/;

export async function readFile(
  disk: Disk,
  path: string,
  { start, end = Infinity }: ByteRange = { start: 0 },
): Promise<{ bytes: Uint8Array; version: string }> {
  const { location, info } = await locate(disk, path);
  if (!info) throw new BackendError("not_found", path);
  assertRegular(info, path);
  if (info.size <= MAX_HASHED_BYTES) {
    const whole = await download(disk, location, 0, info.size);
    return { bytes: whole.subarray(start, end), version: hashOf(whole) };
  }
  const length = Math.max(0, Math.min(end, info.size) - start);
  if (length > MAX_READ_BYTES) {
    throw new BackendError("too_large", path, { message: `${path} is over 256 MiB. Read it in ranges.` });
  }
  return { bytes: await download(disk, location, start, length), version: stampOf(info) };
}

/** The SDK has no ranges, so this skips what comes before, and hangs up when it has enough. */
async function download({ files, signal }: Disk, location: string, start: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  if (length === 0) return bytes;
  let [position, filled] = [0, 0];
  for await (const chunk of await files.read(location, { format: "stream", signal })) {
    const wanted = chunk.subarray(Math.max(0, start - position), start + length - position);
    bytes.set(wanted, filled);
    filled += wanted.length;
    position += chunk.length;
    if (filled === length) break;
  }
  return bytes.subarray(0, filled);
}

/** The service truncates a file and then fills it, so this uploads under another name and renames. */
export async function writeFile(
  disk: Disk & { commands: Sandbox["commands"] },
  path: string,
  bytes: Uint8Array,
  ifVersion: string | null | undefined,
): Promise<{ version: string }> {
  const { files, commands, signal } = disk;
  const { location, info, isUnderFile } = await locate(disk, path);
  if (isUnderFile) throw new BackendError("not_directory", path);
  if (info) assertRegular(info, path);
  if (ifVersion !== undefined) {
    const current = info ? (await readFile(disk, path, { start: 0, end: 0 })).version : null;
    if (current !== ifVersion) throw new BackendError("conflict", path);
  }

  const upload = posix.join(posix.dirname(location), `.deep-${randomUUID()}.tmp`);
  try {
    await files.write(upload, new Uint8Array(bytes).buffer, { signal });
    const mode = info ? info.mode & 0o777 : UPLOAD_MODE;
    if (mode !== UPLOAD_MODE)
      await commands.run(`chmod ${mode.toString(8)} "$FILE"`, { envs: { FILE: upload }, signal });
    signal?.throwIfAborted();
    const written = await files.rename(upload, location);
    return { version: bytes.length <= MAX_HASHED_BYTES ? hashOf(bytes) : stampOf(written) };
  } catch (error) {
    await files.remove(upload).catch(() => {});
    throw error;
  }
}

/** Removes a link itself, never what it leads to. */
export async function removePath(disk: Disk, path: string, recursive: boolean): Promise<void> {
  if (path === "/") throw new BackendError("denied", "/", { message: "The root cannot be removed." });
  const parent = await locate(disk, posix.dirname(path));
  const location = posix.join(parent.location, posix.basename(path));
  // The service would report success for a missing path, and always recurses.
  const info = parent.info?.type === FileType.DIR ? await infoAt(disk, location) : undefined;
  if (!info) throw new BackendError("not_found", path);
  const isDirectory = info.type === FileType.DIR && info.symlinkTarget === undefined;
  if (isDirectory && !recursive) throw new BackendError("is_directory", path);
  await disk.files.remove(location, { signal: disk.signal });
}

/** One level. Links that cannot be followed are left out. */
export async function listDirectory(disk: Disk, path: string): Promise<{ entry: Entry; isLink: boolean }[]> {
  const { location, info } = await locate(disk, path);
  if (info?.type !== FileType.DIR) throw new BackendError(info ? "not_directory" : "not_found", path);
  const children = [];
  for (const child of await disk.files.list(location, { signal: disk.signal })) {
    const childPath = posix.join(path, child.name);
    const isLink = child.symlinkTarget !== undefined;
    const entry = entryOf(childPath, isLink ? (await locate(disk, childPath).catch(ignoreRefusal))?.info : child);
    if (entry && !UPLOAD_NAME.test(child.name)) children.push({ entry, isLink });
  }
  return children;
}

function ignoreRefusal(error: unknown): Located | undefined {
  if (error instanceof BackendError) return undefined;
  throw error;
}

function assertRegular({ type }: EntryInfo, path: string): void {
  if (type === FileType.DIR) throw new BackendError("is_directory", path);
  if (type !== FileType.FILE) throw new BackendError("denied", path, { message: `${path} is not a regular file.` });
}

function hashOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("base64url").slice(0, 22);
}

function stampOf({ size, modifiedTime }: EntryInfo): string {
  return `${size}-${modifiedTime?.getTime()}`;
}
