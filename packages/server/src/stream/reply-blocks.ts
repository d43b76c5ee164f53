import { fieldsOf } from "@deep/core/kit";
import type { Fields } from "../public-values.js";

/** Those that every SDK knows. A tool call's arguments come whole with the end of its block. */
const KNOWN_DELTAS = new Set<unknown>(["text-delta", "reasoning-delta", "data-delta", "block-delta"]);

/**
 * The blocks of one reply, as the SDK can take them. It throws on a gap in their numbers, as when a model calls a tool
 * with no text before it, and on a kind of delta that it does not know. A subagent's view then never changes again.
 */
export class ReplyBlocks {
  readonly #positions = new Map<number, number>();

  /** Gives `undefined` for an event that is left out. */
  translate(data: Fields): Fields | undefined {
    const { index, delta } = data;
    if (typeof index !== "number") return data;
    if (delta !== undefined && !KNOWN_DELTAS.has(fieldsOf(delta).type)) return undefined;
    const position = this.#positions.get(index) ?? this.#positions.size;
    this.#positions.set(index, position);
    return { ...data, index: position };
  }
}
