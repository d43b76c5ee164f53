import { execFile } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { FilesystemBackend, type FilesystemBackendOptions } from "@deep/backend-filesystem";
import {
  BackendError,
  type CallOptions,
  checkOptions,
  type CommandResult,
  DeepError,
  errorMessage,
  type Job,
  optionKinds,
} from "@deep/core";
import { scratchKey } from "@deep/core/kit";
import { z } from "zod";
import { bubblewrap } from "./bubblewrap.js";
import { launcher, type ResourceLimits, shellName } from "./launcher.js";
import { type Membership, PrivateNetwork } from "./private-network.js";
import type { Launch } from "./process-group.js";
import { ProcessJob } from "./process-job.js";
import * as prompt from "./prompt.js";
import { runProcess } from "./run-process.js";

const DEFAULT_TIMEOUT_MS = 120_000;
const DEFAULT_JOB_TIMEOUT_MS = 3_600_000;
const MAX_JOBS = 64;
const DEFAULT_MAX_OUTPUT_BYTES = 1024 * 1024;
/** Linux takes no argument over 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;

export interface RestrictedSubprocessOptions extends Omit<FilesystemBackendOptions, "rootDir"> {
  /** Made on first use. Default: a temporary folder, which `close` removes. Made in a `backend` function, it is one for each thread. */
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
  /** With bubblewrap: gives commands the host's network, its loopback included. By default they reach only each other. */
  allowNetwork?: boolean;
}

const count = z.int().positive().optional();
const timeout = optionKinds.durationMs.positive().optional();
const optionsSchema = z
  .strictObject({
    rootDir: z.string().min(1).optional(),
    ripgrep: z.boolean().optional(),
    // The base class checks it.
    virtualMode: z.unknown().optional(),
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
    allowNetwork: z.boolean().optional(),
  })
  .refine(
    (given) => given.allowNetwork !== false || given.isolation === "bubblewrap",
    'allowNetwork: false needs isolation: "bubblewrap"',
  )
  .refine(
    (given) => !given.readOnlyPaths || given.isolation === "bubblewrap",
    'readOnlyPaths needs isolation: "bubblewrap"',
  );

/**
 * A folder on disk, and a shell that starts in it. Unless `isolation` is "bubblewrap", a command can reach all that
 * this process can: every file, and the network.
 */
export class RestrictedSubprocessBackend extends FilesystemBackend {
  readonly shell: { readonly root: string; readonly description?: string };
  readonly #options: RestrictedSubprocessOptions;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  readonly #jobs = new Set<ProcessJob>();
  readonly #network: PrivateNetwork | undefined;
  #isClosed = false;

  constructor(options: RestrictedSubprocessOptions = {}) {
    checkOptions("RestrictedSubprocessBackend", optionsSchema, options);
    if (process.platform === "win32") {
      throw new DeepError("invalid_options", "RestrictedSubprocessBackend needs a POSIX shell. On Windows, use WSL.");
    }
    const { rootDir = temporaryRoot(), ripgrep, virtualMode } = options;
    super({ rootDir, ripgrep, virtualMode });
    const { timeoutMs = DEFAULT_TIMEOUT_MS, isolation, allowNetwork = false } = options;
    const isIsolated = isolation === "bubblewrap";
    const hasNetwork = allowNetwork || !isIsolated;
    const description = prompt.describeShell({ name: shellName(), timeoutMs, isIsolated, hasNetwork });
    this.shell = { root: withoutLinks(this.rootDir), description };
    this.#network = hasNetwork ? undefined : new PrivateNetwork();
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
    const { maxOutputBytes = DEFAULT_MAX_OUTPUT_BYTES } = this.#options;
    const { timeoutMs = this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS, onOutput } = options;
    const root = await this.openRoot();
    // Where a network cannot be shared there are no jobs to reach, so one of its own serves the command as well.
    const network = await this.#network?.join(root).catch(() => undefined);
    const stop = new AbortController();
    try {
      const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
      const launch = this.#launchOf(command, { root, network, timeoutMs });
      const result = runProcess(launch, { signal, maxOutputBytes, onOutput });
      this.#running.set(stop, result);
      return await result;
    } finally {
      this.#running.delete(stop);
      network?.leave();
    }
  }

  /** Starts `command` as `execute` would, and lets it run on: for `timeoutMs`, by default an hour. 64 may run at once. */
  async spawn(command: string, options: CallOptions & { timeoutMs?: number } = {}): Promise<Job> {
    checkOptions("spawn", z.object({ timeoutMs: timeout }), options);
    checkCommand(command);
    // A subclass may vet commands in `execute`. A job must not be a way round that.
    const { prototype } = RestrictedSubprocessBackend;
    if (this.execute !== prototype.execute && this.spawn === prototype.spawn) {
      throw new BackendError("denied", "/", { message: prompt.SPAWN_NOT_OVERRIDDEN });
    }
    const { timeoutMs = DEFAULT_JOB_TIMEOUT_MS, signal } = options;
    const root = await this.openRoot();
    const network = await this.#network?.join(root).catch((cause: unknown) => {
      throw new BackendError("unavailable", "/", { message: prompt.noSharedNetwork(errorMessage(cause)), cause });
    });

    let job: ProcessJob;
    try {
      signal?.throwIfAborted();
      if (this.#jobs.size >= MAX_JOBS) throw new BackendError("denied", "/", { message: prompt.tooManyJobs(MAX_JOBS) });
      job = new ProcessJob(this.#launchOf(command, { root, network, timeoutMs }));
    } catch (error) {
      network?.leave();
      throw error;
    }
    this.#jobs.add(job);
    void job.ended.finally(() => {
      this.#jobs.delete(job);
      network?.leave();
    });
    await job.started();
    return job;
  }

  /** Kills the commands and jobs that are running, and removes the root if it is a temporary one. Later calls fail. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#running.keys()) stop.abort(closedError());
    await Promise.allSettled([...this.#running.values(), ...[...this.#jobs].map((job) => job.kill())]);
    if (this.#options.rootDir !== undefined) return;
    const remove = (): Promise<void> => rm(this.rootDir, { recursive: true, force: true, maxRetries: 3 });
    // Some tools, such as Go, leave read-only folders behind.
    await remove().catch(() => promisify(execFile)("chmod", ["-R", "u+rwX", this.rootDir]).then(remove));
  }

  #launchOf(command: string, place: { root: string; network: Membership | undefined; timeoutMs: number }): Launch {
    if (this.#isClosed) throw closedError();
    const { root, network: shared, timeoutMs } = place;
    const { env, limits = {}, isolation, readOnlyPaths = [], allowNetwork } = this.#options;
    const isIsolated = isolation === "bubblewrap";
    const network = allowNetwork ? "host" : shared ? "shared" : "own";
    const sandbox = isIsolated ? bubblewrap({ root, readOnlyPaths, network }) : undefined;
    const argv = [...(shared?.enter ?? []), ...(sandbox?.argv ?? []), ...launcher(command, { limits, isIsolated })];
    const { PATH, LANG = "C.UTF-8", TZ } = process.env;
    return {
      argv,
      data: sandbox?.data,
      cwd: root,
      env: { PATH, LANG, TZ, HOME: root, TERM: "dumb", ...env },
      timeoutMs,
    };
  }
}

function temporaryRoot(): string {
  const name = createHash("sha256")
    .update(scratchKey() ?? randomUUID())
    .digest("hex");
  return join(tmpdir(), `deep-${name.slice(0, 32)}`);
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
