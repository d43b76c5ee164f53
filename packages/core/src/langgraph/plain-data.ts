import { MAX_DEPTH_IN_MESSAGE } from "../state/storable.js";

/**
 * An object with one of these keys is taken for an instance of a class. A saver would load `{ lc: 1, … }` as a system
 * message, and a tool that returns the answer `{ lg_name: "Command", … }` would change the state.
 */
const RESERVED_KEYS = new Set(["lc", "lc_id", "lg_name", "__proto__"]);

/** Says why parsed JSON from a client would not stay plain data as a message's content or as an answer, if that is so. */
export function whyNotPlain(json: unknown): string | undefined {
  return problemIn(json, 0);
}

function problemIn(value: unknown, depth: number): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (depth >= MAX_DEPTH_IN_MESSAGE) return `it is nested more than ${MAX_DEPTH_IN_MESSAGE} levels deep`;
  const reserved = Array.isArray(value) ? undefined : Object.keys(value).find((key) => RESERVED_KEYS.has(key));
  if (reserved) return `it has the reserved key "${reserved}"`;
  for (const inner of Object.values(value)) {
    const problem = problemIn(inner, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}
