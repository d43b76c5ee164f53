import {
  type Backend,
  BackendError,
  type BackendScope,
  type ByteRange,
  type CallOptions,
  createFileRecord,
  DeepError,
  type Entry,
  type FileRecord,
  fileRecordBytes,
  filesSchema,
  isWithin,
  normalizePath,
  parentPaths,
} from "@deep/core";

/** Every file is held in memory and saved with the thread, so large ones belong on another backend. */
const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** Keeps files in the thread's state, under `files`. They last as long as the thread, and fork with it. */
export class StateBackend implements Backend {
  readonly stateSchema = filesSchema;
  #scope: BackendScope | undefined;

  forRun(scope: BackendScope): StateBackend {
    const backend = new StateBackend();
    backend.#scope = scope;
    return backend;
  }

  async stat(path: string, { signal }: CallOptions = {}): Promise<Entry | undefined> {
    signal?.throwIfAborted();
    return this.#entry(normalizePath(path));
  }

  async *list(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    signal?.throwIfAborted();
    const directory = this.#existing(path);
    if (directory.type === "file") throw new BackendError("not_directory", directory.path);
    const levels = (each: string): number => (each === "/" ? 0 : parentPaths(each).length + 1);
    const depth = levels(directory.path);
    const seen = new Set<string>();
    for (const [file, record] of this.#filesWithin(directory.path)) {
      const chain = [...parentPaths(file), file].slice(depth, recursive ? undefined : depth + 1);
      for (const each of chain.filter((candidate) => !seen.has(candidate))) {
        seen.add(each);
        yield each === file ? fileEntry(file, record) : { path: each, type: "directory" };
      }
    }
  }

  async read(
    path: string,
    { range, signal }: CallOptions & { range?: ByteRange } = {},
  ): Promise<{ bytes: Uint8Array; version: string }> {
    signal?.throwIfAborted();
    const file = normalizePath(path);
    const record = this.#record(file);
    if (!record) throw new BackendError("is_directory", this.#existing(file).path);
    return { bytes: fileRecordBytes(record).subarray(range?.start, range?.end), version: factsOf(record).version };
  }

  async write(
    path: string,
    bytes: Uint8Array,
    { ifVersion, signal }: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    signal?.throwIfAborted();
    const file = normalizePath(path);
    const entry = this.#entry(file);
    if (entry?.type === "directory") throw new BackendError("is_directory", file);
    if (parentPaths(file).some((parent) => this.#record(parent))) throw new BackendError("not_directory", file);
    if (ifVersion !== undefined && ifVersion !== (entry?.version ?? null)) throw new BackendError("conflict", file);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new BackendError("too_large", file, { message: `${file} is over the limit of ${MAX_FILE_BYTES} bytes.` });
    }
    const record = createFileRecord(bytes, this.#record(file));
    this.#scope?.updateState({ files: { [this.#keyOf(file)]: record } });
    return { version: factsOf(record).version };
  }

  async remove(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    signal?.throwIfAborted();
    const entry = this.#existing(path);
    if (entry.path === "/") throw new BackendError("denied", "/", { message: "The root cannot be removed." });
    if (entry.type === "directory" && !recursive) throw new BackendError("is_directory", entry.path);
    const removals = this.#filesWithin(entry.path).map(([file]) => [this.#keyOf(file), null]);
    this.#scope?.updateState({ files: Object.fromEntries(removals) });
  }

  #files(): Record<string, FileRecord> {
    if (!this.#scope) {
      throw new DeepError(
        "invalid_options",
        "A StateBackend works only inside a run, as the run hands it out. In a tool or a hook, use `runtime.backend`, " +
          "or `runtimeOf(config).backend` in a LangChain tool. Outside a run, pass `files` in the input.",
      );
    }
    // `filesSchema` declares this key.
    const files = this.#scope.readState("files") as Record<string, FileRecord> | undefined;
    if (files) return files;
    const fix = "Pass the StateBackend as the agent's `backend`, or add createFilesystemMiddleware().";
    throw new DeepError("invalid_options", `The agent's state has no \`files\`. ${fix}`);
  }

  /** Keys are full paths, so two mounts keep apart, and `files` reads as the agent sees it. */
  #keyOf(path: string): string {
    return normalizePath(`${this.#scope?.mount ?? ""}/${path}`);
  }

  #record(path: string): FileRecord | undefined {
    return this.#files()[this.#keyOf(path)];
  }

  #filesWithin(path: string): [path: string, record: FileRecord][] {
    const [key, mount] = [this.#keyOf(path), this.#keyOf("/")];
    const within = Object.entries(this.#files()).filter(([file]) => file !== mount && isWithin(file, key));
    return mount === "/" ? within : within.map(([file, record]) => [file.slice(mount.length), record]);
  }

  #entry(path: string): Entry | undefined {
    const record = this.#record(path);
    if (record && path !== "/") return fileEntry(path, record);
    const prefix = `${this.#keyOf(path)}/`;
    const isDirectory = path === "/" || Object.keys(this.#files()).some((file) => file.startsWith(prefix));
    return isDirectory ? { path, type: "directory" } : undefined;
  }

  #existing(path: string): Entry {
    const entry = this.#entry(normalizePath(path));
    if (!entry) throw new BackendError("not_found", normalizePath(path));
    return entry;
  }
}

function fileEntry(path: string, record: FileRecord): Entry {
  return { path, type: "file", modifiedAt: record.modified_at, ...factsOf(record) };
}

const facts = new WeakMap<FileRecord, { size: number; version: string }>();

/** A record from the input may have any time, so the version also has a checksum (FNV-1a) of the content. */
function factsOf(record: FileRecord): { size: number; version: string } {
  let known = facts.get(record);
  if (!known) {
    const bytes = fileRecordBytes(record);
    const checksum = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
    known = { size: bytes.length, version: `${record.modified_at}/${checksum.toString(36)}` };
    facts.set(record, known);
  }
  return known;
}
