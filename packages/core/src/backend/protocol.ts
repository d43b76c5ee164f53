import type { Runtime, StateSchemaLike } from "../middleware/types.js";

export interface CallOptions {
  signal?: AbortSignal;
  /**
   * What a file tool makes the call for, as one object for all the calls of one search. A backend needs it only to apply
   * rules of its own to edits or searches, or to read a folder once in a search. A glob's `pattern` starts at `directory`.
   * A grep with `isLiteral` needs no lines but those that hold its `pattern` as it is.
   */
  purpose?:
    | { kind: "edit" }
    | { kind: "glob"; pattern: string; directory: string }
    | { kind: "grep"; pattern: string; isLiteral: boolean };
}

export interface Entry {
  path: string;
  type: "file" | "directory";
  /** In bytes. Every file has one, unless the listing was `namesOnly`. */
  size?: number;
  /** An ISO time. */
  modifiedAt?: string;
  /** The version that `read` would give, where the backend knows it without reading. */
  version?: string;
  /** A file's POSIX permission bits, from a backend that has them, if `stat` was asked `withMode`. */
  mode?: number;
}

/** From `start` up to, not including, `end`. A range past the end of the file gives the bytes that there are. */
export interface ByteRange {
  start: number;
  end?: number;
}

export interface GrepQuery {
  pattern: string;
  /** Whether `pattern` is a regular expression (RE2's dialect) and not literal text. */
  regex?: boolean;
  ignoreCase?: boolean;
  /** The files to search. The caller chooses them, so ignore rules and permissions are the same on every backend. */
  paths: readonly string[];
}

/** A file that a search has to look at. */
export interface Match {
  path: string;
}

export interface CommandResult {
  /** Standard output and standard error, in the order in which they came. */
  output: string;
  /** `null` if the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** Whether the middle of `output` was dropped. */
  truncated: boolean;
  /** Set if the command left processes running, as `server &` does, and they were killed when it ended. */
  killedLeftovers?: boolean;
}

export type JobEnding = Omit<CommandResult, "output" | "truncated">;

/** A command that runs on after the call that started it. The handle outlives that call, and its run. */
export interface Job {
  /**
   * What the job has printed since the last read. It does not wait for more. Only so much is kept unread: `truncated`
   * says that older output was dropped.
   */
  read(options?: CallOptions): Promise<Pick<CommandResult, "output" | "truncated">>;
  /**
   * How the job ended, or `undefined` if it still runs after `timeoutMs`, which may be 0. By default it waits for the
   * end. After the end, one `read` gives the rest of the output. An abort ends the wait, and not the job.
   */
  wait(options?: CallOptions & { timeoutMs?: number }): Promise<JobEnding | undefined>;
  /** Kills the job and its children, and resolves once it has ended. It does nothing to a job that has ended. */
  kill(options?: CallOptions): Promise<void>;
}

/** What a backend may know of the run that uses it. */
export interface BackendScope extends Pick<
  Runtime,
  "threadId" | "userId" | "configurable" | "store" | "readState" | "updateState" | "emit"
> {
  /** Set while a tool call uses the backend. An error then reaches the model, which a hook's does not. */
  readonly toolCallId?: string;
  /** Where a composite backend shows this one, else "/". Paths reach the backend with this prefix removed. */
  readonly mount: string;
}

/**
 * Stores bytes under absolute POSIX paths. Decoding, paging, editing and searching are written once, above it.
 * Every failure is a `BackendError`. `testBackend` in `@deep/testing` checks all that is promised here.
 */
