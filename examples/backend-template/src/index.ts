import {
  type Backend,
  BackendError,
  type ByteRange,
  type CallOptions,
  type Entry,
  isWithin,
  normalizePath,
  parentPaths,
} from "@deep/core";

/** Keeps files in a `Map`, for every thread and user alike. Put your own storage in the map's place. */
export class MapBackend implements Backend {
  readonly #files = new Map<string, { bytes: Uint8Array; version: string }>();

  async stat(path: string, { signal }: CallOptions = {}): Promise<Entry | undefined> {
    signal?.throwIfAborted();
    return this.#entry(normalizePath(path));
  }

  async *list(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    const { path: directory, type } = this.#existing(path, signal);
    if (type === "file") throw new BackendError("not_directory", directory);
    for (const each of new Set([...this.#files.keys()].flatMap((file) => [...parentPaths(file), file]))) {
      const parents = ["/", ...parentPaths(each)];
      if (recursive ? parents.includes(directory) : parents.at(-1) === directory) yield this.#existing(each, signal);
    }
  }

  async read(path: string, { range, signal }: CallOptions & { range?: ByteRange } = {}): ReturnType<Backend["read"]> {
    const entry = this.#existing(path, signal);
    const file = this.#files.get(entry.path);
    if (!file) throw new BackendError("is_directory", entry.path);
    return { bytes: file.bytes.slice(range?.start, range?.end), version: file.version };
  }

  async write(
    path: string,
    bytes: Uint8Array,
    { ifVersion, signal }: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    signal?.throwIfAborted();
    const file = normalizePath(path);
    // Nothing is awaited between these checks and the write, so no other write can come between them.
    const entry = this.#entry(file);
    if (entry?.type === "directory") throw new BackendError("is_directory", file);
    if (parentPaths(file).some((parent) => this.#files.has(parent))) throw new BackendError("not_directory", file);
    if (ifVersion !== undefined && ifVersion !== (entry?.version ?? null)) throw new BackendError("conflict", file);
    const version = crypto.randomUUID();
    this.#files.set(file, { bytes: Uint8Array.from(bytes), version });
    return { version };
  }

  async remove(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    const entry = this.#existing(path, signal);
    if (entry.path === "/") throw new BackendError("denied", "/");
    if (entry.type === "directory" && !recursive) throw new BackendError("is_directory", entry.path);
    for (const file of this.#files.keys()) if (isWithin(file, entry.path)) this.#files.delete(file);
  }

  #entry(path: string): Entry | undefined {
    const file = this.#files.get(path);
    if (file) return { path, type: "file", size: file.bytes.length, version: file.version };
    const isDirectory = path === "/" || [...this.#files.keys()].some((each) => isWithin(each, path));
    return isDirectory ? { path, type: "directory" } : undefined;
  }

  #existing(path: string, signal: AbortSignal | undefined): Entry {
    signal?.throwIfAborted();
    const entry = this.#entry(normalizePath(path));
    if (!entry) throw new BackendError("not_found", normalizePath(path));
    return entry;
  }
}
