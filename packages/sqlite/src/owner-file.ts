import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { isBusy } from "./database.js";

/**
 * A sign of life: an empty file on which its owner keeps an operating system lock. The system frees that when the
 * process dies and at no other time, which neither a heartbeat nor a process id can promise.
 */
export interface OwnerFile {
  readonly id: string;
  /** Lets others take the owner's key if it does not call this again in time. Never throws. */
  expireIn(ms: number): void;
  /** Never throws. */
  remove(): void;
}

const OWNER_ID = /^[\da-f-]{36}$/;

/** Call it in a write transaction, so that a half-made file is never seen. */
export function createOwnerFile(folder: string): OwnerFile {
  mkdirSync(folder, { recursive: true });
  const id = crypto.randomUUID();
  const unlock = lockFile(join(folder, id));
  return {
    id,
    expireIn(ms) {
      const deadline = new Date(Date.now() + ms);
      try {
        utimesSync(join(folder, id), deadline, deadline);
      } catch {
        // The owner finds out that its file is gone when another takes its key.
      }
    },
    remove() {
      try {
        unlock();
        rmSync(join(folder, id), { force: true });
      } catch {
        // A file that nobody locks is a dead owner's, and is cleared away later.
      }
    },
  };
}

/** Call it in a write transaction. */
export function removeDeadOwners(folder: string): void {
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (OWNER_ID.test(id) && !isAlive(folder, id)) rmSync(join(folder, id), { force: true });
  }
}

export function isAlive(folder: string, id: string): boolean {
  if (!OWNER_ID.test(id) || !existsSync(join(folder, id))) return false;
  try {
    lockFile(join(folder, id))();
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  }
}

/** An owner that can expire dates its file ahead, to its deadline. Any other's file bears the time when it was made. */
export function hasExpired(folder: string, id: string): boolean {
  const file = OWNER_ID.test(id) ? statSync(join(folder, id), { throwIfNoEntry: false }) : undefined;
  return file !== undefined && file.mtimeMs > file.ctimeMs + 1000 && file.mtimeMs < Date.now();
}

/** Node has no file locks, but SQLite takes one for a transaction. */
function lockFile(path: string): () => void {
  const connection = new Libsql(path);
  try {
    connection.exec("pragma busy_timeout = 0; pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    connection.close();
    throw error;
  }
  return () => {
    try {
      connection.exec("rollback");
    } finally {
      connection.close();
    }
  };
}
