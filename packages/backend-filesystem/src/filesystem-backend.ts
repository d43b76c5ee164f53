import { lstat, rm, rmdir, stat } from "node:fs/promises";
import { join, posix, relative, resolve, sep } from "node:path";
import {
  type Backend,
  BackendError,
  type ByteRange,
  type CallOptions,
  checkOptions,
  type Entry,
  type GrepQuery,
  type Match,
  normalizePath,
} from "@deep/core";
import { z } from "zod";
import { ignoreMissing, toBackendError } from "./disk-errors.js";
import { Folders } from "./folders.js";
import { type Child, entryOf, listDirectory, type ListOptions } from "./list-directory.js";
import { followLinks, isInside, locate } from "./locate.js";
import { readFile } from "./read-file.js";
import { findRipgrep, loadPackagedRipgrep, ripgrep } from "./ripgrep.js";
import { writeFile } from "./write-file.js";

export interface FilesystemBackendOptions {
  /** The folder that the agent sees as "/". If it is missing, the first write makes it. */
  rootDir: string;
  /** Whether searches use ripgrep, where it is installed. Default `true`. The results are the same. */
  ripgrep?: boolean;
  /** Changes nothing: paths always start at `rootDir`. */
  virtualMode?: true;
}

const optionsSchema = z.strictObject({
  rootDir: z.string().min(1),
  ripgrep: z.boolean().optional(),
  virtualMode: z.literal(true, 'No path leaves `rootDir`. To reach the whole disk, pass rootDir: "/"').optional(),
});

/** Keeps files on disk, in one folder. No path and no link leads out of it. */
export class FilesystemBackend implements Backend {
  /** Absolute. */
  readonly rootDir: string;
  readonly #usesRipgrep: boolean;
  #openingRoot: Promise<string> | undefined;

  constructor(options: FilesystemBackendOptions) {
    checkOptions("FilesystemBackend", optionsSchema, options);
    this.rootDir = resolve(options.rootDir);
    this.#usesRipgrep = options.ripgrep ?? true;
    if (this.#usesRipgrep) void loadPackagedRipgrep();
  }

  /** Every call starts here. Gives `rootDir` with its links followed. A subclass may override it to make the folder. */
  protected openRoot(): Promise<string> {
    // Calls that start together, as a search's do, share one look at the disk.
    this.#openingRoot ??= followLinks(this.rootDir).finally(() => (this.#openingRoot = undefined));
    return this.#openingRoot;
  }

  stat(path: string, options: CallOptions & { withMode?: boolean } = {}): Promise<Entry | undefined> {
    return this.#at(path, options, async (root, file) => {
      const stats = await stat(await locate(root, file)).catch(ignoreMissing);
      if (file === "/" && !stats?.isDirectory()) throw missingRoot();
      const entry = stats && entryOf(file, stats);
      return entry && options.withMode && stats.isFile() ? { ...entry, mode: stats.mode & 0o777 } : entry;
    });
  }

  list(path: string, options: ListOptions = {}): ReturnType<Backend["list"]> {
    const listing = this.#listChildren(path, options);
    async function* entries(): AsyncIterable<Entry> {
      for await (const children of listing) for (const { entry } of children) yield entry;
    }
    async function* batches(): AsyncIterable<Entry[]> {
      for await (const children of listing) {
        yield children.map(({ entry, isLink }) => (entry.type === "directory" ? { ...entry, isLink } : entry));
      }
    }
    return Object.assign(entries(), { batches: batches() });
  }

  async *#listChildren(path: string, options: ListOptions): AsyncIterable<Child[]> {
    const directory = normalizePath(path);
    try {
      if (directory === "/") await this.stat("/", options);
      const folders = Folders.for(await this.openRoot(), options);
      yield* listDirectory(folders, { path: directory, location: await folders.locate(directory) }, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      throw toBackendError(error, directory);
    }
  }

  read(
    path: string,
    options: CallOptions & { range?: ByteRange } = {},
  ): Promise<{ bytes: Uint8Array; version: string }> {
    return this.#at(path, options, async (root, file) => readFile(await locate(root, file), file, options.range));
  }

  write(
    path: string,
    bytes: Uint8Array,
    options: CallOptions & { ifVersion?: string | null; mode?: number } = {},
  ): Promise<{ version: string }> {
    return this.#at(path, options, async (root, file) => {
      const location = await locate(root, file);
      if (location === root) throw new BackendError("is_directory", file);
      return writeFile(location, file, bytes, options);
    });
  }

  /** Removes a link itself, never what it leads to. */
  remove(path: string, options: CallOptions & { recursive?: boolean; ifEmpty?: boolean } = {}): Promise<void> {
    return this.#at(path, options, async (root, file) => {
      if (file === "/") throw new BackendError("denied", "/", { message: "The root cannot be removed." });
      const location = join(await locate(root, posix.dirname(file)), posix.basename(file));
      const { recursive = false, ifEmpty } = options;
      if (!(await lstat(location)).isDirectory() || recursive) return rm(location, { recursive });
      if (!ifEmpty) throw new BackendError("is_directory", file);
      await rmdir(location);
    });
  }

  /** Without ripgrep, it rules out no file. */
  async *grep(query: GrepQuery, options: CallOptions = {}): AsyncIterable<Match> {
    const program = this.#usesRipgrep ? await this.#at("/", options, findRipgrep) : undefined;
    const kept = program && (await this.#at("/", options, (root) => ripgrep(program, root, query, options)));
    for (const path of kept || query.paths) yield { path };
  }

  realPath(path: string, options: CallOptions = {}): Promise<string> {
    return this.#at(path, options, async (root, file) => {
      const inside = relative(root, await locate(root, file));
      return `/${inside.replaceAll(sep, "/")}`;
    });
  }

  fromHostPath(hostPath: string, options: CallOptions = {}): Promise<string | undefined> {
    return this.#at("/", options, async (realRoot) => {
      const location = resolve(hostPath);
      const root = [this.rootDir, realRoot].find((each) => isInside(location, each));
      return root && `/${relative(root, location).replaceAll(sep, "/")}`;
    });
  }

  toHostPath(path: string, options: CallOptions = {}): Promise<string | undefined> {
    return this.#at(path, options, locate);
  }

  async #at<Result>(
    path: string,
    { signal }: CallOptions,
    work: (root: string, path: string) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const file = normalizePath(path);
    // Windows reads these as a separator and a drive or stream, which `normalizePath` has not seen.
    if (sep === "\\" && /[\\:]/.test(file)) throw new BackendError("invalid_path", file);
    try {
      return await work(await this.openRoot(), file);
    } catch (error) {
      signal?.throwIfAborted();
      throw toBackendError(error, file);
    }
  }
}

function missingRoot(): BackendError {
  return new BackendError("unavailable", "/", { message: "The root folder does not exist, or is not a folder." });
}
