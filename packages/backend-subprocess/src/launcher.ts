import { existsSync } from "node:fs";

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

/**
 * The program and arguments that run `command` under `limits`. All that the command prints goes to standard output, so
 * standard error speaks only of a failure to start. Descriptor 3 is a lifeline: when this process dies it closes, and
 * the command's group is killed.
 */
export function launcher(command: string, limits: ResourceLimits): string[] {
  const script = `
    ${ulimits(limits).join(" && ")} || exit 1
    exec 2>&1
    { read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
    "$@" 3<&-
    status=$?
    { kill $!; wait; } 2>/dev/null
    exit $status`;
  return ["/bin/sh", "-c", script, "sh", existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh", "-c", "--", command];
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
