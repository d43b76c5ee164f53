import {
  BackendError,
  createFileRecord,
  type FileRecord,
  fileRecordBytes,
  filesSchema,
  isWithin,
  type Runtime,
  type ToolResult,
} from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { isCommand } from "@langchain/langgraph";
import { type Contents, contentsOf, type Files } from "./contents.js";

// `files` also changes without a backend: a tool returns an update, or a subagent's work is merged and leaves a
// .conflict copy.

export const STATE = "state";

type Records = Readonly<Record<string, FileRecord | undefined>>;

export interface StateChange {
  path: string;
  from: Contents;
  to: Contents;
}

/** Empty if the agent has no files in its state. A program may have a key `files` for itself, which is not shared. */
export function recordsIn(runtime: Runtime, files: unknown = runtime.readState("files")): Records {
  // `filesSchema` declares the key.
  return "files" in runtime.agent.sharedState && files ? (files as Records) : {};
}

/** The files as they will be when a call's result has been taken in. */
export async function recordsAfter(runtime: Runtime, result: ToolResult): Promise<Records> {
  const records = recordsIn(runtime);
  if (!isCommand(result) || !("files" in runtime.agent.sharedState)) return records;
  const { files } = fieldsOf(Array.isArray(result.update) ? Object.fromEntries(result.update) : result.update);
  const { inputSchema, reducer } = filesSchema.fields.files;
  const parsed = await inputSchema["~standard"].validate(files);
  // The loop refuses a bad update, and nothing changes. `Records` differs from the field's type only in being stricter.
  return parsed.issues ? records : reducer(records as Record<string, FileRecord>, parsed.value);
}

export function changesBetween(before: Records, after: Records): StateChange[] {
  if (before === after) return [];
  const read = (record: FileRecord | undefined): Contents => contentsOf(record && fileRecordBytes(record));
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) => ({ path, from: read(before[path]), to: read(after[path]) }));
}

/** For use under the thread's lock, where nobody else can change the state, so that it needs no versions. */
export function stateFiles(runtime: Runtime): Files {
  return {
    async stat(path) {
      const records = recordsIn(runtime);
      if (records[path]) return { path, type: "file" };
      return Object.keys(records).some((each) => isWithin(each, path)) ? { path, type: "directory" } : undefined;
    },
    async read(path) {
      const record = recordsIn(runtime)[path];
      if (!record) throw new BackendError("not_found", path);
      return { bytes: fileRecordBytes(record), version: "" };
    },
    async write(path, bytes) {
      runtime.updateState({ files: { [path]: createFileRecord(bytes, recordsIn(runtime)[path]) } });
      return { version: "" };
    },
    remove: async (path) => runtime.updateState({ files: { [path]: null } }),
  };
}
