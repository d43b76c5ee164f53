import { BackendError, createLocalLock, parentPaths } from "@deep/core";
import type { Call } from "./request.js";

const WAIT_MS = 300_000;

/** One for the process, so that two backends on one bucket exclude each other too. */
const localLock = createLocalLock();

/** Runs `change` alone among the changes under the same top-level name, which any two paths that can clash share. */
export function inTurn<Result>(call: Call, root: string, change: (call: Call) => Promise<Result>): Promise<Result> {
  const { path, options } = call;
  const key = `deep-supabase:${options.bucket}/${root}${parentPaths(path)[0] ?? path}`;

  async function holding(lock = localLock, { signal }: Call, next: typeof change): Promise<Result> {
    const unavailable = (cause: unknown): never => {
      signal?.throwIfAborted();
      throw new BackendError("unavailable", path, { cause });
    };
    const lease = await lock.acquire(key, { timeoutMs: WAIT_MS, signal }).catch(unavailable);
    if (!lease) throw new BackendError("unavailable", path, { message: `${path} is locked by another writer.` });
    try {
      return await next({ ...call, signal: signal ? AbortSignal.any([signal, lease.signal]) : lease.signal });
    } catch (error) {
      if (lease.signal.aborted) unavailable(error);
      throw error;
    } finally {
      await lease.release();
    }
  }

  return holding(localLock, call, options.lock ? (held) => holding(options.lock, held, change) : change);
}
