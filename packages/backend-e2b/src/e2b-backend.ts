import { posix } from "node:path";
import {
  type Backend,
  BackendError,
  type BackendScope,
  type ByteRange,
  type CallOptions,
  checkOptions,
  type CommandResult,
  type Entry,
  errorMessage,
  type Job,
  normalizePath,
} from "@deep/core";
import { FileNotFoundError, NotEnoughSpaceError, type Sandbox, SandboxNotFoundError, TimeoutError } from "e2b";
import { z } from "zod";
import { reportExpiry, stateSchema } from "./expiry.js";
import { listDirectory, readFile, removePath, writeFile } from "./files.js";
import { type Disk, entryOf, locate } from "./locate.js";
import { durationMs, type E2BSandboxOptions, toSettings } from "./options.js";
import { BUSY, describeShell, EXPIRED } from "./prompt.js";
import { checkCommand, GRACE_MS, runCommand } from "./run-command.js";
import { SandboxJob } from "./sandbox-job.js";
import type { Session } from "./session.js";
import { type Owner, SessionPool } from "./session-pool.js";

const DEFAULT_JOB_TIMEOUT_MS = 3_600_000;

interface Call extends Disk {
  sandboxId: string;
  commands: Sandbox["commands"];
  session: Session;
  signal: AbortSignal;
  /** How long the sandbox is sure to last. */
  grantedMs: number;
}

/** Files and a shell in an E2B sandbox. Each thread of each user gets its own, on first use. */
export class E2BSandboxBackend implements Backend {
  readonly stateSchema = stateSchema;
  #pool: SessionPool;
  #owner: Owner = {};
  #scope: BackendScope | undefined;

  constructor(options: E2BSandboxOptions = {}) {
    this.#pool = new SessionPool(toSettings(options));
  }

  get shell(): { readonly root: string; readonly description?: string } {
    const { settings } = this.#pool;
    return { root: settings.rootDir, description: describeShell(settings) };
  }

  forRun(scope: BackendScope): E2BSandboxBackend {
    return this.#view(scope, scope);
  }

  /** A thread's sandbox from outside a run, to put files in or take them out. `mount` is its route in a composite. */
  forThread(owner: { threadId: string; userId?: string; mount?: string }): E2BSandboxBackend {
    const schema = z.strictObject({
      threadId: z.string(),
      userId: z.string().optional(),
      mount: z.string().optional(),
    });
    checkOptions("forThread", schema, owner);
    return this.#view({ ...owner, mount: normalizePath(owner.mount ?? "/") }, undefined);
  }

  stat(path: string, options: CallOptions = {}): Promise<Entry | undefined> {
    return this.#use(path, options, async (call, file) => entryOf(file, (await locate(call, file)).info));
  }

