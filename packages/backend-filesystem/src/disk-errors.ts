import { BackendError, type BackendErrorCode } from "@deep/core";

const FAILURES: Record<string, [code: BackendErrorCode, reason?: string]> = {
  ENOENT: ["not_found"],
  ENOTDIR: ["not_directory"],
  // Comes from making a directory where a file is.
  EEXIST: ["not_directory"],
  EISDIR: ["is_directory"],
  ENOTEMPTY: ["is_directory", "is a directory that is not empty"],
  EACCES: ["denied"],
  EPERM: ["denied"],
  EROFS: ["read_only"],
  ENAMETOOLONG: ["invalid_path", "is too long for this disk"],
  ELOOP: ["invalid_path", "leads into a loop of links"],
  EFBIG: ["too_large"],
  ENOSPC: ["unavailable", "cannot be written: the disk is full"],
  EDQUOT: ["unavailable", "cannot be written: the disk quota is used up"],
};

export function errnoOf(error: unknown): string | undefined {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : undefined;
}

/** For `catch`: gives `undefined` if nothing is at the path, and throws any other failure on. */
export function ignoreMissing(error: unknown): undefined {
  if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return undefined;
  throw error;
}

/** Node's messages hold the host's path, so only their code is kept. The original is the `cause`. */
export function toBackendError(error: unknown, path: string): BackendError {
  if (error instanceof BackendError) return error;
  const errno = errnoOf(error) ?? "unknown error";
  const [code, reason] = FAILURES[errno] ?? ["unavailable", `cannot be reached (${errno})`];
  return new BackendError(code, path, { message: reason && `${path} ${reason}.`, cause: error });
}
