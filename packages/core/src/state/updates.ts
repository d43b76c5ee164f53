import { Overwrite } from "@langchain/langgraph";
import { DeepError, errorMessage } from "../errors.js";
import { overwritten } from "../langgraph/serialization.js";
import { type Field, type Fields, isTracked } from "./fields.js";
import { whyUnstorable } from "./storable.js";

export type Write = [key: string, value: unknown];

/** An update in either form that LangGraph allows. */
export type Update = Record<string, unknown> | Write[];

export function toWrites(update: Update | undefined): Write[] {
  return Array.isArray(update) ? update : Object.entries(update ?? {});
}

interface ParseOptions {
  fields: Fields;
  /** Whether a checkpointer will get the writes. */
  isSaved: boolean;
  /** Hears of each key that nobody declared, which is left out. */
  onUnknown: (key: string) => void;
}

/** Checks every write against its field. */
export function parseWrites(writes: Write[], { fields, isSaved, onUnknown }: ParseOptions): Write[] {
  return writes.flatMap(([key, value]): Write[] => {
    const field = fields.get(key);
    if (!field) onUnknown(key);
    if (!field || (field.reduce && value === undefined)) return [];
    const write = parseWrite(key, value, field);
    const reason = isSaved && isTracked(key, fields) && whyUnstorable(write);
    if (reason) throw new DeepError("invalid_input", `The value for "${key}" cannot be saved: ${reason}.`);
    return [[key, write]];
  });
}

function parseWrite(key: string, write: unknown, field: Field): unknown {
  try {
    const overwrite = overwritten(write);
    if (!overwrite) return field.parse(write);
    // No reducer will see this value, so it must already be what the log holds.
    return key === "messages" && overwrite.value != null ? new Overwrite(field.parse(overwrite.value)) : write;
  } catch (cause) {
    throw new DeepError("invalid_input", `The value for "${key}" is not valid: ${errorMessage(cause)}`, { cause });
  }
}
