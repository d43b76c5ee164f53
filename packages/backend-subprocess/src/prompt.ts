interface ShellFacts {
  name: string;
  timeoutMs: number;
  isIsolated: boolean;
  hasNetwork: boolean;
}

export function describeShell({ name, timeoutMs, isIsolated, hasNetwork }: ShellFacts): string {
  return [
    `The shell is ${name}, and the default timeout is ${timeoutMs / 1000} seconds.`,
    "Of the user's environment, commands inherit only PATH, LANG and TZ.",
    isIsolated && "Each has its own empty /tmp.",
    !hasNetwork && "They have no network, but reach each other on localhost.",
  ]
    .filter(Boolean)
    .join(" ");
}

export const tooManyJobs = (limit: number): string =>
  `${limit} background jobs are running here, which is the limit. Kill one, or wait for one to end.`;

export const noSharedNetwork = (reason: string): string =>
  `The job was not started, because other commands could not reach it: ${reason} Run it in the foreground.`;

export const SPAWN_NOT_OVERRIDDEN =
  "This backend overrides `execute` but not `spawn`, so it starts no background jobs. Run the command in the foreground.";
