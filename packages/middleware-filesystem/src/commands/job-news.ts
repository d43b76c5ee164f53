import type { Runtime } from "@deep/core";
import { type LiveJob, refreshJobs } from "./live-jobs.js";
import * as prompt from "./prompt.js";
import { type JobChanges, readFollowedJobs } from "./state.js";

export interface JobNews {
  lines: string[];
  /** The jobs whose end the lines tell of. */
  ended: LiveJob[];
}

/** What has happened to the thread's jobs that the model does not know, which is `known`. Notes that it now does. */
export async function takeJobNews(runtime: Runtime, known: unknown): Promise<JobNews> {
  const followed = readFollowedJobs(known);
  const live = await refreshJobs(runtime);
  const news: JobNews = { lines: [], ended: [] };
  const changes: JobChanges = {};

  for (const [id, { command, isLost }] of Object.entries(followed)) {
    if (isLost || live.some((job) => job.id === id)) continue;
    news.lines.push(prompt.jobIsLost({ id, command }));
    changes[id] = { command, isLost: true };
  }
  for (const job of live) {
    const { id, command, ending } = job;
    const isFollowed = followed[id] !== undefined && !followed[id].isLost;
    // The main agent takes over what a subagent, or a call that was stopped, has left.
    const isLeft = !isFollowed && !job.isHeard && runtime.agent.depth === 0;
    if (ending && (isFollowed || isLeft)) {
      news.lines.push(prompt.jobHasEnded(job, ending));
      news.ended.push(job);
      changes[id] = null;
    } else if (isLeft) {
      news.lines.push(prompt.jobIsRunning(job));
      changes[id] = { command };
    }
  }
  if (news.lines.length > 0) runtime.updateState({ _jobs: changes });
  return news;
}

/** For a summary. */
export function runningJobsNote(runtime: Runtime): string | undefined {
  const followed = Object.entries(readFollowedJobs(runtime.readState("_jobs")));
  const running = followed.flatMap(([id, { command, isLost }]) => (isLost ? [] : [{ id, command }]));
  return running.length > 0 ? prompt.runningJobs(running) : undefined;
}
