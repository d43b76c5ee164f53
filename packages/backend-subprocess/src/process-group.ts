import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Socket } from "node:net";
import { BackendError, errorMessage, type JobEnding } from "@deep/core";
import { BoundedOutput } from "./bounded-output.js";
import { REPORTS } from "./launcher.js";
import { hasLeftovers } from "./leftovers.js";

/** How long to go on reading after the end, should a process that left the group still hold the pipe. */
const DRAIN_MS = 1000;
const MAX_COMPLAINT_BYTES = 2000;

export interface Launch {
  /** A `launcher`, and whatever isolates it. */
  argv: readonly string[];
  /** What the program may read from descriptor 4. */
  data?: string;
  cwd: string;
  env: Record<string, string | undefined>;
  timeoutMs: number;
}

/** A launcher in a process group of its own. The group is killed however the command ends. */
export class ProcessGroup {
  /** Resolves when the command is about to run. If it never gets that far, this settles as `ended` does. */
  readonly started: Promise<unknown>;
  /** Resolves once all output has been delivered. Rejects if the command could not be started. */
  readonly ended: Promise<JobEnding>;
  readonly #child: ChildProcess;
  readonly #timer: NodeJS.Timeout;
  readonly #reports = new Set<string>();
  #isLate = false;
  #isGone = false;

  constructor({ argv: [program = "", ...args], data, cwd, env, timeoutMs }: Launch, onData: (chunk: Buffer) => void) {
    const forData = data === undefined ? "ignore" : "pipe";
    const child = spawn(program, args, {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe", "pipe", forData],
    });
    this.#child = child;
    // There are no streams if this process has run out of descriptors.
    const [lifeline, input] = child.stdio?.slice(3) ?? [];
    // A program that fails before it reads says why on standard error.
    if (input instanceof Socket)
      input
        .on("error", () => {})
        .resume()
        .end(data ?? "");
    child.stdout?.on("data", onData);
    const reported = new Promise((resolve) => {
      lifeline?.on("data", (chunk: Buffer) => {
        for (const report of chunk.toString()) this.#reports.add(report);
        resolve(undefined);
      });
    });
    this.#timer = setTimeout(() => {
      this.#isLate = true;
      this.kill();
    }, timeoutMs);
    this.ended = this.#follow();
    this.started = Promise.race([reported, this.ended]);
    this.started.catch(() => {});
  }

  kill(): void {
    const { pid } = this.#child;
    try {
      // Once the group is gone, its number may be another's.
      if (pid !== undefined && !this.#isGone) process.kill(-pid, "SIGKILL");
    } catch {
      // Nothing of the group is left.
    }
  }

  /** Lets this process exit while the command runs. The lifeline then kills the command. */
  unref(): void {
    for (const stream of this.#child.stdio) if (stream instanceof Socket) stream.unref();
    this.#child.unref();
    this.#timer.unref();
  }

  async #follow(): Promise<JobEnding> {
    const child = this.#child;
    const closed = new Promise((resolve) => child.once("close", resolve));
    const complaint = new BoundedOutput(MAX_COMPLAINT_BYTES);
    child.stderr?.on("data", (chunk: Buffer) => complaint.add(chunk));
    try {
      await once(child, "exit");
    } catch (cause) {
      throw notStarted(errorMessage(cause), cause);
    } finally {
      clearTimeout(this.#timer);
    }
    const { exitCode, pid } = child;
    const leftSome = exitCode !== null && pid !== undefined && (await hasLeftovers(pid));
    this.kill();
    this.#isGone = true;

    // The immediate lets a busy event loop first read what is already in the pipe.
    const drain = setTimeout(() => setImmediate(() => child.stdio.forEach((stream) => stream?.destroy())), DRAIN_MS);
    await closed;
    clearTimeout(drain);

    const reason = complaint.finish().output.trim();
    if (reason && exitCode && !this.#reports.has(REPORTS.started)) throw notStarted(reason);
    const killedLeftovers = leftSome || this.#reports.has(REPORTS.leftovers);
    return { exitCode, timedOut: this.#isLate && exitCode === null, ...(killedLeftovers && { killedLeftovers }) };
  }
}

function notStarted(reason: string, cause?: unknown): BackendError {
  return new BackendError("unavailable", "/", { message: `The command could not be started: ${reason}`, cause });
}
