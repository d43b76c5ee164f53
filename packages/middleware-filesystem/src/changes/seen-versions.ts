import type { Invocation, Runtime } from "@deep/core";
import { readOwn, type Reread } from "../state.js";

/** A place in a text file, as `read_file` takes it. */
export interface Position {
  offset: number;
  column: number;
}

/** What one read showed of a file. */
export interface Shown {
  version: string;
  start: Position;
  /** Where the next page starts. `undefined` if this one reached the end. */
  next: Position | undefined;
}

interface View {
  version: string | undefined;
  reread?: Reread;
}

const FILE_START: Position = { offset: 0, column: 0 };

/** What code has seen through `runtime.callTool`, by its key and the path. A resumed call reads again, so it is not saved. */
const seenByCode = new WeakMap<Invocation, Map<string, View>>();

/** The version that a write by this caller would be based on. */
export function seenVersion(runtime: Runtime, realPath: string): string | undefined {
  return ownView(runtime, realPath).version ?? readOwn(runtime, "_seenVersions")?.[realPath];
}

/** How far the caller has come in reading again a file that changed. */
export function rereadUpTo(runtime: Runtime, realPath: string, version: string): Position | undefined {
  const { reread } = ownView(runtime, realPath);
  return reread?.version === version ? reread : undefined;
}

export function markSeen(runtime: Runtime, realPath: string, version: string): void {
  setView(runtime, realPath, { version });
}

/**
 * The model reads page 1, a person edits it, and the model reads page 2: it has still not seen the edit. So a file that
 * changed counts as seen only once its new version has been read from start to end. Returns whether this read is the
 * first sign of such a change.
 */
export function markRead(runtime: Runtime, realPath: string, { version, start, next }: Shown): boolean {
  const seen = ownView(runtime, realPath).version ?? version;
  const before = rereadUpTo(runtime, realPath, version);
  const reached = before ?? FILE_START;
  const followsOn = !isAfter(start, reached);
  if (seen === version || (followsOn && !next)) {
    markSeen(runtime, realPath, version);
    return false;
  }
  const { offset, column } = followsOn && next && isAfter(next, reached) ? next : reached;
  setView(runtime, realPath, { version: seen, reread: { version, offset, column } });
  return before === undefined;
}

function isAfter(a: Position, b: Position): boolean {
  return a.offset === b.offset ? a.column > b.column : a.offset > b.offset;
}

function ownView(runtime: Runtime, realPath: string): View {
  const { callerKey, invocation } = runtime;
  if (callerKey) return seenByCode.get(invocation)?.get(callerKey + realPath) ?? { version: undefined };
  return { version: readOwn(runtime, "_seenVersions")?.[realPath], reread: readOwn(runtime, "_rereads")?.[realPath] };
}

/** The model has not seen what code read or wrote, so that must not let it overwrite the file from an older view. */
function setView(runtime: Runtime, realPath: string, view: View): void {
  const { callerKey, invocation, updateState } = runtime;
  if (callerKey) {
    seenByCode.set(invocation, (seenByCode.get(invocation) ?? new Map()).set(callerKey + realPath, view));
    return;
  }
  const old = ownView(runtime, realPath);
  if (old.version !== view.version) updateState({ _seenVersions: { [realPath]: view.version } });
  if (old.reread ?? view.reread) updateState({ _rereads: { [realPath]: view.reread ?? null } });
}
