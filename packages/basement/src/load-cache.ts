import { untilAborted } from "@deep/core/kit";
import { LRUCache } from "lru-cache";

const MAX_ENTRIES = 1000;
const MAX_CHARACTERS = 64_000_000;

export const DEFAULT_CACHE_TTL_MS = 60_000;

/** Keeps what was loaded for a while, and lets callers who ask at once share one load. A failure is not kept. */
export class LoadCache<Value extends object> {
  readonly #loaded: LRUCache<string, Value> | undefined;
  readonly #loading = new Map<string, Promise<Value>>();

  constructor(ttlMs: number) {
    const sizeCalculation = (value: Value): number => JSON.stringify(value).length;
    if (ttlMs > 0)
      this.#loaded = new LRUCache({ ttl: ttlMs, max: MAX_ENTRIES, maxSize: MAX_CHARACTERS, sizeCalculation });
  }

  /** `signal` ends this caller's wait. The load goes on, since others may be waiting for it. */
  async get(key: string, load: () => Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
    signal?.throwIfAborted();
    const known = this.#loaded?.get(key);
    if (known) return known;
    return untilAborted(this.#loading.get(key) ?? this.#start(key, load), signal);
  }

  /** Also disowns a load that is under way, which may bring what is now stale. */
  forget(key: string): void {
    this.#loaded?.delete(key);
    this.#loading.delete(key);
  }

  #start(key: string, load: () => Promise<Value>): Promise<Value> {
    const isCurrent = (): boolean => this.#loading.get(key) === loading;
    const loading: Promise<Value> = load()
      .then((value) => {
        if (isCurrent()) this.#loaded?.set(key, value);
        return value;
      })
      .finally(() => isCurrent() && this.#loading.delete(key));
    this.#loading.set(key, loading);
    return loading;
  }
}
