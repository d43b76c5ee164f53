import {
  BackendError,
  type BackendScope,
  DeepError,
  errorMessage,
  fileRecordBytes,
  INTERNAL_ROOT,
  isControlFlow,
  isWithin,
  normalizePath,
} from "@deep/core";
import { lendState, untilAborted } from "@deep/core/kit";
import {
  type DeepAgentsProtocol,
  linkFollowerOf,
  type Listing,
  type Matches,
  type Outcome,
  type Page,
  runsCommands,
} from "./protocol.js";

/** A path of ours, and the signal of the call that is about it. */
export interface Target {
  path: string;
  signal: AbortSignal | undefined;
}

const workingDirectories = new WeakMap<DeepAgentsProtocol, string>();

/** Their backend, with our paths, in one version of its protocol. What it throws becomes `unavailable`. */
export class Remote {
  readonly theirs: DeepAgentsProtocol;
  readonly #root: string | undefined;
  readonly #scope: BackendScope | undefined;
  /** Set once the model has given a relative path, which their backend and its guards then get as one. */
  speaksRelative = false;

  constructor(theirs: DeepAgentsProtocol, root: string | undefined, scope: BackendScope | undefined) {
    this.theirs = theirs;
    this.#root = root;
    this.#scope = scope;
  }

  async ls(target: Target): Promise<Listing> {
    const result = await this.#at(target, (theirs, path) => (theirs.ls ? theirs.ls(path) : theirs.lsInfo?.(path)));
    return Array.isArray(result) ? { files: result } : { ...result };
  }

  async glob(target: Target, pattern: string): Promise<Listing> {
    const result = await this.#at(target, (theirs, path) =>
      theirs.glob ? theirs.glob(pattern, path) : theirs.globInfo?.(pattern, path),
    );
    return Array.isArray(result) ? { files: result } : (result ?? { error: "This backend has no glob." });
  }

  async grep(target: Target, pattern: string): Promise<Matches> {
    const result = await this.#at(target, (theirs, path) =>
      theirs.grep ? theirs.grep(pattern, path) : theirs.grepRaw?.(pattern, path),
    );
    if (Array.isArray(result)) return { matches: result };
    return typeof result === "object" ? result : { error: result ?? "This backend has no grep." };
  }

  async read(target: Target, offset: number, limit: number): Promise<Page> {
    const result = await this.#at(target, (theirs, path) => theirs.read(path, offset, limit));
    if (typeof result !== "string") return result;
    // The old protocol numbers each line, and tells of a failure in the same string.
    return result.startsWith("Error") ? { error: result } : { content: result };
  }

  /** A file's exact bytes, past any guard in `read`. `undefined` if the backend does not give them. */
  download(target: Target): Promise<Uint8Array | undefined> {
    return this.#at(target, async (theirs, path) => {
      // A composite has `downloadFiles` even if the route's backend has none, and then throws.
      const [download] = (await (async () => theirs.downloadFiles?.([path]))().catch(() => undefined)) ?? [];
      if (download) return download.content ?? undefined;
      const raw = await (async () => theirs.readRaw?.(path))().catch(() => undefined);
      const stored = raw && ("content" in raw ? raw : raw.data);
      const encoding = stored?.encoding === "base64" ? "base64" : undefined;
      return stored && fileRecordBytes({ content: stored.content, encoding, created_at: "", modified_at: "" });
    });
  }

  /** deepagents loads memory and skills with `downloadFiles`, so a refusal there holds outside tool calls. */
  async refusesDownloadToHook(target: Target): Promise<boolean> {
    if (this.#scope?.toolCallId !== undefined) return false;
    const downloads = await this.#at(target, (theirs, path) => theirs.downloadFiles?.([path])).catch(() => undefined);
    return ["permission_denied", "file_not_found"].includes(downloads?.[0]?.error ?? "");
  }

  /** Makes a change, and throws `denied` in their words if it is refused. It is waited for even after an abort. */
  async change(
    target: Target,
    make: (theirs: DeepAgentsProtocol, path: string) => Outcome | undefined | Promise<Outcome>,
  ): Promise<void> {
    target.signal?.throwIfAborted();
    const { error, filesUpdate } = (await this.#at({ ...target, signal: undefined }, make)) ?? {};
    if (error) throw new BackendError("denied", target.path, { message: error });
    if (filesUpdate) this.#scope?.updateState({ files: filesUpdate });
  }

  /** Their name for a path of ours. */
  async nameOf({ path, signal }: Target): Promise<string> {
    if (this.#root !== undefined) return normalizePath(this.#root + path);
    const isInternal = isWithin(path, INTERNAL_ROOT);
    const directory = isInternal || this.speaksRelative ? await this.workingDirectory(signal) : "/";
    if (directory === "/") return path;
    // The root of a whole disk is no place for our own files.
    if (isInternal) return path.slice(1);
    return isWithin(path, directory) ? path.slice(directory.length + 1) || "." : path;
  }

  /** Where a path's links lead, by our name for it. */
  async realPath(target: Target): Promise<string> {
    const real = await this.#at(target, async (theirs, path) => {
      try {
        return (await linkFollowerOf(theirs)?.(path)) ?? path;
      } catch (cause) {
        throw new BackendError("denied", target.path, { cause });
      }
    });
    const start = this.#root ?? (await this.workingDirectory(target.signal));
    const full = normalizePath(real.startsWith("/") ? real : `${start}/${real}`);
    const inside = normalizePath(start === "/" ? full : full.slice(start.length));
    if (this.#root === undefined) return isWithin(full, start) && isWithin(inside, INTERNAL_ROOT) ? inside : full;
    if (isWithin(full, start)) return inside;
    throw new BackendError("denied", target.path);
  }

  /** Where their backend takes a relative path to start. */
  async workingDirectory(signal: AbortSignal | undefined): Promise<string> {
    if (this.#root !== undefined) return "/";
    const known = workingDirectories.get(this.theirs);
    if (known) return known;
    const answer = await this.call({ path: "/", signal }, async (theirs) => {
      const followed = await linkFollowerOf(theirs)?.(".");
      if (followed?.startsWith("/") || !runsCommands(theirs)) return followed;
      return (await theirs.execute?.("pwd"))?.output.trim();
    });
    const directory = answer?.startsWith("/") ? normalizePath(answer) : "/";
    workingDirectories.set(this.theirs, directory);
    return directory;
  }

  async call<Result>({ path, signal }: Target, use: (theirs: DeepAgentsProtocol) => Result): Promise<Awaited<Result>> {
    signal?.throwIfAborted();
    const work = async (): Promise<Awaited<Result>> => await use(this.theirs);
    try {
      return await untilAborted(this.#scope ? lendState(this.#scope, work) : work(), signal);
    } catch (cause) {
      if (cause instanceof DeepError || isControlFlow(cause, signal)) throw cause;
      throw new BackendError("unavailable", path, { message: errorMessage(cause), cause });
    }
  }

  async #at<Result>(
    target: Target,
    use: (theirs: DeepAgentsProtocol, path: string) => Result,
  ): Promise<Awaited<Result>> {
    const name = await this.nameOf(target);
    return this.call(target, (theirs) => use(theirs, name));
  }
}
