import { filesSchema, growingValue, type Invocation, type Runtime } from "@deep/core";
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

/** What code has seen through `runtime.callTool`, by its key and the path. A resumed call reads again, so it is not saved. */
const seenByCode = new WeakMap<Invocation, Map<string, string>>();

export function seenVersion(runtime: Runtime, realPath: string): string | undefined {
  const { callerKey, invocation, readState } = runtime;
  const own = callerKey && seenByCode.get(invocation)?.get(callerKey + realPath);
  // `stateSchema` declares this key.
  return own ?? (readState("_seenVersions") as Versions | undefined)?.[realPath];
}

/** The model has not seen what code read or wrote, so that must not let it overwrite the file from an older view. */
export function markSeen(runtime: Runtime, realPath: string, version: string): void {
  const { callerKey, invocation, updateState } = runtime;
  if (callerKey) {
    seenByCode.set(invocation, (seenByCode.get(invocation) ?? new Map()).set(callerKey + realPath, version));
  } else if (seenVersion(runtime, realPath) !== version) {
    updateState({ _seenVersions: { [realPath]: version } });
  }
}
