import { clip } from "@deep/core/kit";
import type { RunRecord } from "./record.js";

export interface LineOptions {
  includeContent: boolean;
  redact: ((record: RunRecord) => RunRecord | null) | undefined;
  maxRecordBytes: number;
}

/** At this length, the strings of a bare record fit the smallest `maxRecordBytes`, however they are escaped. */
const SHORTEST_CUT = 64;

/** A record as one line of JSON, or `undefined` if `redact` drops it. Never throws. */
export function toLine(record: RunRecord, options: LineOptions, onRedactFailed: () => void): string | undefined {
  const { includeContent, redact, maxRecordBytes } = options;
  const copy = plainCopy(includeContent ? record : withoutContent(record));
  try {
    // Redacted before it is cut, since half a secret would not be recognised.
    const redacted = redact ? redact(copy) : copy;
    if (redacted === null) return undefined;
    if (typeof redacted.type !== "string") throw new TypeError("Not a record.");
    return fitted(redacted, maxRecordBytes) ?? bareLine(withoutContent(redacted), "too_large");
  } catch {
    onRedactFailed();
    return bareLine({ ...withoutContent(record), threadId: undefined }, "redact_failed");
  }
}

/** `redact` may change what it gets, and the run must not see that. */
function plainCopy(record: RunRecord): RunRecord {
  try {
    return JSON.parse(JSON.stringify(record));
  } catch {
    return plainCopy({ ...withoutContent(record), cut: "not_json" });
  }
}

function withoutContent(record: RunRecord): RunRecord {
  const copy = { ...record };
  Reflect.deleteProperty(copy, "content");
  return copy;
}

/** Shortens the longest strings until the record fits. */
function fitted(record: RunRecord, maxBytes: number): string | undefined {
  let line = JSON.stringify(record);
  for (let length = maxBytes >> 1; Buffer.byteLength(line) >= maxBytes; length >>= 1) {
    if (length < SHORTEST_CUT) return undefined;
    line = withShortStrings({ ...record, cut: "too_large" }, length);
  }
  return line;
}

function bareLine(record: RunRecord, cut: RunRecord["cut"]): string {
  return withShortStrings({ ...record, cut }, SHORTEST_CUT);
}

function withShortStrings(record: RunRecord, maxLength: number): string {
  return JSON.stringify(record, (_key, value: unknown) => (typeof value === "string" ? clip(value, maxLength) : value));
}
