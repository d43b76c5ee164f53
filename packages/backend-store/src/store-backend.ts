import {
  type Backend,
  BackendError,
  type BackendScope,
  type ByteRange,
  type CallOptions,
  checkOptions,
  createFileRecord,
  DeepError,
  type Entry,
  fileRecordBytes,
  isWithin,
  type Lock,
  normalizePath,
  optionKinds,
  parentPaths,
  withWriteLock,
} from "@deep/core";
import { unwrapStore } from "@deep/core/kit";
import type { BaseStore } from "@langchain/langgraph";
import { z } from "zod";
import { FileTable } from "./file-table.js";
import { type NamespaceOption, type Owner, resolveNamespace } from "./namespace.js";
import { fileEntry, versionOf } from "./records.js";

export interface StoreBackendOptions {
  /** Default: the agent's store. */
  store?: BaseStore;
  /** Exactly where the files are; neither the user nor the mount is added. Default: one for each user and mount. */
  namespace?: NamespaceOption;
  /** Makes writes exclusive across processes. Default: the store's own `lock`, if it has one. */
  lock?: Lock;
}

/** A store reads and writes a record whole, so large files belong on another backend. */
const MAX_FILE_BYTES = 32 * 1024 * 1024;

/**
 * Directories that others filled, such as deepagents, have no mark, and only a scan finds them. A name with an
 * extension is spared that scan, or each new file would cost one. A listing marks the few such directories.
 */
const FILE_LIKE = /[^/]\.[a-z][a-z\d]*$/i;

const optionsSchema = z.strictObject({
  store: optionKinds.having("batch", "a store").optional(),
  namespace: z.union([z.array(z.string()).min(1), z.function()], "Expected a list of labels, or a function").optional(),
  lock: optionKinds.having("acquire", "a lock").optional(),
});

/** Keeps files in a LangGraph store, where they outlast the thread. Each user has their own. */
export class StoreBackend implements Backend {
  readonly #options: StoreBackendOptions;
  #scope: Owner & { store?: BaseStore } = { userId: undefined, threadId: undefined, configurable: {}, mount: "/" };

  constructor(options: StoreBackendOptions = {}) {
    checkOptions("StoreBackend", optionsSchema, options);
    this.#options = options;
  }

