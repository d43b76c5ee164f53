import { BackendError, type CommandResult } from "@deep/core";
import { CommandExitError, type Sandbox } from "e2b";
import type { Settings } from "./options.js";
import { OUTPUT_DROPPED } from "./prompt.js";

/** What the supervisor gets beyond the command's own time, to start and to send the end of the output. */
export const GRACE_MS = 30_000;
const KILLED = 137;
/** Linux takes no variable over 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;
const MAX_REPORT_LENGTH = 4000;

export interface Command extends Pick<Settings, "rootDir" | "env" | "timeoutMs" | "maxOutputBytes"> {
  command: string;
  signal: AbortSignal;
  onOutput: ((text: string) => void) | undefined;
}

/**
 * The service kills only the process that it started, and the SDK holds all output in memory. So this script, inside
 * the sandbox, gives the command a process group, kills that group at the end, and cuts the output. It reports on
 * standard error. The relay is there to be killed, should a process that left the group still hold the pipe.
 */
function supervisor({ timeoutMs, maxOutputBytes }: Command): string {
  const headBytes = Math.floor(maxOutputBytes / 2);
  const tailBytes = maxOutputBytes - headBytes;
  return `
    mkdir -p "$DEEP_ROOT" && cd "$DEEP_ROOT" || exit
    command=$DEEP_COMMAND
    unset DEEP_COMMAND DEEP_ROOT
    {
      exec 3> >(exec cat)
      relay=$!
      timeout -s KILL ${timeoutMs / 1000} bash -c -- "$command" >&3 2>&1 3>&- &
      group=$!
      echo "deep:group $group" >&2
      exec 3>&- 2>/dev/null
      wait $group
      status=$?
      kill -KILL -- -$group
      for _ in {1..300}; do kill -0 $relay || break; sleep 0.01; done
      kill $relay
      exit $status
    } | {
      stdbuf -o0 head -c ${headBytes}
      tail=$(tail -c ${tailBytes + 1} | base64 -w0)
      if (( $(base64 -d <<<"$tail" | wc -c) > ${tailBytes} )); then
        echo "deep:truncated" >&2
        printf '\\n%s\\n' '${OUTPUT_DROPPED}'
      fi
      base64 -d <<<"$tail"
    }
    exit \${PIPESTATUS[0]}`;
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
  const handle = await commands.run(supervisor(spec), {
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
    return { output, exitCode: timedOut || exitCode < 0 ? null : exitCode, timedOut, truncated };
  } finally {
    signal.removeEventListener("abort", stop);
    await killing;
  }
}
