import { filesSchema, growingValue, type Runtime } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

type Versions = Record<string, string>;

const versions = z.record(z.string(), z.string());
const callIds = z.array(z.string());

export const stateSchema = new StateSchema({
  files: filesSchema.fields.files,
  /** The version of each file as the model last saw it, by real path. */
  _seenVersions: growingValue<Versions, Versions>(
    versions.default(() => ({})),
    { updateSchema: versions, reducer: (seen, update) => ({ ...seen, ...update }) },
  ),
  /** The calls whose image or PDF the provider refused. */
  _refusedMedia: growingValue<string[], string[]>(
    callIds.default(() => []),
    { updateSchema: callIds, reducer: (refused, update) => [...new Set([...refused, ...update])] },
  ),
});

export function seenVersion(runtime: Runtime, realPath: string): string | undefined {
  // `stateSchema` declares this key.
  return (runtime.readState("_seenVersions") as Versions | undefined)?.[realPath];
}

export function markSeen(runtime: Runtime, realPath: string, version: string): void {
  if (seenVersion(runtime, realPath) !== version) runtime.updateState({ _seenVersions: { [realPath]: version } });
}
