import type { Runtime } from "@deep/core";
import { type KnownJob, readOwn } from "../state.js";
import { type LiveJob, refreshJobs } from "./live-jobs.js";
import * as prompt from "./prompt.js";

interface JobNews {
  lines: string[];
  /** The jobs whose end the lines tell of. */
  ended: LiveJob[];
}

/** What has happened to the thread's jobs that is not yet `known` to the model. Notes that it now is. */
export async function takeJobNews(runtime: Runtime, known: Record<string, KnownJob> = {}): Promise<JobNews> {
  const live = await refreshJobs(runtime);
  const news: JobNews = { lines: [], ended: [] };
  const changes: Record<string, KnownJob | null> = {};

  for (const [id, { command, status }] of Object.entries(known)) {
    if (status === "lost" || live.some((job) => job.id === id)) continue;
    news.lines.push(prompt.jobIsLost({ id, command }));
    changes[id] = { command, status: "lost" };
  }
  for (const job of live) {
    const { id, command, ending, isHeard } = job;
    const status = known[id]?.status;
    // The main agent takes over what a subagent has left.
    const isNew = status !== "running" && !isHeard && (status === "untold" || runtime.agent.depth === 0);
    if (ending && (status === "running" || isNew)) {
      news.lines.push(prompt.jobHasEnded(job, ending));
      news.ended.push(job);
    }
    if (ending && status !== undefined) changes[id] = null;
    if (!ending && isNew) {
      news.lines.push(prompt.jobIsRunning(job));
      changes[id] = { command, status: "running" };
    }
  }
  if (Object.keys(changes).length > 0) runtime.updateState({ _jobs: changes });
  return news;
}

/** For a summary. */
export function runningJobsNote(runtime: Runtime): string | undefined {
  const known = Object.entries(readOwn(runtime, "_jobs") ?? {});
  const running = known.flatMap(([id, { command, status }]) => (status === "running" ? [{ id, command }] : []));
  return running.length > 0 ? prompt.runningJobs(running) : undefined;
}
