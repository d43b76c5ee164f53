import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { createFileRecord, type FileRecord } from "../backend/file-record.js";
import { normalizePath, parentPaths } from "../backend/paths.js";
import { errorMessage } from "../errors.js";
import type { Fields } from "./fields.js";
import { growingValue, isGrowingValue, type MergeChanges } from "./growing-value.js";
import { applyPatch, type FilePatch, toPatch } from "./file-patch.js";

type Files = Record<string, FileRecord>;
/** Text or a record writes a file, and `null` deletes it. */
type FilesUpdate = Record<string, FileRecord | string | null>;

type StoredUpdate = Record<string, FilesUpdate[string] | FilePatch>;

const fileRecord = z.looseObject({
  content: z.union([z.string(), z.array(z.string()), z.any().refine((value) => ArrayBuffer.isView(value))]),
  created_at: z.string(),
  modified_at: z.string(),
});

/** Times and paths are fixed here, before the update is stored, so that every replay gives the same value. */
const filesUpdate = z.record(z.string(), z.union([z.string(), fileRecord, z.null()])).transform((update, context) => {
  try {
    return Object.fromEntries(Object.entries(update).map(([path, file]) => [normalizePath(path), toRecord(file)]));
  } catch (error) {
    context.addIssue({ code: "custom", message: errorMessage(error) });
    return z.NEVER;
  }
});

function toRecord(file: FilesUpdate[string]): FileRecord | null {
  return typeof file === "string" ? createFileRecord(new TextEncoder().encode(file)) : file;
}

export function applyUpdate(files: Files, update: StoredUpdate): Files {
  const next = { ...files };
  for (const [path, file] of Object.entries(update)) {
    const record = isPatch(file) ? applyPatch(files[path], file) : toRecord(file);
    if (record) next[path] = record;
    else delete next[path];
  }
  return next;
}

function isPatch(file: StoredUpdate[string]): file is FilePatch {
  return typeof file === "object" && file !== null && !("content" in file);
}

/** A program may have a key `files` for itself. */
export function storesPatches(fields: Fields): boolean {
  const declared = fields.get("files")?.declared;
  return isGrowingValue(declared) && declared.compact === compactUpdate;
}

export function hasPatch(update: unknown): update is StoredUpdate {
  return Object.values<StoredUpdate[string]>(Object(update)).some((file) => isPatch(file) && "patch" in file);
}

/** Turns each patch into the record that it makes of the first of `bases` that it fits. One that fits none is left out. */
export function expandUpdate(bases: Files[], update: StoredUpdate): FilesUpdate {
  const entries = Object.entries(update).flatMap(([path, file]): [string, FilesUpdate[string]][] => {
    if (!isPatch(file)) return [[path, file]];
    const records = bases.map((files) => applyPatch(files[path], file));
    const record = records.find((each, index) => each !== bases[index]?.[path]);
    return record ? [[path, record]] : [];
  });
  return Object.fromEntries(entries);
}

function compactUpdate(files: Files, update: StoredUpdate): FilesUpdate {
  const compacted = Object.entries(update).map(([path, file]) => {
    const isRecord = typeof file === "object" && file !== null && !isPatch(file);
    return [path, isRecord ? toPatch(files[path], file) : file];
  });
  // Only `applyUpdate` is given patches, so the type of the updates that users write leaves them out.
  return Object.fromEntries(compacted);
}

const mergeChanges: MergeChanges<Files, FilesUpdate> = ({ before, after, current }) => {
  const update: FilesUpdate = {};
  const notes: string[] = [];
  for (const path of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [base, ours, theirs] = [before[path], after[path], current[path]];
    if (hasSameContent(base, ours) || hasSameContent(theirs, ours)) continue;
    if (hasSameContent(base, theirs)) {
      update[path] = ours ?? null;
    } else if (!ours) {
      notes.push(`${path} was not deleted, because a parallel call changed it.`);
    } else if (!theirs) {
      update[path] = ours;
      notes.push(`A parallel call deleted ${path}. It is back, with this task's changes.`);
    } else {
      const copy = conflictName(path, (name) => name in current || name in after);
      update[copy] = ours;
      notes.push(`A parallel call also changed ${path}, and keeps it. This task's version is ${copy}. Merge the two.`);
    }
  }
  notes.push(...moveClashingPaths(update, current));
  return { update: Object.keys(update).length > 0 ? update : undefined, notes };
};

/** One task wrote the file /out, and another /out/a. A listing could show only one, so this task's gets another name. */
function moveClashingPaths(update: FilesUpdate, current: Files): string[] {
  const added = Object.keys(update).filter((path) => update[path] && !current[path]);
  if (added.length === 0) return [];
  const files = new Set(Object.keys(current).filter((path) => update[path] !== null));
  const folders = new Set([...files].flatMap(parentPaths));
  const taken = new Set([...files, ...folders, ...added, ...added.flatMap(parentPaths)]);

  const notes = added.flatMap((path) => {
    const clash = folders.has(path) ? path : parentPaths(path).find((parent) => files.has(parent));
    if (clash === undefined) return [];
    const moved = conflictName(clash, (name) => taken.has(name));
    update[moved + path.slice(clash.length)] = update[path] ?? null;
    delete update[path];
    const [theirs, ours] = clash === path ? ["folder", "file"] : ["file", "folder"];
    return `A parallel call made ${clash} a ${theirs}, and keeps it. This task's ${ours} is ${moved}.`;
  });
  return [...new Set(notes)];
}

function conflictName(path: string, isTaken: (name: string) => boolean): string {
  let name = `${path}.conflict`;
  for (let number = 2; isTaken(name); number++) name = `${path}.conflict-${number}`;
  return name;
}

function hasSameContent(a: FileRecord | undefined, b: FileRecord | undefined): boolean {
  return a === b || (a?.encoding === b?.encoding && JSON.stringify(a?.content) === JSON.stringify(b?.content));
}

/** Declares `files`, the thread's own files by path. They are shared with subagents. */
export const filesSchema = new StateSchema({
  files: growingValue<Files, FilesUpdate>(
    z.record(z.string(), fileRecord).default(() => ({})),
    { updateSchema: filesUpdate, reducer: applyUpdate, merge: mergeChanges, compact: compactUpdate },
  ),
});
