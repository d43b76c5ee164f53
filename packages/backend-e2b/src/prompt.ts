import type { Settings } from "./options.js";

export const EXPIRED =
  "The sandbox expired, and its files and processes are gone. You now have a new, empty one. This call did not " +
  "complete: make again what you need, then repeat it.";

export const BUSY =
  "The sandbox did not answer, but it still has its files. Check whether this call took effect, and try again.";

export const CLOSED = "The backend has been closed.";

export const OUTPUT_DROPPED = "[The middle of the output was dropped. To see it, send the output to a file.]";

export const JOB_UNREACHABLE = "The sandbox did not answer. The job may still be running: try again.";

export const JOB_SURVIVED = "The job did not end when it was killed. Try again, or kill it with a command.";

export const tooManyJobs = (limit: number): string =>
  `${limit} background jobs are running in the sandbox, which is the limit. Kill one, or wait for one to end.`;

export function describeShell({ timeoutMs, allowNetwork }: Settings): string {
  const shell = `The shell is bash, and the default timeout is ${timeoutMs / 1000} seconds.`;
  const facts = `${shell} Commands run in a remote sandbox, with none of the user's environment.`;
  if (allowNetwork === true) return facts;
  return `${facts} They reach no network but ${["localhost", ...(allowNetwork || [])].join(", ")}.`;
}
