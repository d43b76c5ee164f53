import {
  type Backend,
  BackendError,
  type BackendScope,
  type ByteRange,
  type CallOptions,
  checkOptions,
  DeepError,
  type Entry,
  errorMessage,
  type GrepQuery,
  isWithin,
  type Match,
  normalizePath,
  optionKinds,
  parentPaths,
} from "@deep/core";
import { isFlatBackend } from "@deep/core/kit";
import { z } from "zod";
import { mergeState } from "./merge-state.js";
import { joinPaths, Mount } from "./mount.js";

export interface CompositeBackendOptions<Default extends Backend = Backend> {
  /** Takes every path that no route does, and runs the commands. */
  default: Default;
  /** Backends by the directory at which each is shown, such as "/memories/". */
  routes?: Readonly<Record<string, Backend>>;
}

type SchemaOf<Member> = Member extends { stateSchema: infer Schema extends Backend["stateSchema"] }
  ? Schema
  : Backend["stateSchema"];

type ListOptions = CallOptions & { recursive?: boolean; namesOnly?: boolean; onOutsideLink?: (name: string) => void };

const backend = optionKinds.backendInstance;
const optionsSchema = z.strictObject({ default: backend, routes: z.record(z.string(), backend).optional() });

/** Shows several backends as one tree. A path goes to the longest route that holds it, by whole names. */
export class CompositeBackend<Default extends Backend = Backend> implements Backend {
  // Each of these exists only if the members can do it, because the file tools offer what they find.
  declare readonly write?: Backend["write"];
  declare readonly remove?: Backend["remove"];
  declare readonly grep?: Backend["grep"];
  declare readonly execute?: Backend["execute"];
  declare readonly spawn?: Backend["spawn"];
  declare readonly realPath?: Backend["realPath"];
  declare readonly close?: Backend["close"];
  /** Declares every member's state, though only the default's is typed. */
  readonly stateSchema: SchemaOf<Default>;
  readonly isFlat: boolean;
  readonly #default: Mount;
  /** The longest first. */
  readonly #routes: readonly Mount[];

