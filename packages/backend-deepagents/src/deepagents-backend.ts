import {
  type Backend,
  BackendError,
  type BackendScope,
  type ByteRange,
  type CallOptions,
  checkOptions,
  type CommandResult,
  type Entry,
  filesSchema,
  isWithin,
  normalizePath,
  parentPaths,
  withWriteLock,
} from "@deep/core";
import { clipMiddle, fieldsOf, withTimeLimit } from "@deep/core/kit";
import { z } from "zod";
import { findEntry, ignoreRefusal, listEntries } from "./entries.js";
import { type DeepAgentsProtocol, linkFollowerOf, runsCommands } from "./protocol.js";
import { MAX_FILE_BYTES, readEntry, readFile, versionOf } from "./read-file.js";
import { Remote, type Target } from "./remote.js";
import { Searches } from "./search.js";
import { writeFile } from "./write-file.js";

export interface DeepAgentsBackendOptions {
  /** The directory of theirs that the agent sees as "/". Commands must start in it. By default, paths stay as they are. */
  root?: string;
}

interface Contents {
  bytes: Uint8Array;
  version: string;
}

const COMMAND_TIMEOUT_MS = 3_600_000;
const MAX_OUTPUT_LENGTH = 1024 * 1024;

const setUpSchema = z.object({
  backend: z.custom((value) => {
    const { ls, lsInfo, read, write, edit } = fieldsOf(value);
    return [ls ?? lsInfo, read, write, edit].every((method) => typeof method === "function");
  }, "Expected a deepagents backend, with ls, read, write and edit. For a factory, write (runtime) => new DeepAgentsBackend(…)"),
  options: z.strictObject({ root: z.string().startsWith("/").optional() }),
});

/** A backend that was written for deepagents, as one of ours. Each operation goes through their method for it. */
export class DeepAgentsBackend implements Backend {
  // Each of these exists only if theirs can do it, because the file tools offer what they find.
  declare readonly remove?: Backend["remove"];
  declare readonly execute?: Backend["execute"];
  declare readonly realPath?: Backend["realPath"];
  declare readonly shell?: Backend["shell"];
  /** Any of their backends may keep files in the state. */
  readonly stateSchema = filesSchema;
  /** Their `ls` gives one level at a time, so a walk should prune as it goes. */
  readonly isFlat = false;
  readonly #options: DeepAgentsBackendOptions;
  #remote: Remote;
  #searches: Searches;
  /** The file that is being read piece by piece. Their protocol would move all of it for each piece. */
  #latest: (Contents & { path: string; nextByte: number | undefined }) | undefined;

  constructor(theirs: DeepAgentsProtocol, options: DeepAgentsBackendOptions = {}) {
    checkOptions("DeepAgentsBackend", setUpSchema, { backend: theirs, options });
    const root = options.root && normalizePath(options.root);
    this.#options = { root };
    this.#remote = new Remote(theirs, root, undefined);
    this.#searches = new Searches(this.#remote, "/");
    if (theirs.delete) this.remove = (...call) => this.#remove(...call);
    if (linkFollowerOf(theirs)) this.realPath = async (path, call) => this.#remote.realPath(targetOf(path, call));
    if (runsCommands(theirs)) {
      this.execute = (...call) => this.#execute(...call);
      this.shell = { root: root ?? ".", unreachable: root ? [] : theirs.routePrefixes?.map(normalizePath) };
    }
  }

