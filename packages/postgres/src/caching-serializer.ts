import { createHash } from "node:crypto";
import { BaseMessage } from "@langchain/core/messages";
import { DeltaSnapshot, JsonPlusSerializer } from "@langchain/langgraph-checkpoint";
import { LRUCache } from "lru-cache";

/** Of stored JSON. The objects take a few times as much. */
const MAX_CACHED_BYTES = 32 * 1024 * 1024;
const MIN_CACHED_BYTES = 128;

/**
 * Rebuilding messages is most of the cost of loading a thread, so this does it once for each stored value.
 *
 * The key is the hash of the bytes that the database has just sent, so no entry can go stale. Callers get copies.
 */
export class CachingSerializer extends JsonPlusSerializer {
  readonly #cache = new LRUCache<string, object>({ maxSize: MAX_CACHED_BYTES });

  override async loadsTyped(type: string, data: Uint8Array | string): Promise<unknown> {
    if (type !== "json" || data.length < MIN_CACHED_BYTES) return super.loadsTyped(type, data);
    const key = createHash("sha256").update(data).digest("base64");
    const cached = this.#cache.get(key);
    if (cached) return copy(cached);

    const value: unknown = await super.loadsTyped(type, data);
    if (!isObject(value) || !canCopy(value)) return value;
    this.#cache.set(key, value, { size: data.length });
    return copy(value);
  }
}

function isObject(value: unknown): value is Record<string | symbol, unknown> {
  return typeof value === "object" && value !== null;
}

/** Other classes may have state that a copy would miss. */
function canCopy(value: unknown): boolean {
  if (!isObject(value)) return true;
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  const isKnown = isPlain || value instanceof DeltaSnapshot || BaseMessage.isInstance(value);
  return isKnown && Object.values(value).every(canCopy);
}

function copy(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(copy);
  const result = Object.create(Object.getPrototypeOf(value));
  for (const key of Reflect.ownKeys(value)) result[key] = copy(value[key]);
  return result;
}
