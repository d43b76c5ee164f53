import { DeepError, errorMessage } from "../errors.js";
import type { Fields } from "./fields.js";

export type Write = [key: string, value: unknown];

/** An update in either form that LangGraph allows. */
export type Update = Record<string, unknown> | Write[];

export function toWrites(update: Update | undefined): Write[] {
  return Array.isArray(update) ? update : Object.entries(update ?? {});
}

/** The content of an `Overwrite`, which replaces a value without its reducer. */
export function overwritten(write: unknown): { value: unknown } | undefined {
  const isOverwrite = typeof write === "object" && write !== null && "__overwrite__" in write;
  return isOverwrite ? { value: write.__overwrite__ } : undefined;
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