  forRun(scope: BackendScope): DeepAgentsBackend {
    const backend = new DeepAgentsBackend(this.#remote.theirs, this.#options);
    backend.#remote = new Remote(this.#remote.theirs, this.#options.root, scope);
    backend.#searches = new Searches(backend.#remote, scope.mount);
    return backend;
  }

  workingDirectory({ signal }: CallOptions = {}): Promise<string> {
    this.#remote.speaksRelative = true;
    return this.#remote.workingDirectory(signal);
  }

  async stat(path: string, options?: CallOptions): Promise<Entry | undefined> {
    const target = targetOf(path, options);
    const entry = await findEntry(this.#remote, target);
    const isGlobbed = options?.purpose?.kind === "glob" && entry?.type !== "directory";
    if (isGlobbed && !(await this.#searches.globShows(target))) return undefined;
    if (!entry) {
      // A guard may hide the directory and let the file be read.
      const bytes = await readEntry(this.#remote, target, entry).catch(ignoreRefusal);
      return bytes && { path: target.path, type: "file", size: bytes.length };
    }
    if (entry.type === "directory" || this.execute || isTooLarge(entry)) return entry;
    // Their state and store count characters.
    return { ...entry, size: (await this.#remote.download(target))?.length ?? entry.size };
  }

  async *list(path: string, options: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    const { purpose, recursive } = options;
    const target = targetOf(path, options);
    const isShown = purpose && purpose.kind !== "edit" ? await this.#searches.filterAt(target, purpose) : () => true;
    const entries = await listEntries(this.#remote, target);
    if (entries.length === 0) {
      const entry = await findEntry(this.#remote, target);
      if (entry?.type !== "directory") throw new BackendError(entry ? "not_directory" : "not_found", target.path);
    }
    for (const entry of entries.filter(isShown)) {
      yield entry;
      if (recursive && entry.type === "directory") yield* this.list(entry.path, options);
    }
  }

  async read(path: string, options: CallOptions & { range?: ByteRange } = {}): Promise<Contents> {
    const { range, purpose } = options;
    const target = targetOf(path, options);
    const latest = this.#latest;
    const goesOn = range && latest?.path === target.path && latest.nextByte === range.start;
    const { bytes, version } = goesOn ? latest : await this.#load(target, purpose);
    this.#latest = { bytes, version, path: target.path, nextByte: range?.end };
    return { bytes: bytes.subarray(range?.start, range?.end), version };
  }

  async write(
    path: string,
    bytes: Uint8Array,
    options: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    const { ifVersion, purpose } = options;
    return this.#change(targetOf(path, options), async (target, entry) => {
      if (entry?.type === "directory") throw new BackendError("is_directory", target.path);
      if (bytes.length > MAX_FILE_BYTES) throw tooLarge(target.path);
      if (!entry) await this.#checkParents(target);
      const current =
        ifVersion === undefined ? undefined : await readEntry(this.#remote, target, entry).catch(ignoreRefusal);
      const isExpected =
        ifVersion === null ? !current && !entry : ifVersion === (current && (await versionOf(current)));
      if (!isExpected) throw new BackendError("conflict", target.path);
      await writeFile(this.#remote, target, { bytes, edited: purpose?.kind === "edit" ? current : undefined });
      // A guard may have changed the text, or may not show it.
      const shown = await readFile(this.#remote, { ...target, signal: undefined }).catch(() => bytes);
      return { version: await versionOf(shown) };
    });
  }

  async #load(target: Target, purpose: CallOptions["purpose"]): Promise<Contents> {
    const bytes = purpose?.kind === "grep" ? await this.#searches.read(target, purpose) : await this.#readWhole(target);
    return { bytes, version: await versionOf(bytes) };
  }

  async #readWhole(target: Target): Promise<Uint8Array> {
    const entry = await findEntry(this.#remote, target);
    if (entry?.type === "directory") throw new BackendError("is_directory", target.path);
    if (entry && isTooLarge(entry)) throw tooLarge(target.path);
    return readEntry(this.#remote, target, entry);
  }

  /** Their state and store would take a file under a file, and no listing would show it. */
  async #checkParents(target: Target): Promise<void> {
    for (const path of parentPaths(target.path).toReversed()) {
      const entry = await findEntry(this.#remote, { ...target, path });
      if (entry?.type === "file") throw new BackendError("not_directory", target.path);
      if (entry) return;
    }
  }

  async #remove(path: string, options: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    return this.#change(targetOf(path, options), async (target, listed) => {
      const holdsRoute = this.#remote.theirs.routePrefixes?.some((route) => isWithin(route, target.path));
      if (target.path === "/" || holdsRoute) {
        const message = `${target.path} is a root or holds one, so it cannot be removed. Remove its entries instead.`;
        throw new BackendError("denied", target.path, { message });
      }
      const entry = listed ?? (await this.stat(target.path, target));
      if (!entry) throw new BackendError("not_found", target.path);
      if (entry.type === "directory" && !options.recursive) throw new BackendError("is_directory", target.path);
      await this.#remote.change(target, (theirs, name) => theirs.delete?.(name));
    });
  }

  #change<Result>(
    target: Target,
    make: (target: Target, entry: Entry | undefined) => Promise<Result>,
  ): Promise<Result> {
    this.#latest = undefined;
    return withWriteLock({ ...target, scope: `deepagents:${this.#remote.theirs.id ?? ""}` }, async (signal) => {
      const held = { ...target, signal };
      return make(held, await findEntry(this.#remote, held));
    });
  }

  async #execute(command: string, options: CallOptions & { timeoutMs?: number } = {}): Promise<CommandResult> {
    const { timeoutMs = COMMAND_TIMEOUT_MS, signal } = options;
    this.#latest = undefined;
    const result = await withTimeLimit({ timeoutMs, signal }, (limited) =>
      this.#remote.call({ path: "/", signal: limited }, (theirs) => theirs.execute?.(command)),
    ).catch((cause: unknown) => {
      if (signal?.aborted || fieldsOf(cause).name !== "TimeoutError") throw cause;
      // `timedOut` would tell the model that the command was killed.
      const message = `The command has not ended after ${timeoutMs / 1000} s. It cannot be stopped, and may still be running.`;
      throw new BackendError("unavailable", "/", { message, cause });
    });
    const { output = "", exitCode = null, truncated = false } = result ?? {};
    const kept = clipMiddle(output, MAX_OUTPUT_LENGTH, "\n…\n");
    return { output: kept, exitCode, truncated: truncated || kept !== output, timedOut: false };
  }
}

function targetOf(path: string, { signal }: CallOptions = {}): Target {
  signal?.throwIfAborted();
  return { path: normalizePath(path), signal };
}

function isTooLarge({ size = 0 }: Entry): boolean {
  return size > MAX_FILE_BYTES;
}

function tooLarge(path: string): BackendError {
  return new BackendError("too_large", path, { message: `${path} is over the limit of ${MAX_FILE_BYTES} bytes.` });
}
