import {
  type Backend,
  BackendError,
  type ByteRange,
  type CallOptions,
  checkOptions,
  type Entry,
  normalizePath,
  parentPaths,
  withWriteLock,
} from "@deep/core";
import { Bucket } from "./bucket.js";
import { keyOf, pathOf, rootKey, STAGING_FOLDER } from "./keys.js";
import { optionsSchema, type Owner, type SupabaseStorageBackendOptions } from "./options.js";
import type { Call } from "./request.js";

/** Keeps files in a Supabase Storage bucket, where they outlast the thread. Each user has their own folder. */
export class SupabaseStorageBackend implements Backend {
  readonly #options: SupabaseStorageBackendOptions;
  #owner: Owner = { userId: undefined, threadId: undefined, configurable: {}, mount: "/" };

  constructor(options: SupabaseStorageBackendOptions) {
    checkOptions("SupabaseStorageBackend", optionsSchema, options);
    this.#options = options;
  }

  forRun({ userId, threadId, configurable, mount }: Owner): SupabaseStorageBackend {
    const backend = new SupabaseStorageBackend(this.#options);
    backend.#owner = { userId, threadId, configurable, mount };
    return backend;
  }

  /** The files that this user's runs see at `mount`, for use outside a run. */
  forUser(userId: string, { mount = "/" }: { mount?: string } = {}): SupabaseStorageBackend {
    return this.forRun({ userId, threadId: undefined, configurable: { user_id: userId }, mount: normalizePath(mount) });
  }

  async stat(path: string, { signal }: CallOptions = {}): Promise<Entry | undefined> {
    const { call, key } = this.#begin(path, signal);
    const bucket = new Bucket(call);
    const info = await bucket.info(key);
    if (info && call.path !== "/") return { path: call.path, type: "file", ...info };
    return call.path === "/" || (await bucket.isFolder(key)) ? { path: call.path, type: "directory" } : undefined;
  }

  async *list(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    const { call, root, key } = this.#begin(path, signal);
    const bucket = new Bucket(call);
    const directories = new Set([...parentPaths(call.path), call.path]);
    let isEmpty = true;
    for await (const { key: listed, ...facts } of bucket.list(key, { recursive })) {
      isEmpty = false;
      // A recursive listing has objects only, and a folder may hold nothing but a placeholder.
      const folder = pathOf(root, facts.size === undefined ? listed : listed.slice(0, listed.lastIndexOf("/")));
      for (const directory of folder === undefined ? [] : [...parentPaths(folder), folder]) {
        if (!directories.has(directory)) yield { path: directory, type: "directory" };
        directories.add(directory);
      }
      const file = facts.size === undefined ? undefined : pathOf(root, listed);
      if (file !== undefined) yield { path: file, type: "file", ...facts };
    }
    if (!isEmpty) return;
    // The listing of a missing bucket is empty too, so this is asked even of the root.
    const info = await bucket.info(key);
    if (call.path !== "/") throw new BackendError(info ? "not_directory" : "not_found", call.path);
  }

  async read(
    path: string,
    { range, signal }: CallOptions & { range?: ByteRange } = {},
  ): Promise<{ bytes: Uint8Array; version: string }> {
    const { call, key } = this.#begin(path, signal);
    // The version comes first. If the file then changes, a write based on this read is a conflict, and nothing is lost.
    const entry = await this.stat(call.path, { signal });
    if (entry?.version === undefined) throw new BackendError(entry ? "is_directory" : "not_found", call.path);
    const isEmpty = range && range.start >= Math.min(range.end ?? Infinity, entry.size ?? 0);
    const bytes = isEmpty ? new Uint8Array() : await new Bucket(call).download(key, range);
    if (!bytes) throw new BackendError("not_found", call.path);
    return { bytes, version: entry.version };
  }

  async write(
    path: string,
    bytes: Uint8Array,
    { ifVersion, signal }: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    const { call, root, key } = this.#begin(path, signal);
    const file = call.path;
    if (file === "/") throw new BackendError("is_directory", file);
    return inTurn(call, root, async (held) => {
      const bucket = new Bucket(held);
      const current = await bucket.info(key);
      if (!current) {
        // The server would let an object and a folder have one name.
        const parents = parentPaths(file).map((parent) => bucket.info(keyOf(root, parent)));
        const [isFolder, ...above] = await Promise.all([bucket.isFolder(key), ...parents]);
        if (isFolder) throw new BackendError("is_directory", file);
        if (above.some(Boolean)) throw new BackendError("not_directory", file);
      }
      if (ifVersion !== undefined && ifVersion !== (current?.version ?? null)) throw new BackendError("conflict", file);

      if (ifVersion !== null) await bucket.upload(key, bytes);
      else if (!(await bucket.create(key, bytes, `${root}/${STAGING_FOLDER}/${crypto.randomUUID()}`))) {
        throw new BackendError("conflict", file);
      }
      const written = await bucket.info(key);
      if (written) return { version: written.version };
      throw new BackendError("denied", file, {
        message: `${file} was sent, but a storage policy hides it or refused it.`,
      });
    });
  }

  async remove(path: string, { recursive, signal }: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    const { call, root, key } = this.#begin(path, signal);
    if (call.path === "/") throw new BackendError("denied", "/", { message: "The root cannot be removed." });
    await inTurn(call, root, async (held) => {
      const bucket = new Bucket(held);
      if (await bucket.info(key)) return bucket.remove([key]);
      const keys: string[] = [];
      for await (const listed of bucket.list(key, { recursive: true })) {
        if (!recursive) throw new BackendError("is_directory", call.path);
        keys.push(listed.key);
      }
      if (keys.length === 0) throw new BackendError("not_found", call.path);
      return bucket.remove(keys);
    });
  }

  #begin(path: string, signal: AbortSignal | undefined): { call: Call; root: string; key: string } {
    const call = { options: this.#options, owner: this.#owner, path: normalizePath(path), signal };
    const root = rootKey(this.#options.namespace, this.#owner);
    return { call, root, key: keyOf(root, call.path) };
  }
}

function inTurn<Result>(call: Call, root: string, change: (call: Call) => Promise<Result>): Promise<Result> {
  const { path, signal, options } = call;
  const claim = { scope: `deep-supabase:${options.bucket}/${root}`, path, lock: options.lock, signal };
  return withWriteLock(claim, (held) => change({ ...call, signal: held }));
}
