import { isWithin, type Runtime } from "@deep/core";
import { ABSENT, type Files, isRefusal, readContents, sizeOf } from "./contents.js";
import type { History } from "./history.js";
import { openSource, UNREACHABLE } from "./sources.js";
import { type FileEntry, isUnchanged } from "./turn.js";

export interface RewoundFiles {
  /** The files that are as they were before the turn. One that the turn created is gone. */
  restored: string[];
  /** The files that were left as they are, because something else has changed them or they cannot be written. */
  conflicts: string[];
  /** The commands that ran in that turn or since, oldest first. What they did is not undone. */
  commands: string[];
  /** Set only if there are any: the files and folders that were left as they are, because they could not be kept. */
  notKept?: string[];
}

export type Outcome = Exclude<keyof RewoundFiles, "commands">;

interface Undo {
  runtime: Runtime;
  history: History;
  dryRun: boolean;
}

/** Puts a turn's files back, and says what became of each. A second try finds its own work done, and says the same. */
export async function restoreFiles(all: readonly FileEntry[], undo: Undo): Promise<Map<FileEntry, Outcome>> {
  const entries = withoutRepeats(all);
  const outcomes = new Map<FileEntry, Outcome>();
  async function restoreEach(some: FileEntry[]): Promise<void> {
    for (const entry of some) {
      const outcome = await restore(entry, entries, undo).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        return "conflicts" as const;
      });
      if (outcome) outcomes.set(entry, outcome);
    }
  }

  // What the turn made goes first, since it may stand where a deleted file or folder was.
  const created = entries.filter(({ before }) => before === ABSENT);
  await restoreEach(created);
  if (!undo.dryRun) await removeFolders(created, undo.runtime);
  await restoreEach(entries.filter(({ before }) => before !== ABSENT));
  return outcomes;
}

/**
 * A file in the state may have been changed both through a backend and directly, and its first entry knows of both.
 * A backend that cannot be reached may only have handed the change on to one that can.
 */
function withoutRepeats(entries: readonly FileEntry[]): FileEntry[] {
  const seen = new Set<string>();
  const kept = new Set(entries.flatMap(({ path, before, isKept }) => (isKept ? before + path : [])));
  return entries
    .filter(({ path, isInState }) => !isInState || (!seen.has(path) && seen.add(path)))
    .filter(({ source, path, before }) => source !== UNREACHABLE || !kept.has(before + path));
}

/** `undefined` if the turn left nothing there to take back. */
async function restore(entry: FileEntry, entries: FileEntry[], undo: Undo): Promise<Outcome | undefined> {
  const { path, before, expected, mode } = entry;
  const { runtime, history, dryRun } = undo;
  const { signal } = runtime;
  const ifChanged = (outcome: Outcome): Outcome | undefined => (isUnchanged(entry) ? undefined : outcome);
  if (isUnchanged(entry) && !entry.isInState) return undefined;
  const files = entry.isKept ? openSource(runtime, entry.source) : undefined;
  if (!files) return ifChanged("notKept");

  const now = await readContents(files, path, { maxBytes: Math.max(...[before, ...expected].map(sizeOf)), signal });
  const isOthersFolder = now.isFolder && !entries.some((other) => other !== entry && isWithin(other.path, path));
  if (isOthersFolder || (await leadsElsewhere(files, path, signal))) return ifChanged("conflicts");
  if (now.mark === before) return ifChanged("restored");
  if (entry.hasOtherWriter || !expected.includes(now.mark)) return ifChanged("conflicts");

  if (before === ABSENT) {
    if (!files.remove) return "conflicts";
    if (!dryRun) await files.remove(path, { signal });
    return "restored";
  }
  if (!files.write) return "conflicts";
  const bytes = await history.readBytes(before);
  if (!bytes) return "notKept";
  if (!dryRun) await files.write(path, bytes, { ifVersion: now.version ?? null, mode, signal });
  return "restored";
}

/** Whether a link has taken the place of the file or of a folder above it. */
async function leadsElsewhere(files: Files, path: string, signal: AbortSignal | undefined): Promise<boolean> {
  return ((await files.realPath?.(path, { signal })) ?? path) !== path;
}

/** The innermost first. One that holds anything stays. */
async function removeFolders(created: FileEntry[], runtime: Runtime): Promise<void> {
  const { signal } = runtime;
  const made = created.flatMap(({ source, folders = [] }) => folders.map((path) => ({ source, path })));
  for (const { source, path } of made.toSorted((a, b) => b.path.length - a.path.length)) {
    const files = openSource(runtime, source);
    try {
      const isFolder = (await files?.stat(path, { signal }))?.type === "directory";
      if (!files || !isFolder || (await leadsElsewhere(files, path, signal))) continue;
      await files.remove?.(path, { ifEmpty: true, signal });
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
}
