/** Settles as `promise` does, or rejects with the signal's reason if that comes first. The work itself goes on. */
export function untilAborted<Result>(promise: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * Runs `work` with a signal that follows the caller's, and that aborts with a `TimeoutError` after `timeoutMs`. The wait
 * ends then, also for work that ignores its signal.
 */
export async function withTimeLimit<Result>(
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const limit = new AbortController();
  const follow = (): void => limit.abort(signal?.reason);
  const expire = (): void => limit.abort(new DOMException(`No answer came within ${timeoutMs} ms.`, "TimeoutError"));
  const timer = setTimeout(expire, timeoutMs);
  signal?.addEventListener("abort", follow);
  try {
    return await untilAborted(work(limit.signal), limit.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", follow);
  }
}

/** Waits, or rejects with the signal's reason. */
export function sleep(delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(wake, delayMs);
    signal?.addEventListener("abort", wake);
    function wake(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    }
  });
}

/**
 * The wait before a retry, of which `retries` have been made. It doubles each time, up to `maxDelayMs`. Calls that run
 * side by side tend to fail together, so up to half is taken off at random to keep them from retrying together.
 */
export function backOffMs(retries: number, delays: { initialDelayMs: number; maxDelayMs: number }): number {
  const longestMs = Math.min(delays.initialDelayMs * 2 ** retries, delays.maxDelayMs);
  return Math.round((longestMs * (1 + Math.random())) / 2);
}
