import { createHash } from "node:crypto";
import { type Backend, BackendError, type CallOptions } from "@deep/core";

/** What undo needs of a backend. */
export type Files = Pick<Backend, "stat" | "read" | "write" | "remove" | "realPath">;

/** Stands for what a path holds: the size and hash of a file, or one of the two constants. */
export type Mark = string;

export const ABSENT: Mark = "absent";
/** Something is there that was not read: a file that is too large or unreadable, a link, or a folder. */
export const UNKNOWN: Mark = "unknown";

export interface Contents {
  mark: Mark;
  bytes?: Uint8Array;
  version?: string;
  mode?: number;
  isFolder?: boolean;
}

export function markOf(bytes: Uint8Array): Mark {
  return `${bytes.length}-${createHash("sha256").update(bytes).digest("hex").slice(0, 32)}`;
}

export function sizeOf(mark: Mark): number {
  return Number.parseInt(mark) || 0;
}

export function contentsOf(bytes: Uint8Array | undefined): Contents {
  return bytes ? { mark: markOf(bytes), bytes } : { mark: ABSENT };
}

/** What the file at `path` holds. Throws only if the backend may answer otherwise the next time. */
export async function readContents(
  files: Files,
  path: string,
  { maxBytes, signal }: CallOptions & { maxBytes: number },
): Promise<Contents> {
  try {
    const entry = await files.stat(path, { signal, withMode: true });
    if (entry?.type !== "file") return { mark: ABSENT, isFolder: entry !== undefined };
    if ((entry.size ?? 0) > maxBytes) return { mark: UNKNOWN };
    const { bytes, version } = await files.read(path, { signal, range: { start: 0, end: maxBytes + 1 } });
    return bytes.length > maxBytes ? { mark: UNKNOWN } : { ...contentsOf(bytes), version, mode: entry.mode };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { mark: error.code === "not_found" ? ABSENT : UNKNOWN };
  }
}

/** Whether a backend has said no, as opposed to giving no answer. */
export function isRefusal(error: unknown): error is BackendError {
  return error instanceof BackendError && error.code !== "unavailable";
}
