import { fieldsOf } from "../fields-of.js";

const MAX_INLINE_LENGTH = 65_536;

/** Each of the strings is replaced by the marker and its index. The marker is random, so no other text passes for one. */
export interface LargeStrings {
  marker: string;
  strings: string[];
}

/** For a saver: a copy that serialises as `value` does, but without its long strings. `undefined` if it has none. */
export function splitLargeStrings(value: unknown): (LargeStrings & { rest: unknown }) | undefined {
  if (![...partsOf(value)].some(isLarge)) return undefined;
  const marker = crypto.randomUUID();
  const indexes = new Map<string, number>();
  const ancestors = new Set<object>();

  function copy(part: unknown): unknown {
    if (!isWalkable(part)) return copyFields(part);
    // LangGraph's serializer ends a cycle with the same text.
    if (ancestors.has(part)) return "[Circular]";
    ancestors.add(part);
    const result = copyFields("toJSON" in part && typeof part.toJSON === "function" ? part.toJSON() : part);
    ancestors.delete(part);
    return result;
  }
  function copyFields(part: unknown): unknown {
    if (isLarge(part)) {
      if (!indexes.has(part)) indexes.set(part, indexes.size);
      return `${marker}${indexes.get(part)}`;
    }
    if (!isWalkable(part) || part instanceof Error || part instanceof RegExp) return part;
    if (Array.isArray(part)) return part.map(copy);
    if (part instanceof Set) return new Set([...part].map(copy));
    if (part instanceof Map) return new Map([...part].map(([key, child]) => [copy(key), copy(child)]));
    const fields = Object.fromEntries(Object.entries(part).map(([key, child]) => [key, copy(child)]));
    return Object.setPrototypeOf(fields, Object.getPrototypeOf(part));
  }
  return { rest: copy(value), marker, strings: [...indexes.keys()] };
}

/** Undoes `splitLargeStrings`, given the JSON of what was left. `revive` must return objects that nothing else holds. */
export async function joinLargeStrings(
  json: string,
  { marker, strings }: LargeStrings,
  revive: (json: string) => Promise<unknown>,
): Promise<unknown> {
  const fill = (part: unknown): unknown =>
    typeof part === "string" && part.startsWith(marker) ? strings[Number(part.slice(marker.length))] : part;
  function fillAll(root: unknown): unknown {
    for (const part of partsOf(root)) {
      if (part instanceof Set || part instanceof Map) {
        const entries = [...part.entries()];
        part.clear();
        for (const [key, child] of entries) {
          if (part instanceof Set) part.add(fill(child));
          else part.set(fill(key), fill(child));
        }
      } else if (isWalkable(part)) {
        for (const [key, child] of Object.entries(part)) if (fill(child) !== child) Reflect.set(part, key, fill(child));
      }
    }
    return fill(root);
  }

  // A constructor may parse its fields, as a message chunk does its calls' arguments, so those are filled first. But
  // reviving copies every string, so what a message merely carries is filled afterwards: 165 reads then share one image.
  const stored: unknown = JSON.parse(json);
  for (const part of partsOf(stored)) {
    const { lc, id, kwargs } = fieldsOf(part);
    if (lc !== 1 || !isWalkable(kwargs)) continue;
    const carried = Array.isArray(id) && id[1] === "messages" ? ["content", "artifact"] : [];
    for (const [key, field] of Object.entries(kwargs)) {
      if (!carried.includes(key)) Reflect.set(kwargs, key, fillAll(field));
    }
  }
  return fillAll(await revive(JSON.stringify(stored)));
}

/** The value, and every object and long string inside it. */
function partsOf(value: unknown): Set<unknown> {
  const parts = new Set([value]);
  for (const part of parts) {
    if (!isWalkable(part)) continue;
    const children = part instanceof Set || part instanceof Map ? [...part.entries()].flat() : Object.values(part);
    for (const child of children) if (typeof child === "object" || isLarge(child)) parts.add(child);
  }
  return parts;
}

function isLarge(value: unknown): value is string {
  return typeof value === "string" && value.length > MAX_INLINE_LENGTH;
}

function isWalkable(value: unknown): value is object {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}
