import { DeepError, errorMessage } from "../errors.js";
import { overwritten } from "../langgraph/serialization.js";
import type { Fields } from "./fields.js";

export type Write = [key: string, value: unknown];

/** An update in either form that LangGraph allows. */
export type Update = Record<string, unknown> | Write[];

export function toWrites(update: Update | undefined): Write[] {
  return Array.isArray(update) ? update : Object.entries(update ?? {});
}

/** Checks every write against its field. Keys that nobody declared are left out, and named to `onUnknown`. */
export function parseWrites(fields: Fields, writes: Write[], onUnknown: (key: string) => void): Write[] {
  return writes.flatMap(([key, value]): Write[] => {
    const field = fields.get(key);
    if (!field) onUnknown(key);
    if (!field || (field.reduce && value === undefined)) return [];
    try {
      return [[key, overwritten(value) ? value : field.parse(value)]];
    } catch (cause) {
      throw new DeepError("invalid_input", `The value for "${key}" is not valid: ${errorMessage(cause)}`, { cause });
    }
  });
}
