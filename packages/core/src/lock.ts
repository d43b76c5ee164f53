/** Mutual exclusion by key. A checkpointer with a `lock` property extends "one run per thread" across processes. */
export interface Lock {
  /**
   * Waits for the key, for `timeoutMs` at most; 0 tries once. Resolves to `undefined` if the key stays taken, and
   * rejects if `signal` aborts. The death of the holder's process must free the key.
   */
  acquire(key: string, options: { timeoutMs: number; signal?: AbortSignal }): Promise<Lease | undefined>;
}

export interface Lease {
  /** Aborts if the lock is lost, as when its connection drops. The holder must then stop. */
  readonly signal: AbortSignal;
  /** Never rejects, and may be called twice. */
  release(): Promise<void>;
}

/** A lock within this process. Waiters get the key in the order in which they asked. */
export function createLocalLock(): Lock {
  const waiters = new Map<string, Set<() => void>>();

  function lease(key: string): Lease {
    let held = true;
    return {
      signal: new AbortController().signal,
      async release() {
        if (!held) return;
        held = false;
        const [grantNext] = waiters.get(key) ?? [];
        if (grantNext) grantNext();
        else waiters.delete(key);
      },
    };
  }

  return {
    async acquire(key, { timeoutMs, signal }) {
      signal?.throwIfAborted();
      const queue = waiters.get(key);
      if (!queue) {
        waiters.set(key, new Set());
        return lease(key);
      }
      return new Promise((resolve, reject) => {
        const leaveQueue = (settle: () => void) => () => {
          queue.delete(grant);
          clearTimeout(timer);
          signal?.removeEventListener("abort", abort);
          settle();
        };
        const grant = leaveQueue(() => resolve(lease(key)));
        const abort = leaveQueue(() => reject(signal?.reason));
        const giveUp = leaveQueue(() => resolve(undefined));
        const timer = setTimeout(giveUp, timeoutMs);
        signal?.addEventListener("abort", abort);
        queue.add(grant);
      });
    },
  };
}
