import { type Backend, BackendError, type CallOptions } from "@deep/core";
import type { Buffers, HostFile } from "./buffers.js";
import { decode, type Decoded, digestOf, isMisread, MAX_BUFFER_BYTES, toBytes } from "./text.js";

/** How long an editor may take to load a file again that has changed on disk. */
const RELOAD_MS = 5000;

export interface Contents {
  bytes: Uint8Array;
  version: string;
}

/** One call's access to one file. */
export interface Access {
  backend: Backend;
  buffers: Buffers;
  file: HostFile;
  options: CallOptions;
}

export interface FileState {
  /** Of a file that is too large for a buffer, only the start. `undefined` if it is missing. */
  disk: Contents | undefined;
  /** The disk's text, if it is text. */
  saved?: Decoded;
  /** The editor's text, if it serves the file. */
  buffer?: string;
  /** The buffer, if it has changes that the disk lacks. */
  unsaved?: Contents;
}

/** The backend is asked first, so that the editor gives no file that the backend would refuse. */
export async function readState(access: Access): Promise<FileState> {
  const { buffers, file, options } = access;
  const disk = await readDisk(access);
  const saved = disk && decode(disk.bytes);
  if (disk && !saved) return { disk };
  const buffer = await buffers.read(file, options, disk !== undefined);
  if (buffer === undefined || (saved && isMisread(buffer, saved))) return { disk, saved };

  const digest = digestOf(buffer);
  if (digest === digestOf(saved?.text ?? "")) {
    buffers.noteSaved(file, digest);
    return { disk, saved, buffer };
  }
  // A command has changed the file, and the editor still has the old text. Taken for an edit, it would undo the change.
  if (digest === buffers.savedDigestOf(file) && (!disk || (await hasJustChanged(access))))
    return { disk, saved, buffer };
  buffers.noteUnsaved(file);
  return { disk, saved, buffer, unsaved: { bytes: toBytes(buffer, saved), version: unsavedVersion(buffer) } };
}

export function readDisk({ backend, file, options }: Access): Promise<Contents | undefined> {
  return backend.read(file.path, { ...options, range: { start: 0, end: MAX_BUFFER_BYTES + 1 } }).catch((error) => {
    if (error instanceof BackendError && error.code === "not_found") return undefined;
    throw error;
  });
}

/** A saved file keeps the backend's version, so that a thread can move between the editor and another program. */
export function unsavedVersion(text: string): string {
  return `unsaved-${digestOf(text)}`;
}

async function hasJustChanged({ backend, file, options }: Access): Promise<boolean> {
  const modifiedAt = (await backend.stat(file.path, options))?.modifiedAt;
  return modifiedAt !== undefined && Date.now() - Date.parse(modifiedAt) < RELOAD_MS;
}