export interface Backend {
  /** `undefined` if nothing is there. The root always exists. */
  stat(path: string, options?: CallOptions & { withMode?: boolean }): Promise<Entry | undefined>;
  /**
   * A directory's entries in any order; with `recursive`, every file and directory below it. `namesOnly` is a hint that
   * the caller needs only each `path` and `type`. The entries must be the same ones. A backend that leaves out links
   * that lead outside it gives `onOutsideLink` the name of each one that is directly in the directory. A listing may
   * also have `batches`: the same entries, many at a time, which a search reads in their place. A directory that is
   * marked `isLink: false` there is entered without a call of `realPath`.
   */
  list(
    path: string,
    options?: CallOptions & { recursive?: boolean; namesOnly?: boolean; onOutsideLink?: (name: string) => void },
  ): AsyncIterable<Entry> & { batches?: AsyncIterable<(Entry & { isLink?: boolean })[]> };
  /** `version` is opaque, covers the whole file, and differs whenever the content does. */
  read(path: string, options?: CallOptions & { range?: ByteRange }): Promise<{ bytes: Uint8Array; version: string }>;
  /**
   * Makes parent directories. `ifVersion: null` means "only if absent". A mismatch is a `conflict`. A backend that has
   * permission bits gives `mode` to a file that it creates.
   */
  write?(
    path: string,
    bytes: Uint8Array,
    options?: CallOptions & { ifVersion?: string | null; mode?: number },
  ): Promise<{ version: string }>;
  /** A directory needs `recursive`, though a backend may remove an empty one with `ifEmpty`. The root is `denied`. */
  remove?(path: string, options?: CallOptions & { recursive?: boolean; ifEmpty?: boolean }): Promise<void>;
  /**
   * A native search that makes the general one faster. It must yield every file of `paths` with a line that matches,
   * whatever the file's encoding, and may yield others. The caller searches those, so the results are always the same.
   */
  grep?(query: GrepQuery, options?: CallOptions): AsyncIterable<Match>;
  /** Runs a shell command in the root. A non-zero exit or a timeout is a result; an abort rejects. */
  execute?(
    command: string,
    options?: CallOptions & { timeoutMs?: number; onOutput?: (text: string) => void },
  ): Promise<CommandResult>;
  /**
   * For a backend with `execute`: starts a command in the same way, and lets it run on. It is killed after `timeoutMs`,
   * on `close`, and when this process ends, which it must not delay. `signal` covers only the start.
   */
  spawn?(command: string, options?: CallOptions & { timeoutMs?: number }): Promise<Job>;
  /** For a backend with links: where `path` leads. The end of the path need not exist. */
  realPath?(path: string, options?: CallOptions): Promise<string>;
  /**
   * For a backend whose files are on this machine: its own name for the file that the host calls `hostPath`, which
   * need not exist. `undefined` if that lies outside it.
   */
  fromHostPath?(hostPath: string, options?: CallOptions): Promise<string | undefined>;
  /**
   * The inverse: what the host calls the file at `path`, with every link followed. The file need not exist. `undefined`
   * if it is kept elsewhere.
   */
  toHostPath?(path: string, options?: CallOptions): Promise<string | undefined>;
  /** The directory at which a relative path from a model starts, and where commands do. Default: the root. */
  workingDirectory?(options?: CallOptions): Promise<string>;
  /** For a backend with `execute`: how its files look to commands. */
  readonly shell?: {
    /** The directory that commands see where the file tools see "/", or "." if its name is not known. */
    readonly root: string;
    /** Paths, such as other backends' mounts, under which commands see nothing. */
    readonly unreachable?: readonly string[];
    /** For the system prompt, so it must not change: which shell it is, the default timeout, what commands can reach. */
    readonly description?: string;
  };
  /**
   * Whether it is a table of whole files, where a call costs much the same whatever it asks for. Callers then make few
   * and large calls, and get the same results. Default: `true` for a backend with neither `realPath` nor `execute`.
   */
  readonly isFlat?: boolean;
  /** State that the backend keeps in the thread. The agent declares it. */
  readonly stateSchema?: StateSchemaLike;
  /** For a backend that depends on the run: its state, its store, its user, where it is mounted. Called often. */
  forRun?(scope: BackendScope): Backend;
  /** Frees what the backend holds. Its owner calls this; an agent never does. */
  close?(): Promise<void>;
}

/** A backend, or a function that picks one each time that a hook or a tool needs it. */
export type BackendOption = Backend | ((runtime: Runtime) => Backend);
