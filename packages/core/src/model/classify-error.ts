import { DeepError, isFinalError } from "../errors.js";
import { fieldsOf } from "../fields-of.js";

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
  /context[ _-]?(overflow|length|window|size|limit)|(prompt|input|request|conversation)(?: is)?[ _]too[ _](long|large)|maximum (prompt|input|model) length|input token count.{0,40}exceeds|too many (input |total text )?(tokens|bytes)(?!, please wait)|token limit|reduce the length|too large for model|longer than the maximum|prompt token count.{0,40}exceeds|range of input length|exceeds (the )?max(imum)? length|input validation error: .{0,60}tokens|exceeds? the configured limit/i;
const RATE_LIMIT =
  /rate[ _-]?limit|too many requests|throttl|quota|resource[ _]exhausted|credit balance|tokens per min/i;
const AUTH = /authentication|permission[ _]?(denied|error)|unauthori[sz]ed|api[ _-]?key|access[ _]?denied|credentials/i;
const TRANSIENT =
  /overloaded|time[d ]*out|connection ?(error|reset|refused|closed)|fetch failed|socket|terminated|premature close|network|unavailable|(api|server)_error|internal ?server|empty response|\bE(CONN[A-Z]+|PIPE|AI_AGAIN|NOTFOUND|HOSTUNREACH)\b|UND_ERR/i;
const FILTER_CODE = /^(content_filter|content_policy_violation|invalid_prompt|data_inspection_failed)$/;
const NO_REPLY = /^(NoCandidates|EmptyContent)Error$/;
/** A server that parses the model's calls itself fails the whole request over one that is malformed. */
const UNREADABLE_REPLY = /error parsing tool call|failed to parse (input at pos|tool call)|failed to call a function/i;

/** What kind of failure a model's client threw, whichever provider it is for. Looks through `cause` too. */
export function classifyModelError(error: unknown): ModelErrorInfo {
  const chain = causesOf(error);
  if (chain.some(isFinalError)) return { kind: "other" };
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

/** The reason why a reply ended, if a client threw it in place of a reply with nothing in it. */
export function endingInError(error: unknown): string | undefined {
  if (error instanceof DeepError) return undefined;
  for (const { blockReason, finishReason, code, name, message } of causesOf(error)) {
    if (blockReason || FILTER_CODE.test(String(code))) return "content_filter";
    if (typeof finishReason === "string") return finishReason;
    if (NO_REPLY.test(String(name)) || UNREADABLE_REPLY.test(String(message))) return "error";
  }
  return undefined;
}

type Loose = Record<string, unknown>;

function causesOf(error: unknown): Loose[] {
  const chain: Loose[] = [];
  for (let link = error; link && chain.length < MAX_CAUSES; link = fieldsOf(link).cause ?? fieldsOf(link).error) {
    chain.push(typeof link === "string" ? { message: link } : fieldsOf(link));
  }
  return chain;
}

function statusesOf({ status, statusCode, status_code, response, $metadata }: Loose): unknown[] {
  return [status, statusCode, status_code, fieldsOf(response).status, fieldsOf($metadata).httpStatusCode];
}

function retryAfterOf(link: Loose): number | undefined {
  if (typeof link.retryAfterMs === "number") return link.retryAfterMs;
  const headers = fieldsOf(link.headers ?? fieldsOf(link.response).headers);
  const header = (name: string): string =>
    String((typeof headers.get === "function" ? headers.get(name) : headers[name]) ?? "");
  const value = header("retry-after");
  const seconds = /^\d+(\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  const delays = [Number.parseFloat(header("retry-after-ms")), seconds * 1000, retrySecondsInBody(link) * 1000];
  const delayMs = delays.find(Number.isFinite);
  return delayMs === undefined ? undefined : Math.max(0, delayMs);
}

/** Some providers put the wait among the error's details, as in `retryDelay: "12s"`. */
function retrySecondsInBody({ errorDetails, data }: Loose): number {
  const details = [errorDetails ?? fieldsOf(fieldsOf(data).error).details].flat();
  return Number.parseFloat(String(details.map((detail) => fieldsOf(detail).retryDelay).find(Boolean)));
}
