import type { Invocation, Runtime } from "@deep/core";
import { readOwn } from "../state.js";
import type { Place, Workspace } from "../workspace.js";

/** When things happened in one invocation, by this process's clock. */
interface Timeline {
  /** Each run's latest reply, by the run's id. */
  replies: Map<string, number>;
  /** The latest write of the file tools, by real path. */
  writes: Map<string, { version: string; at: number }>;
}

const timelines = new WeakMap<Invocation, Timeline>();

function timelineOf({ invocation }: Runtime): Timeline {
  const timeline = timelines.get(invocation) ?? { replies: new Map(), writes: new Map() };
  timelines.set(invocation, timeline);
  return timeline;
}

/**
 * Call after each reply. A subagent's task dates from the reply that asked for it, since it may have waited for its turn
 * while its siblings worked. That time is saved, because the subagent may be resumed in another process.
 */
export function noteReply(runtime: Runtime): void {
  const { runId, parentRunId } = runtime;
  const { replies } = timelineOf(runtime);
  replies.set(runId, Date.now());
  if (parentRunId === undefined || readOwn(runtime, "_delegated")?.runId === runId) return;
  runtime.updateState({ _delegated: { runId, at: replies.get(parentRunId) ?? Date.now() } });
}

export function noteWrite(runtime: Runtime, realPath: string, version: string): void {
  timelineOf(runtime).writes.set(realPath, { version, at: Date.now() });
}

/** In a subagent: whether this version of a file is newer than its task, so that its parent cannot have known of it. */
export async function isNewerThanTask(
  workspace: Workspace,
  { path, realPath }: Place,
  version: string,
): Promise<boolean> {
  const { backend, runtime, callOptions } = workspace;
  const delegated = readOwn(runtime, "_delegated");
  if (delegated?.runId !== runtime.runId) return false;
  const write = timelineOf(runtime).writes.get(realPath);
  if (write?.version === version) return write.at > delegated.at;
  // A command or another process wrote it, and only the backend's clock can say when.
  const modifiedAt = (await backend.stat(path, callOptions))?.modifiedAt;
  return modifiedAt !== undefined && Date.parse(modifiedAt) > delegated.at;
}
