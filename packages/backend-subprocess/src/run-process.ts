import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { BackendError, type CommandResult, errorMessage } from "@deep/core";
import { BoundedOutput } from "./bounded-output.js";

/** How long to go on reading after the end, should a process that left the group still hold the pipe. */
const DRAIN_MS = 1000;
const MAX_COMPLAINT_BYTES = 2000;

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  timeoutMs: number;
  maxOutputBytes: number;
  signal: AbortSignal;
  onOutput: ((text: string) => void) | undefined;
}

/** Runs a launcher in a process group of its own, and kills that group however the run ends. */
export async function runProcess([program = "", ...args]: string[], options: ProcessOptions): Promise<CommandResult> {
  const { cwd, env, timeoutMs, maxOutputBytes, onOutput } = options;
  const listenerFailure = new AbortController();
  const signal = AbortSignal.any([options.signal, listenerFailure.signal]);
  signal.throwIfAborted();

  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const output = new BoundedOutput(maxOutputBytes);
  const complaint = new BoundedOutput(MAX_COMPLAINT_BYTES);
  child.stderr?.on("data", (chunk: Buffer) => complaint.add(chunk));
  child.stdout?.on("data", (chunk: Buffer) => {
    const text = output.add(chunk);
    try {
      if (text) onOutput?.(text);
    } catch (error) {
      listenerFailure.abort(error);
    }
  });

  let isLate = false;
  const kill = (): void => killGroup(child);
  const timer = setTimeout(() => {
    isLate = true;
    kill();
  }, timeoutMs);
  signal.addEventListener("abort", kill);
  try {
    await once(child, "exit");
  } catch (cause) {
    throw notStarted(errorMessage(cause), cause);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
    kill();
  }

  // The immediate lets a busy event loop first read what is already in the pipe.
  const drain = setTimeout(() => setImmediate(() => child.stdio.forEach((stream) => stream?.destroy())), DRAIN_MS);
  await closed;
  clearTimeout(drain);

  signal.throwIfAborted();
  const { exitCode } = child;
  const reason = complaint.finish().output.trim();
  if (reason && exitCode) throw notStarted(reason);
  return { ...output.finish(), exitCode, timedOut: isLate && exitCode === null };
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}

function notStarted(reason: string, cause?: unknown): BackendError {
  return new BackendError("unavailable", "/", { message: `The command could not be started: ${reason}`, cause });
}
