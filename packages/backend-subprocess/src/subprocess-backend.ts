import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { FilesystemBackend, type FilesystemBackendOptions } from "@deep/backend-filesystem";
import { BackendError, type CallOptions, checkOptions, type CommandResult, DeepError, optionKinds } from "@deep/core";
import { z } from "zod";
import { bubblewrap } from "./bubblewrap.js";
import { launcher, type ResourceLimits } from "./launcher.js";
import { runProcess } from "./run-process.js";

const DEFAULT_TIMEOUT_MS = 120_000;
const DEFAULT_MAX_OUTPUT_BYTES = 1024 * 1024;
/** Linux takes no argument over 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;

export interface RestrictedSubprocessOptions extends Omit<FilesystemBackendOptions, "rootDir"> {
  /** Made on first use. Default: a temporary folder, which `close` removes. */
  rootDir?: string;
  /** For a command that brings no timeout of its own. Default two minutes. */
  timeoutMs?: number;
  /** How much of a command's output is kept: half from its start, and half from its end. Default 1 MiB. */
  maxOutputBytes?: number;
  /** Variables for commands. Of this process's own they get only `PATH`, `LANG` and `TZ`. */
  env?: Record<string, string | undefined>;
  limits?: ResourceLimits;
  /** "bubblewrap" cuts commands off from the network and the rest of the disk, or refuses to run them. Default "none". */
  isolation?: "none" | "bubblewrap";
  /** With bubblewrap: more of the host that commands may read, such as a toolchain outside /usr. */
  readOnlyPaths?: readonly string[];
}

const count = z.int().positive().optional();
const timeout = optionKinds.durationMs.positive().optional();
const optionsSchema = z
  .strictObject({
    rootDir: z.string().min(1).optional(),
    ripgrep: z.boolean().optional(),
    timeoutMs: timeout,
    maxOutputBytes: z
      .int()
      .min(2)
      .max(256 * 1024 * 1024)
      .optional(),
    env: z
      .record(
        z.string().regex(/^[^=\0]+$/),
        z
          .string()
          .regex(/^[^\0]*$/)
          .optional(),
      )
      .optional(),
    limits: z
      .strictObject({ cpuSeconds: count, fileBytes: count, memoryBytes: count, openFiles: count, processes: count })
      .optional(),
    isolation: z.enum(["none", "bubblewrap"]).optional(),
    readOnlyPaths: z.array(z.string().min(1)).optional(),
  })
  .refine(
    (given) => !given.readOnlyPaths || given.isolation === "bubblewrap",
    'readOnlyPaths needs isolation: "bubblewrap"',
  );

/**
 * A folder on disk, and a shell that starts in it. Unless `isolation` is "bubblewrap", a command can reach all that
 * this process can: every file, and the network.
 */
export class RestrictedSubprocessBackend extends FilesystemBackend {
  readonly shell: { readonly root: string };
  readonly #options: RestrictedSubprocessOptions;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #isClosed = false;

  constructor(options: RestrictedSubprocessOptions = {}) {
    checkOptions("RestrictedSubprocessBackend", optionsSchema, options);
    if (process.platform === "win32") {
      throw new DeepError("invalid_options", "RestrictedSubprocessBackend needs a POSIX shell. On Windows, use WSL.");
    }
    const { rootDir = join(tmpdir(), `deep-${randomUUID()}`), ripgrep } = options;
    super({ rootDir, ripgrep });
    this.shell = { root: withoutLinks(this.rootDir) };
    this.#options = { ...options, readOnlyPaths: options.readOnlyPaths?.map((path) => resolve(path)) };
  }

  protected override async openRoot(): Promise<string> {
    if (this.#isClosed) throw closedError();
    try {
      await mkdir(this.rootDir, { recursive: true, mode: this.#options.rootDir === undefined ? 0o700 : 0o777 });
    } catch (cause) {
      throw new BackendError("unavailable", "/", { message: "The root folder cannot be made.", cause });
    }
    return super.openRoot();
  }

  /** Runs `command` in bash, or in sh where there is none. What it leaves running is killed when it ends. */
  async execute(
    command: string,
    options: CallOptions & { timeoutMs?: number; onOutput?: (text: string) => void } = {},
  ): Promise<CommandResult> {
    checkOptions("execute", z.object({ timeoutMs: timeout }), options);
    checkCommand(command);
    const {
      env,
      limits = {},
      isolation,
      readOnlyPaths = [],
      maxOutputBytes = DEFAULT_MAX_OUTPUT_BYTES,
    } = this.#options;
    const { timeoutMs = this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS, signal, onOutput } = options;
    const root = await this.openRoot();
    if (this.#isClosed) throw closedError();

    const { PATH, LANG = "C.UTF-8", TZ } = process.env;
    const stop = new AbortController();
    const prefix = isolation === "bubblewrap" ? bubblewrap(root, readOnlyPaths) : [];
    const result = runProcess([...prefix, ...launcher(command, limits)], {
      cwd: root,
      env: { PATH, LANG, TZ, HOME: root, TERM: "dumb", ...env },
      signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
      timeoutMs,
      maxOutputBytes,
      onOutput,
    });
    this.#running.set(stop, result);
    return result.finally(() => this.#running.delete(stop));
  }

  /** Kills the commands that are running, and removes the root if it is a temporary one. Later calls fail. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#running.keys()) stop.abort(closedError());
    await Promise.allSettled(this.#running.values());
    if (this.#options.rootDir !== undefined) return;
    const remove = (): Promise<void> => rm(this.rootDir, { recursive: true, force: true, maxRetries: 3 });
    // Some tools, such as Go, leave read-only folders behind.
    await remove().catch(() => promisify(execFile)("chmod", ["-R", "u+rwX", this.rootDir]).then(remove));
  }
}

function checkCommand(command: string): void {
  if (command.includes("\0"))
    throw new BackendError("denied", "/", { message: "A command cannot hold a NUL character." });
  if (Buffer.byteLength(command) <= MAX_COMMAND_BYTES) return;
  const message = `The command is over ${MAX_COMMAND_BYTES} bytes. Write it to a file, and run that.`;
  throw new BackendError("too_large", "/", { message });
}

/** The spelling that `pwd` will print, though the folder may not exist yet. */
function withoutLinks(location: string): string {
  try {
    return realpathSync(location);
  } catch {
    return join(withoutLinks(dirname(location)), basename(location));
  }
}

function closedError(): BackendError {
  return new BackendError("unavailable", "/", { message: "The backend has been closed." });
}
