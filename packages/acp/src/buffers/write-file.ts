import { type Backend, BackendError } from "@deep/core";
import { unsavedChanges } from "../prompt.js";
import { type Access, type FileState, readDisk, readState, unsavedVersion } from "./read-file.js";
import { decode, type Decoded, digestOf, toBuffer } from "./text.js";

/** No file has this version. */
const NEVER = "never";

interface Write extends Access {
  /** The backend's own. */
  write: NonNullable<Backend["write"]>;
  bytes: Uint8Array;
}

/** Writes through the editor where it has the file, and else to the disk. `ifVersion` covers what a person has typed. */
export async function writeFile(change: Write, ifVersion: string | null | undefined): Promise<{ version: string }> {
  const { buffers, file, options, write, bytes } = change;
  const state = await readState(change);
  const { disk, buffer, saved, unsaved } = state;
  if (ifVersion !== undefined && ifVersion !== ((unsaved ?? disk)?.version ?? null)) {
    throw new BackendError("conflict", file.path);
  }
  const wanted = buffers.canWrite ? decode(bytes) : undefined;
  if (unsaved && !wanted) throw new BackendError("denied", file.path, { message: unsavedChanges(file.path) });

  if (wanted && buffer !== undefined && (disk ?? unsaved)) {
    if (disk) await assertWritable(change);
    else await write(file.path, bytes, { ...options, ifVersion: null });
    await buffers.write(file, toBuffer(wanted, buffer, saved));
    return settle({ ...change, options: {} }, wanted, state);
  }
  const written = await write(file.path, bytes, { ...options, ifVersion: ifVersion && (disk?.version ?? null) });
  if (wanted && !saved) {
    // This only lets the editor show the new file, which is written whatever it answers.
    await buffers.write(file, wanted.text).catch(() => {});
    return settle({ ...change, options: {} }, wanted, { disk: { bytes, ...written } });
  }
  return written;
}

/** The editor knows nothing of read-only mounts or of a backend's rules. A write that must conflict meets them all. */
async function assertWritable({ write, file, bytes, options }: Write): Promise<void> {
  await write(file.path, bytes, { ...options, ifVersion: NEVER }).catch((error: unknown) => {
    if (!(error instanceof BackendError && error.code === "conflict")) throw error;
  });
}

/**
 * An editor may save what it is given, in an encoding of its own, or only hold it. Commands must see the change, so the
 * disk gets the exact bytes. But a person's unsaved changes are theirs to save, and a formatter's work stays.
 */
async function settle(change: Write, wanted: Decoded, before: FileState): Promise<{ version: string }> {
  const { buffers, file, write, bytes } = change;
  const disk = await readDisk(change);
  const digest = digestOf(wanted.text);
  const isUntouched = disk?.version === before.disk?.version;
  const saved = disk && decode(disk.bytes);
  const isSaved = saved !== undefined && digestOf(saved.text) === digest;
  if (!disk || !(isSaved || (isUntouched && !before.unsaved))) return { version: unsavedVersion(wanted.text) };

  buffers.noteSaved(file, digest);
  if (Buffer.compare(disk.bytes, bytes) === 0) return { version: disk.version };
  return write(file.path, bytes, { ifVersion: disk.version });
}
