import { createHash, randomBytes } from "node:crypto";
import { type BigIntStats, constants } from "node:fs";
import { access, type FileHandle, link, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { BackendError, type CallOptions } from "@deep/core";
import { errnoOf, ignoreMissing } from "./disk-errors.js";
import { withLockFile } from "./lock-file.js";
import { assertRegular, readFile, versionOf } from "./read-file.js";

/** The names of the temporary and lock files that lie beside a file while it is written. */
export const SCRATCH_NAME = /^\.deep-[0-9a-f]{16}\.(?:tmp|lock~*)$/;

/** Writes a temporary file and renames it into place, so that no reader and no crash ever sees half of it. */
export async function writeFile(
  location: string,
  path: string,
  bytes: Uint8Array,
  { ifVersion, mode, signal }: CallOptions & { ifVersion?: string | null; mode?: number },
): Promise<{ version: string }> {
  const existing = await stat(location, { bigint: true }).catch(ignoreMissing);
  if (existing) await assertWritable(location, path, existing);
  else if (typeof ifVersion === "string") throw new BackendError("conflict", path);

  const directory = dirname(location);
  await mkdir(directory, { recursive: true });
  const temporary = join(directory, `.deep-${randomBytes(8).toString("hex")}.tmp`);
  const lock = join(
    directory,
    `.deep-${createHash("sha256").update(basename(location)).digest("hex").slice(0, 16)}.lock`,
  );
  const file = await open(temporary, "wx", existing || mode !== undefined ? 0o600 : 0o666);
  try {
    await file.writeFile(bytes, { signal });
    if (existing) await copyOwnerAndMode(file, existing);
    else if (mode !== undefined) await file.chmod(mode & 0o777);
    await file.sync();
    return await withLockFile(lock, signal, async () => {
      if (ifVersion !== undefined && ifVersion !== (await currentVersion(location, path))) {
        throw new BackendError("conflict", path);
      }
      signal?.throwIfAborted();
      await (ifVersion === null ? moveIfAbsent(temporary, location, path) : rename(temporary, location));
      return { version: versionOf(bytes, await file.stat({ bigint: true })) };
    });
  } finally {
    await file.close();
    await rm(temporary, { force: true });
  }
}

/** A rename needs only the directory's permission, so the file's own is checked here. */
async function assertWritable(location: string, path: string, stats: BigIntStats): Promise<void> {
  assertRegular(stats, path);
  await access(location, constants.W_OK).catch((cause) => {
    if (errnoOf(cause) !== "ENOENT") throw new BackendError("read_only", path, { cause });
  });
}

async function copyOwnerAndMode(file: FileHandle, { uid, gid, mode }: BigIntStats): Promise<void> {
  // Only root may give a file away, but a member of its group may keep the group.
  await file
    .chown(Number(uid), Number(gid))
    .catch(() => file.chown(-1, Number(gid)))
    .catch(() => {});
  await file.chmod(Number(mode) & 0o7777);
}

async function currentVersion(location: string, path: string): Promise<string | null> {
  const current = await readFile(location, path, { start: 0, end: 0 }).catch(ignoreMissing);
  return current?.version ?? null;
}

/** A hard link fails if the name is taken, even by a program that knows nothing of our lock. */
async function moveIfAbsent(temporary: string, location: string, path: string): Promise<void> {
  try {
    await link(temporary, location);
  } catch (error) {
    if (errnoOf(error) === "EEXIST") throw new BackendError("conflict", path);
    // Some file systems have no hard links.
    return rename(temporary, location);
  }
  await rm(temporary);
}
