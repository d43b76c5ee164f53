import type { JobEnding } from "@deep/core";
import { clip } from "@deep/core/kit";

const MAX_QUOTED_LENGTH = 120;

interface Named {
  id: string;
  command: string;
}

export const ARGUMENTS = {
  cwd: "A directory in the workspace",
  timeout: "In seconds",
  background: "For a server or a long job. Default timeout: an hour",
  wait: "Most seconds to wait for output or the end",
};

export const NO_SHELL = "Commands cannot be run here.";
export const NO_JOBS = "Background jobs cannot be run here, so nothing was started. Run it without background.";
export const tooLongForForeground = (seconds: number): string =>
  `timeout is ${seconds} at most, unless background is set. The command did not run.`;
export const noSuchCwd = (path: string): string =>
  `The command did not run: cwd must be a directory in the workspace, and ${path} is not. To go elsewhere, use cd.`;
export const ambiguousCwd = (path: string): string =>
  `The command did not run: cwd stays inside the workspace. For the workspace's own ${path}, set cwd to ` +
  `${JSON.stringify(`.${path}`)}. To go elsewhere, use cd.`;
export const unreachableCwd = (path: string): string =>
  `The command did not run: only the file tools can reach ${path}.`;

export function linesOf(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

export function ended(
  { exitCode, timedOut, killedLeftovers }: JobEnding,
  advice: { timeout: string; leftovers: string },
): string {
  if (timedOut) return `[The command ran out of time and was killed. ${advice.timeout}]`;
  const status = exitCode === null ? "[The command was killed.]" : `[Exit code ${exitCode}]`;
  return killedLeftovers ? `[It left processes running, and they were killed. ${advice.leftovers}]\n${status}` : status;
}

export const ADVICE = {
  job: {
    timeout: "A larger timeout gives it longer.",
    leftovers: 'To keep one running, start it again without "&".',
  },
  withJobs: {
    timeout: "Give it a larger timeout or, if it is a server, set background.",
    leftovers: 'To keep one running, start it without "&" and set background.',
  },
  withoutJobs: {
    timeout: "A larger timeout gives it longer.",
    leftovers: "Start and use a server in one command.",
  },
};

export const OUTPUT_CUT = "[The middle of the output was dropped. To keep it all, send it to a file.]";
export const EARLIER_OUTPUT_CUT = "[Earlier output was dropped. To keep it all, send it to a file.]";
export const LATER_OUTPUT_CUT = "[It may have printed more after this.]";
export const STREAM_CUT = "\n[Further output is not streamed.]\n";
export const FRAMES_DROPPED = "[Lines that were redrawn, as by a carriage return, show only their last state.]";
export const STOPPED = "[The command was stopped before it ended. This is what it had printed.]";

const named = ({ id, command }: Named): string => `${id} (${JSON.stringify(clip(command, MAX_QUOTED_LENGTH))})`;

export const started = (id: string): string =>
  `Started in the background with id ${id}. Use process to wait for it, read its output or kill it.`;
export const ENDS_WITH_RUN = "It will be killed when you give your final answer, or when this run is interrupted.";
export const KILL_BEFORE_ANSWER = "Kill it before your final answer, because you cannot reach it after that.";
export const STILL_RUNNING = "[Still running.]";
export const NOTHING_NEW = "[No new output.]";
export const runningJobs = (jobs: Named[]): string =>
  jobs.length > 0 ? `Background jobs that are running: ${jobs.map(named).join(", ")}.` : "No job is running.";
export const tooManyJobs = (jobs: Named[]): string =>
  `Nothing was started, because there is no room for another job. Kill one first. ${runningJobs(jobs)}`;
export const noSuchJob = (id: string, jobs: Named[]): string =>
  `There is no job ${JSON.stringify(clip(id, MAX_QUOTED_LENGTH))} in this conversation. ${runningJobs(jobs)}`;

export const jobIsRunning = (job: Named): string => `The background job ${named(job)} is running.`;
export const jobIsLost = (job: Named): string =>
  `The background job ${named(job)} was lost, as happens when this program restarts. Its output and its outcome are ` +
  "unknown. Start it again if you need it.";
export const startWasCutShort = (job: Named): string =>
  `This call was cut short as it started the background job ${named(job)}, which is now lost. It may have run, and ` +
  "its output and its outcome are unknown. Check before you start it again.";
export function jobHasEnded(job: Named, { exitCode, timedOut, killedLeftovers }: JobEnding): string {
  const killed = timedOut ? "ran out of time and was killed" : "was killed";
  const how = exitCode === null ? killed : `ended with exit code ${exitCode}`;
  const leftovers = killedLeftovers ? ", and the processes that it left running were killed" : "";
  return `The background job ${named(job)} ${how}${leftovers}. Use process to read its output.`;
}
