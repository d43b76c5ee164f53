import { checkOptions, DeepError, encodeName, optionKinds } from "@deep/core";
import { encodeLabel } from "@deep/core/kit";
import type { BaseStore, Item } from "@langchain/langgraph";
import { z } from "zod";
import type { IndexCall, RecallEntry, RecallIndex } from "../recall-index.js";
import { parseEntry, searchableText, serializeEntry, wellFormed } from "./stored-entry.js";

export interface StoreRecallIndexOptions {
  /** It must have an `index` with embeddings. Default: the agent's store, which is not at hand when you forget by a direct call. */
  store?: BaseStore;
  /** Leaves out entries to which the store gives a lower score. What suits depends on the model. Default: none. */
  minScore?: number;
}

const optionsSchema = z.strictObject({
  store: optionKinds.having("batch", "a store").optional(),
  minScore: z.number().min(-1).max(1).optional(),
});

const PAGE_SIZE = 100;

/** Finds entries by meaning, in any LangGraph store that has semantic search. */
export class StoreRecallIndex implements RecallIndex {
  readonly #store: BaseStore | undefined;
  readonly #minScore: number;

  constructor(options: StoreRecallIndexOptions = {}) {
    checkOptions("StoreRecallIndex", optionsSchema, options);
    this.#store = options.store;
    this.#minScore = options.minScore ?? -Infinity;
  }

  async save(userId: string, entry: RecallEntry, call?: IndexCall): Promise<void> {
    const value = { text: searchableText(entry), entry: serializeEntry(entry) };
    await this.#storeFor(call).put(namespaceOf(userId), encodeName(entry.threadId), value, ["text"]);
  }

  async search(userId: string, query: string, call: IndexCall & { limit: number }): Promise<RecallEntry[]> {
    const namespace = namespaceOf(userId);
    const items = await this.#storeFor(call).search(namespace, { query: wellFormed(query), limit: call.limit });
    // Such a store ignores the query, and its first few entries would pass for the most relevant.
    if (items.length > 0 && items.every(({ score }) => score == null)) {
      const fix = 'Give it an `index` with embeddings whose fields include "text", or use a SqliteRecallIndex.';
      throw new DeepError("invalid_options", `The store has no semantic search. ${fix}`);
    }
    const isNear = (score?: number): boolean => (score ?? -Infinity) >= this.#minScore;
    return items
      .filter((item) => isIn(item, namespace) && isNear(item.score))
      .map(({ value }) => parseEntry(value.entry));
  }

  async forgetThread(userId: string, threadId: string, call?: IndexCall): Promise<void> {
    await this.#storeFor(call).delete(namespaceOf(userId), encodeName(threadId));
  }

  async forgetUser(userId: string, call?: IndexCall): Promise<void> {
    const [store, namespace] = [this.#storeFor(call), namespaceOf(userId)];
    // Always the first page, because each deletion shifts the later ones.
    for (;;) {
      const items = (await store.search(namespace, { limit: PAGE_SIZE })).filter((item) => isIn(item, namespace));
      if (items.length === 0) return;
      await Promise.all(items.map(({ key }) => store.delete(namespace, key)));
    }
  }

  #storeFor(call?: IndexCall): BaseStore {
    const store = this.#store ?? call?.store;
    if (store) return store;
    throw new DeepError("invalid_options", "There is no store. Pass `store` to the StoreRecallIndex.");
  }
}

/** The last label keeps user 1's namespace from being a prefix of user 12's. */
function namespaceOf(userId: string): string[] {
  return ["deep-recall", encodeLabel(userId), "threads"];
}

function isIn(item: Item, namespace: readonly string[]): boolean {
  return item.namespace.join(":") === namespace.join(":");
}
