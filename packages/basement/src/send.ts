import { DeepError } from "@deep/core";
import { backOffMs, sleep } from "@deep/core/kit";

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 10_000;
/** The characters of a bearer token, and more, but none that could end a header. */
const TOKEN = /^[\x21-\x7e]{1,16384}$/;

export interface Limits {
  timeoutMs: number;
  maxRetries: number;
  maxReplyBytes: number;
}

export interface Call {
  url: string;
  /** Names the call in errors. */
  label: string;
  token?: string;
  /** Makes it a POST. */
  json?: object;
  signal?: AbortSignal;
}

interface Failure {
  code: "denied" | "unavailable" | "too_large" | "request_failed";
  /** Never has text from the server or from `fetch`, since either may quote the token. */
  problem: string;
  /** Set if another try may help: how long the server asked us to wait, or 0. */
  retryAfterMs?: number;
}

/** The token without the white space round it. Throws if it cannot go in a header. */
export function checkToken(token: unknown): string {
  if (typeof token === "string" && TOKEN.test(token.trim())) return token.trim();
  throw new DeepError("invalid_input", "A Basement token must be 1 to 16,384 ASCII characters, with no white space.");
}

/** The body of a successful reply. */
export async function send(call: Call, limits: Limits): Promise<Uint8Array> {
  for (let retries = 0; ; retries++) {
    const outcome = await attempt(call, limits);
    if (outcome instanceof Uint8Array) return outcome;
    const { code, problem, retryAfterMs = Infinity } = outcome;
    if (retries >= limits.maxRetries || retryAfterMs > MAX_DELAY_MS) {
      throw new DeepError(code, `Basement's ${call.label} ${problem}.`);
    }
    const delayMs = backOffMs(retries, { initialDelayMs: FIRST_DELAY_MS, maxDelayMs: MAX_DELAY_MS });
    await sleep(Math.max(retryAfterMs, delayMs), call.signal);
  }
}

async function attempt({ url, token, json, signal }: Call, limits: Limits): Promise<Uint8Array | Failure> {
  const timeout = AbortSignal.timeout(limits.timeoutMs);
  // A POST that got no clear refusal may have been carried out.
  const retryAfterMs = json ? undefined : 0;
  try {
    const response = await fetch(url, {
      method: json ? "POST" : "GET",
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { "content-type": "application/json" }),
      },
      body: JSON.stringify(json),
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.ok) return await readBody(response, limits.maxReplyBytes);
    await response.body?.cancel();
    const failure = failureOf(response);
    return json && response.status !== 429 ? { ...failure, retryAfterMs } : failure;
  } catch (error) {
    signal?.throwIfAborted();
    const reason = /^[A-Z_]+$/.exec(Object(Object(error).cause).code)?.[0] ?? "no reply";
    const problem = timeout.aborted ? `took over ${limits.timeoutMs} ms` : `could not be reached (${reason})`;
    return { code: "unavailable", problem, retryAfterMs };
  }
}

function failureOf({ status, headers }: Response): Failure {
  const answered = `answered ${status}`;
  if (status < 400) return { code: "request_failed", problem: `${answered}, a redirect. Give its final address` };
  if (status === 401 || status === 403) return { code: "denied", problem: `${answered}. The token may have expired` };
  if (status < 500 && status !== 408 && status !== 429) return { code: "request_failed", problem: answered };
  // In seconds, or as a date.
  const wait = headers.get("retry-after") ?? "";
  return {
    code: "unavailable",
    problem: answered,
    retryAfterMs: Number(wait) * 1000 || Date.parse(wait) - Date.now() || 0,
  };
}

async function readBody({ body }: Response, maxBytes: number): Promise<Uint8Array | Failure> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return { code: "too_large", problem: `sent more than maxReplyBytes, ${maxBytes}` };
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