  /** A recursive listing shows links to directories, but does not go into them. */
  async *list(path: string, options: CallOptions & { recursive?: boolean } = {}): AsyncIterable<Entry> {
    const pending = [path];
    for (const directory of pending) {
      const children = await this.#use(directory, options, listDirectory).catch((error: unknown) => {
        if (directory !== path && error instanceof BackendError && error.code === "not_found") return [];
        throw error;
      });
      for (const { entry, isLink } of children) {
        yield entry;
        if (options.recursive && entry.type === "directory" && !isLink) pending.push(entry.path);
      }
    }
  }

  read(
    path: string,
    options: CallOptions & { range?: ByteRange } = {},
  ): Promise<{ bytes: Uint8Array; version: string }> {
    return this.#use(path, options, (call, file) => readFile(call, file, options.range));
  }

  write(
    path: string,
    bytes: Uint8Array,
    options: CallOptions & { ifVersion?: string | null } = {},
  ): Promise<{ version: string }> {
    return this.#use(path, options, async (call, file) => {
      const { location } = await locate(call, file);
      return call.session.exclusively(location, call.signal, () => writeFile(call, file, bytes, options.ifVersion));
    });
  }

  remove(path: string, options: CallOptions & { recursive?: boolean } = {}): Promise<void> {
    return this.#use(path, options, (call, file) => removePath(call, file, options.recursive ?? false));
  }

  realPath(path: string, options: CallOptions = {}): Promise<string> {
    return this.#use(path, options, async (call, file) => {
      return `/${posix.relative(call.rootDir, (await locate(call, file)).location)}`;
    });
  }

  /** Runs `command` in bash. What it leaves running in its process group is killed when it ends. */
  async execute(
    command: string,
    options: CallOptions & { timeoutMs?: number; onOutput?: (text: string) => void } = {},
  ): Promise<CommandResult> {
    checkOptions("execute", z.object({ timeoutMs: durationMs }), options);
    checkCommand(command);
    const { settings } = this.#pool;
    const { timeoutMs = settings.timeoutMs, onOutput } = options;
    const run = ({ commands, signal, grantedMs }: Call): Promise<CommandResult> =>
      runCommand(commands, { ...settings, command, timeoutMs: grantedMs - GRACE_MS, signal, onOutput });
    return this.#use("/", { signal: options.signal, forMs: timeoutMs + GRACE_MS }, run);
  }

  /** Starts `command` as `execute` would, and lets it run on: for `timeoutMs`, by default an hour. It keeps the sandbox alive. */
  async spawn(command: string, options: CallOptions & { timeoutMs?: number } = {}): Promise<Job> {
    checkOptions("spawn", z.object({ timeoutMs: durationMs }), options);
    checkCommand(command);
    const { timeoutMs = DEFAULT_JOB_TIMEOUT_MS, signal } = options;
    return this.#use("/", { signal }, async ({ commands, session, sandboxId }) => {
      const job = new SandboxJob(session, sandboxId);
      await job.start(commands, { ...this.#pool.settings, command, timeoutMs });
      return job;
    });
  }

  /** Kills every sandbox that this backend has used, or pauses them if `onIdle` says so. Later calls fail. */
  close(): Promise<void> {
    return this.#pool.close();
  }

  #view({ threadId, userId, mount }: Owner, scope: BackendScope | undefined): E2BSandboxBackend {
    const view = new E2BSandboxBackend();
    view.#pool = this.#pool;
    view.#owner = { threadId, userId, mount };
    view.#scope = scope;
    return view;
  }

  /** Runs `work` on the owner's sandbox, which will last `forMs` if the plan allows. */
  async #use<Result>(
    path: string,
    options: CallOptions & { forMs?: number },
    work: (call: Call, path: string) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([options.signal, this.#pool.signal].filter((each) => each !== undefined));
    signal.throwIfAborted();
    const file = normalizePath(path);
    const { rootDir } = this.#pool.settings;
    const { session, slot } = this.#pool.sessionOf(this.#owner);
    const checked = ({ sandboxId }: Sandbox): string => {
      reportExpiry(sandboxId, { session, slot, scope: this.#scope });
      return sandboxId;
    };

    let usedId: string | undefined;
    const call = session.use({ forMs: options.forMs, signal }, async (sandbox, grantedMs) => {
      usedId = checked(sandbox);
      const { files, commands, sandboxId } = sandbox;
      return work({ files, commands, sandboxId, rootDir, session, signal, grantedMs }, file);
    });
    try {
      return await call.catch(async (error: unknown) => {
        // The SDK's errors do not tell a sandbox that is gone from one that is rate-limited. The control plane does.
        if (error instanceof BackendError || signal.aborted || usedId === undefined) throw error;
        if ((await session.use({ verify: true, signal }, async (sandbox) => checked(sandbox))) !== usedId)
          throw new BackendError("unavailable", file, { message: EXPIRED });
        const isMisnamed = error instanceof SandboxNotFoundError || error instanceof TimeoutError;
        throw isMisnamed ? new BackendError("unavailable", file, { message: BUSY, cause: error }) : error;
      });
    } catch (error) {
      signal.throwIfAborted();
      throw toBackendError(error, file);
    } finally {
      // A long command has used up the lifetime, and the model needs time to read its result.
      if (options.forMs && usedId) await session.keepAlive(usedId);
    }
  }
}

function toBackendError(cause: unknown, path: string): BackendError {
  if (cause instanceof BackendError) return cause;
  if (cause instanceof FileNotFoundError) return new BackendError("not_found", path, { cause });
  const reason = cause instanceof NotEnoughSpaceError ? "its disk is full." : errorMessage(cause);
  return new BackendError("unavailable", path, { message: `The call to the sandbox failed: ${reason}`, cause });
}
