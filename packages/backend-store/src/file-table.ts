import { BackendError, DeepError, errorMessage, type FileRecord, parentPaths } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import type { BaseStore, Item, Operation, OperationResults, PutOperation } from "@langchain/langgraph";
import { toRecord } from "./records.js";

const TIMEOUT_MS = 60_000;

/**
 * Stores order their results by times that tie and change, so pages by offset can skip a file. One page this large
 * is one query, and so one consistent view.
 */
const PAGE_SIZE = 1_000_000;

const ODD_KEY = /^(?!\/)|\/\.{0,2}(?:\/|$)/;

/** What the store has at one path. */
export interface Slot {
  record: FileRecord | undefined;
  /** Whether the key holds something that is not a file. */
  isForeign: boolean;
  isMarked: boolean;
}

/**
 * One namespace of a store, for the length of one call on `path`. A store cannot search by key, so each directory has
 * a mark in a second namespace: with those, a write learns what is at a path without fetching every file.
 */
export class FileTable {
  readonly #store: BaseStore;
  readonly #files: string[];
  readonly #marks: string[];
  readonly #path: string;
  readonly #signal: AbortSignal | undefined;

  constructor(store: BaseStore, namespace: string[], path: string, signal: AbortSignal | undefined) {
    this.#store = store;
    this.#files = namespace;
    this.#marks = ["deep-directories", ...namespace];
    this.#path = path;
    this.#signal = signal;
  }

  async slot(path: string): Promise<Slot> {
    const [file, mark] = await this.#batch([
      { namespace: this.#files, key: path },
      { namespace: this.#marks, key: path },
    ]);
    const record = file ? toRecord(file.value) : undefined;
    return { record, isForeign: Boolean(file) && !record, isMarked: Boolean(mark) };
  }

  /** Every file, by path. */
  async scan(): Promise<Map<string, FileRecord>> {
    const files = new Map<string, FileRecord>();
    // Only an empty page ends it, since a store may give fewer items than were asked for.
    for (let offset = 0; ;) {
      const [page] = await this.#batch([{ namespacePrefix: this.#files, limit: PAGE_SIZE, offset }]);
      if (page.length === 0) return files;
      offset += page.length;
      for (const item of page) {
        const record = this.#owns(item) ? toRecord(item.value) : undefined;
        if (record) files.set(item.key, record);
      }
    }
  }

  async mark(directories: readonly string[]): Promise<void> {
    await this.#change(directories.map((key) => ({ namespace: this.#marks, key, value: {}, index: false })));
  }

  async save(path: string, record: FileRecord): Promise<void> {
    await this.#change([{ namespace: this.#files, key: path, value: { ...record }, index: false }]);
  }

  /** Deletes the files, and the marks of the directories that none of `kept` lies in. */
  async delete(paths: readonly string[], kept: readonly string[]): Promise<void> {
    const inUse = new Set(kept.flatMap(parentPaths));
    const emptied = [...new Set([this.#path, ...[this.#path, ...paths].flatMap(parentPaths)])];
    await this.#change([
      ...paths.map((key) => ({ namespace: this.#files, key, value: null })),
      ...emptied.filter((key) => !inUse.has(key)).map((key) => ({ namespace: this.#marks, key, value: null })),
    ]);
  }

  /** A search also gives the items of longer namespaces, and on some stores those of user 12 to user 1. */
  #owns({ namespace, key }: Item): boolean {
    const own = this.#files;
    return namespace.length === own.length && own.every((label, at) => label === namespace[at]) && !ODD_KEY.test(key);
  }

  /** A change that has been sent cannot be called back, so an abort waits for it and the lock stays held. */
  async #change(operations: PutOperation[]): Promise<void> {
    if (operations.length > 0) await this.#batch(operations, { abortable: false });
  }

  async #batch<const Operations extends Operation[]>(
    operations: Operations,
    { abortable = true } = {},
  ): Promise<OperationResults<Operations>> {
    this.#signal?.throwIfAborted();
    try {
      // A store's calls take no signal and have no time limit.
      const limit = { timeoutMs: TIMEOUT_MS, signal: abortable ? this.#signal : undefined };
      return await withTimeLimit(limit, () => this.#store.batch(operations));
    } catch (cause) {
      this.#signal?.throwIfAborted();
      // The stock Postgres store throws a plain Error for this, so only its text tells.
      if (/namespace/i.test(errorMessage(cause)) && /label/i.test(errorMessage(cause))) {
        const message = `The store refuses the StoreBackend's \`namespace\`. ${errorMessage(cause)}`;
        throw new DeepError("invalid_options", message, { cause });
      }
      throw new BackendError("unavailable", this.#path, { cause });
    }
  }
}
