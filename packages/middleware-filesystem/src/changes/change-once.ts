import { createHash } from "node:crypto";
import { BackendError, type Runtime } from "@deep/core";
import { callKeyOf } from "../call-key.js";
import * as prompt from "../prompt.js";
import { type Intent, readOwn } from "../state.js";
import type { OpenFile } from "../text/text-file.js";
import type { Place, Workspace } from "../workspace.js";
import { noteWrite } from "./parallel-writes.js";
import { markSeen } from "./seen-versions.js";

/** An intent is stored beside the result, so a long diff would be stored twice. */
const MAX_KEPT_DIFF_LENGTH = 2000;
const MAX_HASHED_BYTES = 128 * 1024 * 1024;
const ABSENT = "absent";
const PRESENT = "present";

/** What a path holds: these bytes, a file that is too large to have been read whole, something unread, or nothing. */
type Contents = Uint8Array | { version: string } | typeof PRESENT | typeof ABSENT;

interface Result {
  content: string;
  artifact?: string;
}

export interface Change {
  before: Contents;
  after: Contents;
  /** Whether the caller knows all that the file holds afterwards. */
  isSeen: boolean;
  result: Result;
  /** Makes the change, and gives the file's new version if it has one. */
  apply: () => Promise<{ version: string } | void>;
}

/**
 * The process can die after a file has changed and before the call's result is saved. The call then runs again, and an
 * insertion would land twice. So the intent is saved first, for `earlierResult` to find.
 */
export async function changeOnce({ runtime }: Workspace, { realPath }: Place, change: Change): Promise<Result> {
  const { before, after, isSeen, result, apply } = change;
  const { content, artifact } = result;
  const key = callKeyOf(runtime);
  const keepsDiff = artifact !== undefined && artifact.length <= MAX_KEPT_DIFF_LENGTH;
  const intent: Intent = {
    before: markOf(before),
    after: markOf(after),
    isSeen,
    content,
    ...(keepsDiff && { artifact }),
  };
  await runtime.saveState({ _intents: { [key]: intent } });
  try {
    const filesInState = readOwn(runtime, "files");
    const written = await apply();
    if (written) noteWrite(runtime, realPath, written.version);
    if (written && isSeen) markSeen(runtime, realPath, written.version);
    // Code may change the file again before it is cut short. A change to the state is undone then, and others stay.
    if (runtime.callerKey && readOwn(runtime, "files") === filesInState) {
      await runtime.saveState({ _intents: { [key]: { ...intent, hasLanded: true } } });
    }
    return result;
  } finally {
    runtime.updateState({ _intents: { [key]: null } });
  }
}

/**
 * The result of this call, if it has made its change before. `undefined` if the change is still to be made. Throws
 * `conflict` if the file has moved on, so that nobody can tell.
 */
export async function earlierResult(workspace: Workspace, place: Place): Promise<Result | undefined> {
  const { runtime } = workspace;
  const key = callKeyOf(runtime);
  const intent = readOwn(runtime, "_intents")?.[key];
  if (!intent) return undefined;
  runtime.updateState({ _intents: { [key]: null } });

  const { marks, version } = await inspect(workspace, place.path);
  if (marks.includes(intent.before)) return undefined;
  if (marks.includes(intent.after)) {
    if (version !== undefined && intent.isSeen) markSeen(runtime, place.realPath, version);
  } else if (!intent.hasLanded) {
    throw new BackendError("conflict", place.path, { message: prompt.cutShort(place.path) });
  }
  return { content: intent.content, artifact: intent.artifact };
}

/** Whether an earlier try of this call may have made its change. */
export function hasBegun(runtime: Runtime): boolean {
  return readOwn(runtime, "_intents")?.[callKeyOf(runtime)] !== undefined;
}

export function contentsOf(file: OpenFile | undefined): Contents {
  if (!file) return ABSENT;
  return file.isWhole ? file.head : { version: file.version };
}

/** Every mark that fits what the path holds now. */
async function inspect(
  { backend, callOptions }: Workspace,
  path: string,
): Promise<{ marks: string[]; version?: string }> {
  const entry = await backend.stat(path, callOptions);
  if (!entry) return { marks: [ABSENT] };
  if (entry.type === "directory") return { marks: [PRESENT] };
  const { bytes, version } = await backend.read(path, { ...callOptions, range: { start: 0, end: MAX_HASHED_BYTES } });
  return { marks: [PRESENT, markOf(bytes), markOf({ version })], version };
}

function markOf(contents: Contents): string {
  if (typeof contents === "string") return contents;
  if ("version" in contents) return `version ${contents.version}`;
  return createHash("sha256").update(contents).digest("base64url").slice(0, 22);
}
