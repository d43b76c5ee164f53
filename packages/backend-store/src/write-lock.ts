import { BackendError, createLocalLock, type Lease, type Lock, parentPaths } from "@deep/core";

const WAIT_MS = 300_000;

/** One for the process, so that two backends on one store exclude each other too. */
const localLock = createLocalLock();

interface Claim {
  namespace: readonly string[];
  path: string;
  lock: Lock | undefined;
  signal: AbortSignal | undefined;
}

/**
 * Runs `change` alone among the changes under the same top-level name, since any two paths that can clash share that.
 * The signal that it gets also aborts if the lock is lost.
 */
export async function exclusively<Result>(
  { namespace, path, lock, signal }: Claim,
  change: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const key = `deep-files:${namespace.join(":")}:${parentPaths(path)[0] ?? path}`;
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
