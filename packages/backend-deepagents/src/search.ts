import { BackendError, type CallOptions, type Entry, isWithin, normalizePath } from "@deep/core";
import { parentOf } from "./entries.js";
import type { Remote, Target } from "./remote.js";

type Purpose = NonNullable<CallOptions["purpose"]>;
type Grep = Extract<Purpose, { kind: "grep" }>;
type Glob = Extract<Purpose, { kind: "glob" }>;

/** For each file, by our path: the lines that their search gave, at their places. */
type Found = Map<string, (string | undefined)[]>;

/**
 * Our file tools search by listing and reading, which would pass by a guard in their `grep` or `glob`. So during a search,
 * the backend shows only what their own search for the same thing has given. A sandbox is spared a download of each file.
 */
export class Searches {
  readonly #remote: Remote;
  readonly #mount: string;
  /** By the directory or file at which each was started. */
  readonly #started = new WeakMap<Purpose, Map<string, Promise<Found>>>();

  constructor(remote: Remote, mount: string) {
    this.#remote = remote;
    this.#mount = mount;
  }

  /** Gives the test for the entries of a directory that a search may see. Throws if the search is refused. */
  async filterAt(target: Target, purpose: Grep | Glob): Promise<(entry: Entry) => boolean> {
    const found = await this.#foundAt(target, purpose);
    return ({ path, type }) => purpose.kind === "grep" || type === "directory" || found.has(path);
  }

  /** A glob with no wildcard lists nothing, and only asks whether one file exists. */
  async globShows(target: Target): Promise<boolean> {
    // Their matchers have no common way to escape a character, but each takes "?" for any one.
    const pattern = target.path.slice(target.path.lastIndexOf("/") + 1).replace(/[[\](){}*!\\]/g, "?");
    return (await this.#glob(parentOf(target), { kind: "glob", pattern, directory: this.#mount })).has(target.path);
  }

  /** The file with every line blank that their `grep` did not give. */
  async read(target: Target, purpose: Grep): Promise<Uint8Array> {
    const lines = (await this.#foundAt(target, purpose)).get(target.path) ?? [];
    return new TextEncoder().encode(Array.from(lines, (line) => `${line ?? ""}\n`).join(""));
  }

  #foundAt(target: Target, purpose: Grep | Glob): Promise<Found> {
    const started = this.#started.get(purpose) ?? new Map<string, Promise<Found>>();
    this.#started.set(purpose, started);
    for (const [start, found] of started) if (isWithin(target.path, start)) return found;
    const found = purpose.kind === "grep" ? this.#grep(target, purpose) : this.#glob(target, purpose);
    started.set(target.path, found);
    return found;
  }

  async #grep(target: Target, { pattern, isLiteral }: Grep): Promise<Found> {
    const asked = checked(target, await this.#remote.grep(target, pattern));
    // Theirs is literal, and every line holds the empty text.
    const { matches = [] } = isLiteral ? asked : checked(target, await this.#remote.grep(target, ""));
    const start = await this.#remote.nameOf(target);
    const found: Found = new Map();
    for (const { path, line, text } of matches) {
      const own = ownPath(path, start, target.path);
      const lines = found.get(own) ?? [];
      lines[line - 1] = text;
      found.set(own, lines);
    }
    return found;
  }

  async #glob(target: Target, { pattern, directory }: Glob): Promise<Found> {
    // Where this is a route of a composite, the pattern may start above it. Only the file's name is then certain.
    const isAbove = !isWithin(directory, this.#mount);
    const own = isAbove ? `**/${pattern.split("/").at(-1)}` : pattern;
    const { files = [] } = checked(target, await this.#remote.glob(target, own));
    const start = await this.#remote.nameOf(target);
    // Their local shell starts each path with a slash, though it is relative to the directory.
    const paths = files.flatMap(({ path }) => [
      ownPath(path, start, target.path),
      normalizePath(`${target.path}/${path}`),
    ]);
    return new Map(paths.map((path) => [path, []]));
  }
}

function checked<Result extends { error?: string; truncated?: boolean }>({ path }: Target, result: Result): Result {
  if (result.error) throw new BackendError("denied", path, { message: result.error });
  if (!result.truncated) return result;
  throw new BackendError("too_large", path, {
    message: `There is too much under ${path}. Search a smaller directory.`,
  });
}

/** Our path for one that their search gave. They call the place where it started `theirStart`, and we call it `start`. */
function ownPath(given: string, theirStart: string, start: string): string {
  if (isWithin(given, theirStart)) return normalizePath(`${start}/${given.slice(theirStart.length)}`);
  return normalizePath(given.startsWith("/") ? given : `${start}/${given}`);
}
