import { type Entry, type GrepQuery, isControlFlow } from "@deep/core";
import type { Workspace } from "../workspace.js";

export type Query = Omit<GrepQuery, "paths">;

/** Drops the files that the backend's own search rules out. That only saves time, so a failure of it costs only time. */
export async function narrow(workspace: Workspace, query: Query, files: Entry[]): Promise<Entry[]> {
  const { backend, runtime, callOptions } = workspace;
  if (!backend.grep || files.length < 2) return files;
  try {
    const kept = new Set<string>();
    const paths = files.map(({ path }) => path);
    for await (const { path } of backend.grep({ ...query, paths }, callOptions)) kept.add(path);
    return files.filter(({ path }) => kept.has(path));
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    return files;
  }
}
