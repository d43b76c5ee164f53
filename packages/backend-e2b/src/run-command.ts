import { BackendError, type CommandResult } from "@deep/core";
import { CommandExitError, type Sandbox } from "e2b";
import type { Settings } from "./options.js";
import { runScript } from "./supervisor.js";

/** What the supervisor gets beyond the command's own time, to start and to send the end of the output. */
export const GRACE_MS = 30_000;
export const KILLED = 137;
/** Linux takes no variable over 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;
const MAX_REPORT_LENGTH = 4000;

export interface Command extends Pick<Settings, "rootDir" | "env" | "timeoutMs" | "maxOutputBytes"> {
  command: string;
  signal: AbortSignal;
  onOutput: ((text: string) => void) | undefined;
}

export function checkCommand(command: string): void {
  if (command.includes("\0"))
    throw new BackendError("denied", "/", { message: "A command cannot hold a NUL character." });
  if (Buffer.byteLength(command) <= MAX_COMMAND_BYTES) return;
  const message = `The command is over ${MAX_COMMAND_BYTES} bytes. Write it to a file, and run that.`;
  throw new BackendError("too_large", "/", { message });
}

export async function runCommand(commands: Sandbox["commands"], spec: Command): Promise<CommandResult> {
  const { command, rootDir, env, timeoutMs, maxOutputBytes, onOutput } = spec;
  const failure = new AbortController();
  const signal = AbortSignal.any([spec.signal, failure.signal]);
  signal.throwIfAborted();

  const startedAt = performance.now();
  let [output, report] = ["", ""];
  let killing: Promise<unknown> | undefined;
  const groupId = (): string | undefined => /^deep:group (\d+)\n/m.exec(report)?.[1];
  const killGroup = (): void => {
    const group = groupId();
    // Should this fail, the command still ends at its timeout.
    if (group) killing ??= commands.run(`kill -KILL -- ${group} -${group}`).catch(() => {});
  };

  // The SDK gets no signal, since it would only hang up and leave the command running.
  const handle = await commands.run(runScript(spec), {
    background: true,
    envs: { ...env, DEEP_COMMAND: command, DEEP_ROOT: rootDir },
    timeoutMs: Math.ceil(timeoutMs) + GRACE_MS,
    onStdout(text) {
      output += text;
      // Code in the sandbox could get round the cut there. A throw makes the SDK hang up.
      if (output.length > maxOutputBytes + MAX_REPORT_LENGTH) throw new Error("The sandbox sent too much output.");
      try {
        if (!signal.aborted) onOutput?.(text);
      } catch (error) {
        failure.abort(error);
      }
    },
    onStderr(text) {
      report += text;
      if (report.length > MAX_REPORT_LENGTH) throw new Error(`The command's supervisor failed: ${report}`);
      if (signal.aborted) killGroup();
    },
  });

  const stop = (): void => {
    killGroup();
    void killing?.then(() => handle.disconnect());
  };
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  try {
    const { exitCode } = await handle.wait().catch((error: unknown) => {
      if (error instanceof CommandExitError) return error;
      killGroup();
      throw error;
    });
    signal.throwIfAborted();
    if (!groupId()) throw new Error(`The command could not be started: ${report}`);
    const timedOut = exitCode === KILLED && performance.now() - startedAt >= timeoutMs;
    const truncated = report.includes("deep:truncated");
    const leftovers = report.includes("deep:leftovers") && { killedLeftovers: true };
    return { output, exitCode: timedOut || exitCode < 0 ? null : exitCode, timedOut, truncated, ...leftovers };
  } finally {
    signal.removeEventListener("abort", stop);
    await killing;
  }
}
