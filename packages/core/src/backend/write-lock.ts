import { BackendError } from "../errors.js";
import { createLocalLock, type Lease, type Lock } from "../lock.js";
import { parentPaths } from "./paths.js";

const WAIT_MS = 300_000;

/** One for the process, so that two backends on the same storage exclude each other too. */
const localLock = createLocalLock();

export interface WriteClaim {
  /** Names the storage that `path` is in. */
  scope: string;
  path: string;
  /** Extends the exclusion to other processes. */
  lock?: Lock;
  signal?: AbortSignal;
}

/**
 * For storage with no conditional writes: runs `change` alone among the changes under the same top-level name, which any
 * two paths that can clash share. The signal that it gets also aborts if the lock is lost. Waits five minutes at most.
 */
export async function withWriteLock<Result>(
  { scope, path, lock, signal }: WriteClaim,
  change: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const key = `${scope}:${parentPaths(path)[0] ?? path}`;
  const leases: Lease[] = [];
  try {
    // Waiting here first keeps this process to one request for the shared lock.
    for (const each of lock ? [localLock, lock] : [localLock]) {
      const lease = await each.acquire(key, { timeoutMs: WAIT_MS, signal }).catch((cause: unknown) => {
        signal?.throwIfAborted();
        throw new BackendError("unavailable", path, { cause });
      });
      if (!lease) throw new BackendError("unavailable", path, { message: `${path} is locked by another writer.` });
      leases.push(lease);
    }
    return await change(AbortSignal.any([...leases.map((lease) => lease.signal), ...(signal ? [signal] : [])]));
  } catch (cause) {
    if (signal?.aborted || !leases.some((lease) => lease.signal.aborted)) throw cause;
    throw new BackendError("unavailable", path, { cause });
  } finally {
    for (const lease of leases.toReversed()) await lease.release();
  }
}
