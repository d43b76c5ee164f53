import { existsSync } from "node:fs";
import { LAST_LOOKS, LOOK_INTERVAL_MS } from "./leftovers.js";

/** The operating system's limits on each process that a command starts. */
export interface ResourceLimits {
  cpuSeconds?: number;
  /** The largest file that may be written. Default 4 GiB. */
  fileBytes?: number;
  /** The data segment. Node needs about 1 GiB to start. */
  memoryBytes?: number;
  openFiles?: number;
  /** Counts all the processes and threads of the user, and does not bind root. */
  processes?: number;
}

const DEFAULT_FILE_BYTES = 4 * 1024 ** 3;

/** What a launcher writes to descriptor 3. */
export const REPORTS = { started: "s", leftovers: "l" };

/**
 * Processes in a namespace cannot be seen from outside by their group. Inside it, signal 0 to -1 sends nothing, and
 * tells whether there is any process but this one and the init.
 */
const REPORT_LEFTOVERS = `
    looks=0
    while kill -0 -1 2>/dev/null; do
      [ $((looks += 1)) -gt ${LAST_LOOKS} ] && { printf ${REPORTS.leftovers} >&3; break; }
      /bin/sleep ${LOOK_INTERVAL_MS / 1000} 2>/dev/null
    done`;

export function shellName(): "bash" | "sh" {
  return existsSync("/bin/bash") ? "bash" : "sh";
}

/**
 * The program and arguments that run `command` under `limits`. All that the command prints goes to standard output, so
 * standard error speaks only of a failure to start. Descriptor 3 is a lifeline: when this process dies it closes, and
 * the command's group is killed.
 */
export function launcher(
  command: string,
  { limits, isIsolated }: { limits: ResourceLimits; isIsolated: boolean },
): string[] {
  const script = `
    ${ulimits(limits).join(" && ")} || exit 1
    exec 2>&1
    { read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
    printf ${REPORTS.started} >&3
    "$@" 3<&-
    status=$?
    { kill $!; wait; } 2>/dev/null
    ${isIsolated ? REPORT_LEFTOVERS : ""}
    exit $status`;
  return ["/bin/sh", "-c", script, "sh", `/bin/${shellName()}`, "-c", "--", command];
}

function ulimits({
  cpuSeconds,
  fileBytes = DEFAULT_FILE_BYTES,
  memoryBytes,
  openFiles,
  processes,
}: ResourceLimits): string[] {
  return [
    "ulimit -c 0",
    `ulimit -f ${Math.ceil(fileBytes / 512)}`,
    cpuSeconds && `ulimit -t ${cpuSeconds}`,
    memoryBytes && `ulimit -d ${Math.ceil(memoryBytes / 1024)}`,
    openFiles && `ulimit -n ${openFiles}`,
    // Bash calls it -u, and dash -p.
    processes && `{ ulimit -u ${processes} 2>/dev/null || ulimit -p ${processes}; }`,
  ].filter((line) => typeof line === "string");
}
