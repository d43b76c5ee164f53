import {
  type Backend,
  BackendError,
  type CallOptions,
  type Entry,
  INTERNAL_ROOT,
  internalDirectory,
  isWithin,
  normalizePath,
  parentPaths,
  type Runtime,
} from "@deep/core";
import { isFlatBackend } from "@deep/core/kit";
import type { Operation, Permissions } from "./permissions.js";
import * as prompt from "./prompt.js";

/** A path as the model named it, and where its links lead. */
export interface Place {
  path: string;
  realPath: string;
}

export type PlacedEntry = Entry & Place;

/** The backend as one tool call may use it. Every path that comes from the model goes through `open` or `find`. */
export class Workspace {
  readonly backend: Backend;
  readonly runtime: Runtime;
  readonly permissions: Permissions;
  readonly callOptions: CallOptions;
  readonly #ownDirectory: string;

  constructor(backend: Backend, runtime: Runtime, permissions: Permissions) {
    this.backend = backend;
    this.runtime = runtime;
    this.permissions = permissions;
    this.callOptions = { signal: runtime.signal };
    this.#ownDirectory = internalDirectory(runtime);
  }

  get isFlat(): boolean {
    return isFlatBackend(this.backend);
  }

  /** Throws `denied` unless the operations are allowed on the path and on what it leads to. It need not exist. */
  async open(given: string, ...operations: Operation[]): Promise<Place> {
    const path = await this.toVirtual(given);
    const check = (each: string): void => {
      const refused = operations.find((operation) => !this.allows(operation, each));
      if (refused) throw denied(refused, path);
    };
    check(path);
    const realPath = await this.#realPath(path);
    check(realPath);
    return { path, realPath };
  }

  /** The file or directory at a virtual path, which must exist and be visible. */
  async find(path: string): Promise<PlacedEntry> {
    if (!this.#shows({ path, type: "directory" })) throw denied("read", path);
    const realPath = await this.#realPath(path);
    const entry = await this.backend.stat(path, this.callOptions);
    const type = entry?.type ?? "file";
    if (!this.#shows({ path, type }) || !this.#shows({ path: realPath, type })) throw denied("read", path);
    if (!entry) throw new BackendError("not_found", path);
    return { ...entry, realPath };
  }

  /** An entry of a listing, or `undefined` if the model may not know of it. */
  async admit(entry: Entry): Promise<PlacedEntry | undefined> {
    if (entry.path === INTERNAL_ROOT || !this.#shows(entry)) return undefined;
    try {
      const realPath = await this.#realPath(entry.path);
      const isShown = realPath !== INTERNAL_ROOT && this.#shows({ ...entry, path: realPath });
      return isShown ? { ...entry, realPath } : undefined;
    } catch (error) {
      if (error instanceof BackendError && error.code !== "unavailable") return undefined;
      throw error;
    }
  }

  allows(operation: Operation, path: string): boolean {
    if (isWithin(path, INTERNAL_ROOT)) return operation === "read" && isWithin(path, this.#ownDirectory);
    return this.permissions.allows(operation, path);
  }

  /** Normalises a path, which may be one that a command printed. */
  async toVirtual(given: string): Promise<string> {
    const path = normalizePath(given);
    const root = normalizePath(this.backend.shell?.root ?? "/");
    if (root === "/" || !given.startsWith("/") || !isWithin(path, root)) return path;
    const mapped = normalizePath(path.slice(root.length));
    const exists = async (each: string): Promise<boolean> => !!(await this.backend.stat(each, this.callOptions));
    if (!(await exists(root))) return mapped;
    // The root is, say, /app and holds a folder "app", so the path can be read both ways.
    if (await exists(path)) return path;
    return (await exists(mapped)) || !(await exists(parentPaths(path).at(-1) ?? "/")) ? mapped : path;
  }

  #shows({ path, type }: Entry): boolean {
    if (type === "file") return this.allows("read", path);
    if (isWithin(path, INTERNAL_ROOT)) return path === INTERNAL_ROOT || this.allows("read", path);
    return this.permissions.allowsEntering(path);
  }

  async #realPath(path: string): Promise<string> {
    return (await this.backend.realPath?.(path, this.callOptions)) ?? path;
  }
}

function denied(operation: Operation, path: string): BackendError {
  return new BackendError("denied", path, { message: prompt.denied(operation, path) });
}
