import { lstat, rm, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { createLocalLock } from "@deep/core";
import { errnoOf, ignoreMissing } from "./disk-errors.js";

/** A lock is held for one comparison and one rename, so the holder of one this old is dead. */
const STALE_MS = 10_000;
const TIMEOUT_MS = 30_000;
const POLL_MS = 10;

/** Keeps this process's writers in order, and spares them the polling. */
const localLock = createLocalLock();

/** Runs `work` while no other caller, in any process, holds the lock file at `location`. */
export async function withLockFile<Result>(
  location: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + TIMEOUT_MS;
  const lease = await localLock.acquire(location, { timeoutMs: TIMEOUT_MS, signal });
  try {
    while (!lease || !(await create(location))) {
      if (!lease || Date.now() > deadline) throw Object.assign(new Error("The lock stayed taken"), { code: "EBUSY" });
      if (await isStale(location)) await breakLock(location, signal);
      else await sleep(POLL_MS, undefined, { signal });
    }
    return await work().finally(() => rm(location, { force: true }));
  } finally {
    await lease?.release();
  }
}

async function create(location: string): Promise<boolean> {
  try {
    await writeFile(location, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (errnoOf(error) === "EEXIST") return false;
    throw error;
  }
}

async function isStale(location: string): Promise<boolean> {
  const stats = await lstat(location).catch(ignoreMissing);
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > STALE_MS;
}

/** Under a lock of its own, or the slower of two waiters would remove the lock that the quicker has just taken. */
function breakLock(location: string, signal: AbortSignal | undefined): Promise<void> {
  return withLockFile(`${location}~`, signal, async () => {
    if (await isStale(location)) await rm(location, { force: true });
  });
}