  forRun(scope: BackendScope): StoreBackend {
    const backend = new StoreBackend(this.#options);
    backend.#scope = scope;
    return backend;
  }

  /** The files that this user's runs see at `mount`, for use outside a run. It needs the `store` option. */
  forUser(userId: string, { mount = "/" }: { mount?: string } = {}): StoreBackend {
    const backend = new StoreBackend(this.#options);
    backend.#scope = { userId, threadId: undefined, configurable: { user_id: userId }, mount: normalizePath(mount) };
    return backend;
  }

  async stat(path: string, { signal }: CallOptions = {}): Promise<Entry | undefined> {
    const own = normalizePath(path);
    const table = this.#table(own, signal);
    const { record, isMarked } = await table.slot(own);
    if (record && own !== "/") return { ...fileEntry(own, record), version: versionOf(record) };
    const isDirectory = own === "/" || isMarked || (!FILE_LIKE.test(own) && (await holdsFiles(table, own)));
    return isDirectory ? { path: own, type: "directory" } : undefined;
  }

  async *list(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    const directory = normalizePath(path);
    const table = this.#table(directory, signal);
    const files = await table.scan();
    if (files.has(directory)) throw new BackendError("not_directory", directory);

    const prefix = directory === "/" ? "/" : `${directory}/`;
    const entries: Entry[] = [];
    const directories = new Set<string>();
    for (const [file, record] of files) {
      if (!file.startsWith(prefix)) continue;
      const end = file.indexOf("/", prefix.length);
      if (end < 0 || recursive) entries.push(fileEntry(file, record));
      if (end < 0) continue;
      const parents = recursive ? parentPaths(file).filter(({ length }) => length >= end) : [file.slice(0, end)];
      for (const parent of parents) directories.add(parent);
    }
    const isEmpty = entries.length + directories.size === 0;
    if (isEmpty && directory !== "/" && !(await table.slot(directory)).isMarked) {
      throw new BackendError("not_found", directory);
    }
    // The listing is right without the marks, so a store that may only be read does not fail it.
    await table.mark([...directories].filter((each) => FILE_LIKE.test(each))).catch(() => signal?.throwIfAborted());
    for (const each of directories) yield { path: each, type: "directory" };
    for (const entry of entries) yield entry;
  }

  async read(
    path: string,
    { range, signal }: CallOptions & { range?: ByteRange } = {},
  ): Promise<{ bytes: Uint8Array; version: string }> {
    const file = normalizePath(path);
    const { record } = await this.#table(file, signal).slot(file);
    if (!record) {
      const isDirectory = (await this.stat(file, { signal }))?.type === "directory";
      throw new BackendError(isDirectory ? "is_directory" : "not_found", file);
    }
    const bytes = fileRecordBytes(record);
    return { bytes: bytes.subarray(range?.start, range?.end), version: versionOf(record, bytes) };
  }

  async write(
    path: string,
    bytes: Uint8Array,
    { ifVersion, signal }: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    const file = normalizePath(path);
    if (file === "/") throw new BackendError("is_directory", file);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new BackendError("too_large", file, { message: `${file} is over the limit of ${MAX_FILE_BYTES} bytes.` });
    }
    return this.#change(file, signal, async (table) => {
      const parents = parentPaths(file);
      const [slot, ...above] = await Promise.all([table.slot(file), ...parents.map((each) => table.slot(each))]);
      if (slot.isForeign) throw new BackendError("denied", file, { message: `${file} holds data that is not a file.` });
      if (!slot.record && slot.isMarked && (await holdsFiles(table, file)))
        throw new BackendError("is_directory", file);
      if (!slot.record && above.some(({ record }) => record)) throw new BackendError("not_directory", file);
      if (ifVersion !== undefined && ifVersion !== (slot.record ? versionOf(slot.record) : null)) {
        throw new BackendError("conflict", file);
      }
      const record = createFileRecord(bytes, slot.record);
      // The marks go first: if the write then fails, an empty directory is all that is left.
      await table.mark(parents.filter((_, index) => !above[index]?.isMarked));
      await table.save(file, record);
      return { version: versionOf(record, bytes) };
    });
  }

  async remove(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    const target = normalizePath(path);
    if (target === "/") throw new BackendError("denied", "/", { message: "The root cannot be removed." });
    await this.#change(target, signal, async (table) => {
      const files = [...(await table.scan()).keys()];
      const isFile = files.includes(target);
      const isDoomed = (file: string): boolean => (isFile ? file === target : isWithin(file, target));
      const doomed = files.filter(isDoomed);
      if (doomed.length === 0 && !(await table.slot(target)).isMarked) throw new BackendError("not_found", target);
      if (!isFile && !recursive) throw new BackendError("is_directory", target);
      await table.delete(
        doomed,
        files.filter((file) => !isDoomed(file)),
      );
    });
  }

  #store(): BaseStore {
    // The wrapper of a run hides `lock`, and never answers once the run has ended.
    const store = unwrapStore(this.#options.store ?? this.#scope.store);
    if (!store)
      throw new DeepError("invalid_options", "There is no store. Pass `store` to the agent or the StoreBackend.");
    return store;
  }

  #table(path: string, signal: AbortSignal | undefined): FileTable {
    return new FileTable(this.#store(), resolveNamespace(this.#options.namespace, this.#scope), path, signal);
  }

  #change<Result>(
    path: string,
    signal: AbortSignal | undefined,
    change: (table: FileTable) => Promise<Result>,
  ): Promise<Result> {
    const store = this.#store();
    const namespace = resolveNamespace(this.#options.namespace, this.#scope);
    const storeLock: Lock | undefined = Reflect.get(store, "lock");
    const lock = this.#options.lock ?? (typeof storeLock?.acquire === "function" ? storeLock : undefined);
    return withWriteLock({ scope: `deep-files:${namespace.join(":")}`, path, lock, signal }, (held) =>
      change(new FileTable(store, namespace, path, held)),
    );
  }
}

async function holdsFiles(table: FileTable, directory: string): Promise<boolean> {
  return [...(await table.scan()).keys()].some((file) => isWithin(file, directory));
}
