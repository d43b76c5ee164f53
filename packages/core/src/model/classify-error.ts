import { isVerdict } from "../errors.js";

export interface ModelErrorInfo {
  /** "other" is a request that the provider will always refuse, or an error that is not a model's. */
  kind: "rate_limit" | "auth" | "overflow" | "transient" | "other";
  /** How long the provider asked us to wait. */
  retryAfterMs?: number;
}

const MAX_CAUSES = 8;
const MAX_TEXT_LENGTH = 4000;

// Providers have no code in common for these, and an error inside a stream has no status, so their words count too.
const OVERFLOW =
  /context[ _-]?(overflow|length|window|size|limit)|(prompt|input|request|conversation)(?: is)?[ _]too[ _](long|large)|maximum (prompt|input|model) length|input token count.{0,40}exceeds|too many (input |total text )?(tokens|bytes)(?!, please wait)|token limit|reduce the length|too large for model|longer than the maximum/i;
const RATE_LIMIT =
  /rate[ _-]?limit|too many requests|throttl|quota|resource[ _]exhausted|credit balance|tokens per min/i;
const AUTH = /authentication|permission[ _]?(denied|error)|unauthori[sz]ed|api[ _-]?key|access[ _]?denied|credentials/i;
const TRANSIENT =
  /overloaded|time[d ]*out|connection ?(error|reset|refused|closed)|fetch failed|socket|terminated|premature close|network|unavailable|(api|server)_error|internal ?server|empty response|\bE(CONN[A-Z]+|PIPE|AI_AGAIN|NOTFOUND|HOSTUNREACH)\b|UND_ERR/i;

/** What kind of failure a model's client threw, whichever provider it is for. Looks through `cause` too. */
export function classifyModelError(error: unknown): ModelErrorInfo {
  const chain = causesOf(error);
  if (chain.some(isVerdict)) return { kind: "other" };
  const status = chain.flatMap(statusesOf).find((value): value is number => typeof value === "number" && value >= 400);
  const text = chain
    .flatMap((link) => [link.name, link.code, link.type, link.lc_error_code, link.message])
    .map((part) => (typeof part === "string" ? part.slice(0, MAX_TEXT_LENGTH) : ""))
    .join(" ");
  const kind = kindOf(status, text);
  const retryAfterMs = chain.map(retryAfterOf).find((delay) => delay !== undefined);
  return retryAfterMs === undefined ? { kind } : { kind, retryAfterMs };
}

function kindOf(status: number | undefined, text: string): ModelErrorInfo["kind"] {
  if (status === 429 || status === 402) return "rate_limit";
  if (status === 401 || status === 403) return "auth";
  if (status === 413 || OVERFLOW.test(text)) return "overflow";
  if (RATE_LIMIT.test(text)) return "rate_limit";
  if (status !== undefined && (status >= 500 || status === 408 || status === 409)) return "transient";
  if (AUTH.test(text)) return "auth";
  return status === undefined && TRANSIENT.test(text) ? "transient" : "other";
}

type Loose = Record<string, unknown>;

function loose(value: unknown): Loose {
  // Any object can be asked for any key.
  return typeof value === "object" && value !== null ? (value as Loose) : {};
}

function causesOf(error: unknown): Loose[] {
  const chain: Loose[] = [];
  for (let link = error; link && chain.length < MAX_CAUSES; link = loose(link).cause ?? loose(link).error) {
    chain.push(typeof link === "string" ? { message: link } : loose(link));
  }
  return chain;
}

function statusesOf({ status, statusCode, status_code, response, $metadata }: Loose): unknown[] {
  return [status, statusCode, status_code, loose(response).status, loose($metadata).httpStatusCode];
}

function retryAfterOf(link: Loose): number | undefined {
  if (typeof link.retryAfterMs === "number") return link.retryAfterMs;
  const headers = loose(link.headers ?? loose(link.response).headers);
  const header = (name: string): string =>
    String((typeof headers.get === "function" ? headers.get(name) : headers[name]) ?? "");
  const value = header("retry-after");
  const seconds = /^\d+(\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  const delayMs = [Number.parseFloat(header("retry-after-ms")), seconds * 1000].find(Number.isFinite);
  return delayMs === undefined ? undefined : Math.max(0, delayMs);
}
