import { BackendError } from "@deep/core";
import { backOffMs, sleep } from "@deep/core/kit";
import { StorageClient } from "@supabase/storage-js";
import type { Owner, SupabaseStorageBackendOptions } from "./options.js";

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 30_000;

/** One call of the backend: who makes it, and on which path. */
export interface Call {
  options: SupabaseStorageBackendOptions;
  owner: Owner;
  path: string;
  signal: AbortSignal | undefined;
}

type Files = ReturnType<StorageClient["from"]>;

interface Failure {
  message: string;
  statusCode?: string;
}

/** The SDK's result, with the statuses that the caller expects as values. */
type Outcome<Data> = { data: NonNullable<Data>; status?: undefined } | { data?: undefined; status: number };

interface RequestOptions {
  /** Statuses that are answers, not errors. */
  expected?: readonly number[];
  headers?: Record<string, string>;
}

/** Makes one request through the SDK, which has no timeout or retry of its own, and a signal for only some calls. */
export async function request<Data>(
  call: Call,
  send: (files: Files) => PromiseLike<{ data: Data; error: Failure | null }>,
  { expected = [], headers }: RequestOptions = {},
): Promise<Outcome<Data>> {
  const { options, owner, signal } = call;
  const { bucket, apiKey, timeoutMs = 60_000, maxRetries = 3 } = options;
  for (let retries = 0; ; retries++) {
    signal?.throwIfAborted();
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    let retryAfterMs = 0;
    const fetchFresh: typeof fetch = async (input, init) => {
      const url = new URL(input instanceof Request ? input.url : input);
      // The hosted CDN caches private objects too, for up to a minute after a change.
      if (init?.method === "GET") url.searchParams.set("cacheNonce", crypto.randomUUID());
      const response = await fetch(url, {
        ...init,
        signal: AbortSignal.any([timeout.signal, ...(signal ? [signal] : [])]),
      });
      retryAfterMs = Number(response.headers.get("retry-after")) * 1000 || 0;
      return response;
    };

    let failure: Failure;
    try {
      const token = (await options.accessToken?.(owner)) ?? apiKey;
      const allHeaders = { ...headers, apikey: apiKey, authorization: `Bearer ${token}` };
      const result = await send(new StorageClient(storageUrl(options.url), allHeaders, fetchFresh).from(bucket));
      if (result.data) return { data: result.data };
      failure = result.error ?? { message: "The answer was empty." };
    } catch (cause) {
      // From `accessToken`, or from a download that breaks off: the SDK throws that error, and does not return it.
      failure = new Error("The request was not completed.", { cause });
    } finally {
      clearTimeout(timer);
    }

    signal?.throwIfAborted();
    const status = statusOf(failure);
    if (status !== undefined && expected.includes(status) && !isBucketMissing(failure)) return { status };
    const isTransient = status === undefined || status === 408 || status === 429 || status >= 500;
    if (!isTransient || retries >= maxRetries) throw toBackendError(call.path, failure);
    const delayMs = backOffMs(retries, { initialDelayMs: FIRST_DELAY_MS, maxDelayMs: MAX_DELAY_MS });
    await sleep(Math.max(delayMs, Math.min(retryAfterMs, MAX_DELAY_MS)), signal);
  }
}

function storageUrl(url: string): string {
  const { hostname, pathname } = new URL(url);
  return hostname.endsWith(".supabase.co") && pathname === "/" ? new URL("/storage/v1", url).href : url;
}

/** Most errors come as HTTP 400, with the true status in the body. A network error has none. */
function statusOf(failure: Failure & { status?: number }): number | undefined {
  return Number(failure.statusCode) || failure.status;
}

/** A missing object is a 404 too, and so is a wrong URL. Not every version of the SDK passes on the code. */
function isBucketMissing(failure: Failure): boolean {
  return statusOf(failure) === 404 && !/object not found/i.test(failure.message);
}

function toBackendError(path: string, cause: Failure): BackendError {
  const status = statusOf(cause);
  if (isBucketMissing(cause)) {
    const message = `${path} cannot be reached: the storage bucket was not found, or the access token has expired.`;
    return new BackendError("unavailable", path, { message, cause });
  }
  if (status === 401 || status === 403) {
    const message = `The storage service denied access to ${path}: a policy forbids it, or the access token has expired.`;
    return new BackendError("denied", path, { message, cause });
  }
  if (status === 415) {
    return new BackendError("denied", path, {
      message: `The bucket does not take files of the type of ${path}.`,
      cause,
    });
  }
  return new BackendError(status === 413 ? "too_large" : "unavailable", path, { cause });
}
