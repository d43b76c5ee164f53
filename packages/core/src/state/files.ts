import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { createFileRecord, type FileRecord } from "../backend/file-record.js";
import { normalizePath } from "../backend/paths.js";
import { errorMessage } from "../errors.js";
import { growingValue, type MergeChanges } from "./growing-value.js";

type Files = Record<string, FileRecord>;
/** Text or a record writes a file, and `null` deletes it. */
type FilesUpdate = Record<string, FileRecord | string | null>;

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

function applyUpdate(files: Files, update: FilesUpdate): Files {
  const next = { ...files };
  for (const [path, file] of Object.entries(update)) {
    const record = toRecord(file);
    if (record) next[path] = record;
    else delete next[path];
  }
  return next;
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
      let copy = `${path}.conflict`;
      for (let number = 2; current[copy] ?? after[copy]; number++) copy = `${path}.conflict-${number}`;
      update[copy] = ours;
      notes.push(`A parallel call also changed ${path}, and keeps it. This task's version is ${copy}. Merge the two.`);
    }
  }
  return { update: Object.keys(update).length > 0 ? update : undefined, notes };
};

function hasSameContent(a: FileRecord | undefined, b: FileRecord | undefined): boolean {
  return a === b || (a?.encoding === b?.encoding && JSON.stringify(a?.content) === JSON.stringify(b?.content));
}

/** Declares `files`, the thread's own files by path. They are shared with subagents. */
export const filesSchema = new StateSchema({
  files: growingValue<Files, FilesUpdate>(
    z.record(z.string(), fileRecord).default(() => ({})),
    { updateSchema: filesUpdate, reducer: applyUpdate, merge: mergeChanges },
  ),
});
