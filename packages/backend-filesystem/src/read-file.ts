import { createHash } from "node:crypto";
import { type BigIntStats, constants } from "node:fs";
import { type FileHandle, open, stat } from "node:fs/promises";
import { BackendError, type ByteRange } from "@deep/core";

/** Two quick writes can leave a file with the same size and times, so up to this size the version is a hash. */
const MAX_HASHED_BYTES = 1024 * 1024;
const MAX_READ_BYTES = 1024 * 1024 * 1024;

/** Reads a range of the file at `location`, which errors call `path`. */
export async function readFile(
  location: string,
  path: string,
  { start, end = Infinity }: ByteRange = { start: 0 },
): Promise<{ bytes: Uint8Array; version: string }> {
  // Merely opening a pipe or a device can block or have effects.
  assertRegular(await stat(location, { bigint: true }), path);
  const file = await open(location, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const stats = await file.stat({ bigint: true });
    assertRegular(stats, path);
    const size = Number(stats.size);
    if (size <= MAX_HASHED_BYTES) {
      const whole = await readBytes(file, 0, size);
      return { bytes: whole.subarray(start, end), version: versionOf(whole, stats) };
    }
    const length = Math.max(0, Math.min(end, size) - start);
    if (length > MAX_READ_BYTES) {
      throw new BackendError("too_large", path, { message: `${path} is over 1 GiB. Read it in ranges.` });
    }
    return { bytes: await readBytes(file, start, length), version: stampOf(stats) };
  } finally {
    await file.close();
  }
}

export function versionOf(content: Uint8Array, stats: BigIntStats): string {
  if (content.length > MAX_HASHED_BYTES) return stampOf(stats);
  return createHash("sha256").update(content).digest("base64url").slice(0, 22);
}

export function assertRegular(stats: BigIntStats, path: string): void {
  if (stats.isDirectory()) throw new BackendError("is_directory", path);
  if (!stats.isFile()) {
    throw new BackendError("denied", path, { message: `${path} is a pipe, a socket or a device, not a file.` });
  }
}

function stampOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [ino, size, mtimeNs, ctimeNs].map((number) => number.toString(36)).join("-");
}

async function readBytes(file: FileHandle, start: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  let filled = 0;
  while (filled < length) {
    const { bytesRead } = await file.read(bytes, filled, length - filled, start + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}
