import { LRUCache } from "lru-cache";
import type { Database } from "./database.js";
import { type History, type HistoryRequest, readHistory, type StoredValue } from "./history.js";

const MAX_CACHED_BYTES = 64 * 1024 * 1024;
/** Roughly what a row takes in memory beside its value. */
const BYTES_PER_ROW = 512;

/**
 * Keeps the rows of the histories that were read last, so that a thread's next load fetches only what is new. Every
 * load still asks the database, which says in the same query whether those rows are as they were.
 */
export class HistoryCache {
  readonly #database: Database;
  readonly #histories = new LRUCache<string, History>({ maxSize: MAX_CACHED_BYTES, sizeCalculation: bytesOf });

  constructor(database: Database) {
    this.#database = database;
  }

  /** The rows are the cache's own, and must not be changed. */
  async read(request: Omit<HistoryRequest, "held">): Promise<History[]> {
    const keyOf = (channel: string): string => JSON.stringify([request.thread, request.namespace, channel]);
    const held = request.channels
      .flatMap((channel) => this.#histories.get(keyOf(channel)) ?? [])
      .map((history) => cutBefore(history, request.id));

    const histories = await readHistory(this.#database.prepared, this.#database.schema, { ...request, held });
    for (const history of histories) {
      // A first checkpoint has no ancestors, so nothing would show that its thread was deleted and written anew.
      if (history.isWhole && history.origin?.oldest) this.#histories.set(keyOf(history.channel), history);
      else this.#histories.delete(keyOf(history.channel));
    }
    return histories;
  }
}

/** The history of a checkpoint that lies on the way. Listing a thread's states reads one after another, backwards. */
function cutBefore(history: History, id: string | null): History {
  const { seed, writes, origin } = history;
  // The seed's own checkpoint has a history further back.
  if (!id || !origin || seed?.checkpoint_id === id) return history;
  const end = writes.findIndex(({ checkpoint_id }) => checkpoint_id === id);
  return end < 0 ? history : { ...history, writes: writes.slice(0, end), origin: { ...origin, id } };
}

function bytesOf({ seed, writes }: History): number {
  const rows: StoredValue[] = seed ? [seed, ...writes] : writes;
  return rows.reduce((total, { type, data }) => total + type.length + data.length + BYTES_PER_ROW, BYTES_PER_ROW);
}