  constructor(options: CompositeBackendOptions<Default>);
  constructor(defaultBackend: Default, routes?: CompositeBackendOptions["routes"]);
  constructor(first: CompositeBackendOptions<Default> | Default, routes?: CompositeBackendOptions["routes"]) {
    const options = isOptions(first) ? first : { default: first, routes };
    checkOptions("CompositeBackend", optionsSchema, options);
    this.#default = new Mount("/", options.default);
    this.#routes = toMounts(options.routes ?? {});

    const members = [options.default, ...this.#routes.map((route) => route.backend)];
    // The merged schema has all that the default's has.
    this.stateSchema = mergeState(members) as SchemaOf<Default>;
    this.isFlat = members.every(isFlatBackend);
    if (members.some((each) => each.write !== undefined)) this.write = (...call) => this.#write(...call);
    if (members.some((each) => each.remove !== undefined)) this.remove = (...call) => this.#remove(...call);
    if (members.some((each) => each.realPath !== undefined)) this.realPath = (...call) => this.#realPath(...call);
    if (members.some((each) => each.grep !== undefined)) this.grep = (...call) => this.#grep(...call);
    if (members.some((each) => each.close !== undefined)) this.close = () => closeAll(members);
    if (options.default.execute) this.execute = options.default.execute.bind(options.default);
    if (options.default.spawn) this.spawn = options.default.spawn.bind(options.default);
  }

  get shell(): Backend["shell"] {
    const { shell } = this.#default.backend;
    const mounts = this.#routes.map(({ path }) => path).sort();
    if (!shell) return undefined;
    return { root: shell.root, description: shell.description, unreachable: [...(shell.unreachable ?? []), ...mounts] };
  }

  forRun(scope: BackendScope): Backend {
    const bind = ({ path, backend }: Mount): Backend =>
      backend.forRun?.({ ...scope, mount: joinPaths(scope.mount, path) }) ?? backend;
    const routes = Object.fromEntries(this.#routes.map((route) => [route.path, bind(route)]));
    return new CompositeBackend({ default: bind(this.#default), routes });
  }

  async stat(path: string, options?: CallOptions): Promise<Entry | undefined> {
    options?.signal?.throwIfAborted();
    const full = normalizePath(path);
    if (this.#leadsToMount(full)) return { path: full, type: "directory" };
    const entry = await this.#ownerOf(full).call(full, (backend, own) => backend.stat(own, options));
    return entry && { ...entry, path: full };
  }

  async fromHostPath(hostPath: string, options?: CallOptions): Promise<string | undefined> {
    // What is under a route is named by that route, whatever the host has there.
    if (this.#ownerOf(normalizePath(hostPath)) !== this.#default) return undefined;
    for (const mount of [this.#default, ...this.#routes]) {
      const own = await mount.backend.fromHostPath?.(hostPath, options);
      const full = own && mount.fullPath(own);
      if (full && this.#ownerOf(full) === mount) return full;
    }
    return undefined;
  }

  async workingDirectory(options?: CallOptions): Promise<string> {
    return (await this.#default.backend.workingDirectory?.(options)) ?? "/";
  }

  async toHostPath(path: string, options?: CallOptions): Promise<string | undefined> {
    const full = normalizePath(path);
    return this.#ownerOf(full).call(full, async (backend, own) => backend.toHostPath?.(own, options));
  }

  async *list(path: string, options: ListOptions = {}): AsyncIterable<Entry> {
    const directory = normalizePath(path);
    const below = this.#routes.filter((route) => route.isBelow(directory));
    const depth = directory === "/" ? 0 : parentPaths(directory).length + 1;
    const ways = new Set(
      below.flatMap(({ path }) => [...parentPaths(path), path].slice(depth, options.recursive ? undefined : depth + 1)),
    );
    for (const way of ways) yield { path: way, type: "directory" };

    for (const mount of [this.#ownerOf(directory), ...(options.recursive ? below : [])]) {
      const start = mount.isBelow(directory) ? "/" : mount.ownPath(directory);
      const own = mount.isBelow(directory) ? { ...options, onOutsideLink: undefined } : options;
      try {
        for await (const entry of mount.stream((backend) => backend.list(start, own))) {
          if (!ways.has(entry.path) && this.#ownerOf(entry.path) === mount) yield entry;
        }
      } catch (error) {
        // A mount's parent is a directory even if the backend above it has nothing there.
        const isAbsent = error instanceof BackendError && ["not_found", "not_directory"].includes(error.code);
        if (!isAbsent || start === "/" || below.length === 0) throw error;
      }
    }
  }

  async read(path: string, options?: CallOptions & { range?: ByteRange }): ReturnType<Backend["read"]> {
    const file = normalizePath(path);
    if (this.#leadsToMount(file)) throw new BackendError("is_directory", file);
    return this.#ownerOf(file).call(file, (backend, own) => backend.read(own, options));
  }

  async #write(
    path: string,
    bytes: Uint8Array,
    options?: CallOptions & { ifVersion?: string | null },
  ): Promise<{ version: string }> {
    const file = normalizePath(path);
    if (this.#leadsToMount(file)) throw new BackendError("is_directory", file);
    return this.#ownerOf(file).call(file, (backend, own) => backend.write?.(own, bytes, options) ?? readOnly(own));
  }

  async #remove(path: string, options?: CallOptions & { recursive?: boolean }): Promise<void> {
    const full = normalizePath(path);
    const mount = this.#routes.find((route) => isWithin(route.path, full));
    if (mount) {
      const reason = mount.path === full ? "it is a mount" : `the mount ${mount.path} lies in it`;
      const message = `${full} cannot be removed, because ${reason}. Nothing was removed. Remove its entries instead.`;
      throw new BackendError("denied", full, { message });
    }
    return this.#ownerOf(full).call(full, (backend, own) => backend.remove?.(own, options) ?? readOnly(own));
  }

  async #realPath(path: string, options?: CallOptions): Promise<string> {
    const full = normalizePath(path);
    if (this.#leadsToMount(full)) return full;
    const mount = this.#ownerOf(full);
    const target = mount.fullPath(
      await mount.call(full, async (backend, own) => backend.realPath?.(own, options) ?? own),
    );
    if (this.#ownerOf(target) === mount) return target;
    // That name belongs to another backend's file, so a rule that was checked against it would be the wrong one.
    throw new BackendError("denied", full, { message: `${full} leads to a place that a mount hides.` });
  }

  /** A member with no search of its own rules none of its files out. */
  async *#grep(query: GrepQuery, options?: CallOptions): AsyncIterable<Match> {
    const all = query.paths.map(normalizePath);
    for (const mount of [this.#default, ...this.#routes]) {
      const paths = all.filter((path) => this.#ownerOf(path) === mount).map((path) => mount.ownPath(path));
      if (paths.length === 0) continue;
      yield* mount.stream((backend) => backend.grep?.({ ...query, paths }, options) ?? paths.map((path) => ({ path })));
    }
  }

  #ownerOf(path: string): Mount {
    return this.#routes.find((route) => isWithin(path, route.path)) ?? this.#default;
  }

  /** Whether a mount lies below `path`, which makes it a directory whatever its owner has there. */
  #leadsToMount(path: string): boolean {
    return this.#routes.some((route) => route.isBelow(path));
  }
}

function isOptions<Default extends Backend>(
  value: CompositeBackendOptions<Default> | Default,
): value is CompositeBackendOptions<Default> {
  return typeof value === "object" && value !== null && !("read" in value);
}

function toMounts(routes: Readonly<Record<string, Backend>>): Mount[] {
  const mounts = new Map<string, Mount>();
  for (const [route, backend] of Object.entries(routes)) {
    try {
      const path = normalizePath(route);
      if (path === "/") throw new Error("The root belongs to `default`.");
      if (mounts.has(path)) throw new Error(`Another route also names ${path}.`);
      mounts.set(path, new Mount(path, backend));
    } catch (cause) {
      throw new DeepError("invalid_options", `CompositeBackend got a bad route, "${route}". ${errorMessage(cause)}`);
    }
  }
  return [...mounts.values()].sort((a, b) => b.path.length - a.path.length);
}

function readOnly(path: string): never {
  throw new BackendError("read_only", path);
}

/** One member's failure does not leave the others open. */
async function closeAll(members: readonly Backend[]): Promise<void> {
  const outcomes = await Promise.allSettled([...new Set(members)].map(async (member) => member.close?.()));
  const errors: unknown[] = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  if (errors.length > 1) throw new AggregateError(errors, errors.map(errorMessage).join("\n"));
  if (errors.length === 1) throw errors[0];
}
