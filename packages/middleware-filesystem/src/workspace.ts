import {
  type Backend,
  BackendError,
  type CallOptions,
  type Entry,
  INTERNAL_ROOT,
  internalDirectory,
  isWithin,
  normalizePath,
  type Runtime,
} from "@deep/core";
import { isFlatBackend, toBackendPath } from "@deep/core/kit";
import { findLookAlike } from "./look-alikes.js";
import type { Operation, Permissions } from "./permissions.js";
import * as prompt from "./prompt.js";

/** Paths that mean something to a shell, and are seldom a project's own. */
const OUTSIDE_PATH = /^(?:~|\$\{?HOME\}?|\/(?:tmp|var|home|root|Users|private|etc|usr|opt|mnt|dev|proc))(?:\/|$)/;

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
  /** The path of this call that looks like a place of the shell's. */
  #outsidePath: string | undefined;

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
    return this.#check(await this.toVirtual(given), operations);
  }

  /** Like `open`, for a file that must exist: in place of a missing one it takes its look-alike. */
  async openExisting(given: string, ...operations: Operation[]): Promise<Place> {
    const place = await this.open(given, ...operations);
    const lookAlike = await findLookAlike(this, place.path);
    return lookAlike ? this.#check(lookAlike, operations) : place;
  }

  async #check(path: string, operations: Operation[]): Promise<Place> {
    const check = (each: string): void => {
      const refused = operations.find((operation) => !this.allows(operation, each));
      if (refused) throw denied(refused, path);
    };
    check(path);
    const realPath = await this.#realPath(path);
    check(realPath);
    return { path, realPath };
  }

  /** The file or directory at a virtual path, or else its look-alike. It must exist and be visible. */
  async find(path: string): Promise<PlacedEntry> {
    if (!this.#shows({ path, type: "directory" })) throw denied("read", path);
    const realPath = await this.#realPath(path);
    const entry = await this.backend.stat(path, this.callOptions);
    const type = entry?.type ?? "file";
    if (!this.#shows({ path, type }) || !this.#shows({ path: realPath, type })) throw denied("read", path);
    if (entry) return { ...entry, realPath };
    const lookAlike = await findLookAlike(this, path);
    if (lookAlike) return this.find(lookAlike);
    throw new BackendError("not_found", path);
  }

  /** An entry of a listing, or `undefined` if the model may not know of it. Its real path may be given. */
  async admit(entry: Entry, knownRealPath?: string): Promise<PlacedEntry | undefined> {
    if (entry.path === INTERNAL_ROOT || !this.#shows(entry)) return undefined;
    try {
      const realPath = knownRealPath ?? (await this.#realPath(entry.path));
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

  /** Normalises a path, which may be the host's or one that a command printed. */
  async toVirtual(given: string): Promise<string> {
    const path = await toBackendPath(this.backend, given, this.callOptions);
    if (OUTSIDE_PATH.test(given) && path === normalizePath(given)) this.#outsidePath = path;
    return path;
  }

  /** Where commands see the call's path, if the model seems to have meant a place of the shell's, such as /tmp or its home. */
  shellNote(): string | undefined {
    const path = this.#outsidePath;
    const { root, unreachable = [] } = this.backend.shell ?? {};
    if (root === undefined || path === undefined) return undefined;
    if (unreachable.some((mount) => isWithin(path, normalizePath(mount)))) return undefined;
    const seenAs = normalizePath(root + path);
    return seenAs === path && !path.startsWith("/~") ? undefined : prompt.commandsSee(seenAs);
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
