import { isDeepStrictEqual } from "node:util";
import { applySplice, fieldsOf, type Splice, spliceBetween } from "@deep/core/kit";

/** How a value differs from the one before it. */
export type Change =
  | { is: unknown }
  | { keep: number; add: unknown[] }
  | Splice
  | { fields: [string, Change][]; remove: string[] };

/** A shorter text is stored whole. */
const MIN_SPLICED_LENGTH = 1024;

/** `undefined` if nothing differs. Most of a state is the same objects as a step before, which costs no look inside. */
export function changeBetween(before: unknown, after: unknown): Change | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return changeInList(before, after);
  if (isPlain(before) && isPlain(after)) return changeInRecord(before, after);
  if (typeof before === "string" && typeof after === "string" && after.length >= MIN_SPLICED_LENGTH) {
    return spliceBetween(before, after);
  }
  return isDeepStrictEqual(before, after) ? undefined : { is: after };
}

/** Leaves `before` as it is. The result shares the parts that did not change. */
export function applyChange(before: unknown, change: Change | undefined): unknown {
  if (!change) return before;
  if ("keep" in change) return [...(Array.isArray(before) ? before.slice(0, change.keep) : []), ...change.add];
  if ("text" in change) return applySplice(String(before), change);
  if (!("fields" in change)) return change.is;
  const fields = new Map(Object.entries(fieldsOf(before)));
  for (const key of change.remove) fields.delete(key);
  for (const [key, inner] of change.fields) fields.set(key, applyChange(fields.get(key), inner));
  return Object.fromEntries(fields);
}

function changeInList(before: unknown[], after: unknown[]): Change | undefined {
  let keep = 0;
  while (keep < before.length && keep < after.length && isSame(before[keep], after[keep])) keep++;
  return keep === before.length && keep === after.length ? undefined : { keep, add: after.slice(keep) };
}

function changeInRecord(before: object, after: object): Change | undefined {
  const [old, now] = [definedFields(before), definedFields(after)];
  const fields = [...now].flatMap(([key, value]): [string, Change][] => {
    const change = changeBetween(old.get(key), value);
    return change ? [[key, change]] : [];
  });
  const remove = [...old.keys()].filter((key) => !now.has(key));
  return fields.length + remove.length > 0 ? { fields, remove } : undefined;
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || isDeepStrictEqual(a, b);
}

function isPlain(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** JSON has no `undefined`. */
function definedFields(record: object): Map<string, unknown> {
  return new Map(Object.entries(record).filter(([, value]) => value !== undefined));
}
