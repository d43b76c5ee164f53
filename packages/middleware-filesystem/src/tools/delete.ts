import { BackendError, decodeText, type DefinedTool, type Entry } from "@deep/core";
import { z } from "zod";
import { changeOnce, contentsOf, earlierResult } from "../changes/change-once.js";
import { findLookAlike } from "../look-alikes.js";
import * as prompt from "../prompt.js";
import { skipUnreadable } from "../search/list-sorted.js";
import { openFile } from "../text/text-file.js";
import { unifiedDiff } from "../text/unified-diff.js";
import type { Place, Workspace } from "../workspace.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

const schema = z.object({ file_path: z.string() });

interface Target extends Place {
  remove: () => Promise<void>;
}

export function createDeleteTool(settings: ToolSettings): DefinedTool<"delete", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "delete",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ writes: spellingsOf(file_path) }),
    async preview({ file_path }, workspace) {
      const target = await openToDelete(workspace, file_path);
      const { path, realPath } = target;
      const entry = await findDeletable(workspace, target);
      // It may be a link, and then what it leads to stays.
      if (realPath !== path) return { path, diff: prompt.deletionNotShown(path) };
      if (!entry) throw new BackendError("not_found", path);
      if (entry.type === "directory") return { path, diff: prompt.folderDeletion(path) };
      return { path, diff: (await diffOf(workspace, path)) ?? prompt.deletionNotShown(path) };
    },
    async run({ file_path }, workspace) {
      const target = await openToDelete(workspace, file_path);
      const { path, remove: apply } = target;
      const earlier = await earlierResult(workspace, target);
      if (earlier) return earlier;

      const result = { content: prompt.deleted(path) };
      const entry = await findDeletable(workspace, target);
      if (entry) {
        const file = entry.type === "file" && (await openFile(workspace, path).catch(skipUnreadable));
        const before = file ? contentsOf(file) : "present";
        return changeOnce(workspace, target, { before, after: "absent", isSeen: false, result, apply });
      }
      // It may be a link that leads nowhere. If not, the backend says that it is missing.
      await apply();
      return result;
    },
  });
}

async function openToDelete(workspace: Workspace, given: string): Promise<Target> {
  const { backend, callOptions } = workspace;
  const place = await workspace.open(given, "write");
  const { path } = place;
  if (path === "/") throw new BackendError("denied", path, { message: prompt.ROOT_KEPT });
  const remove = backend.remove?.bind(backend, path, { ...callOptions, recursive: true });
  if (!remove) throw new BackendError("read_only", path);
  return { ...place, remove };
}

/** What is at the path, if anything. Throws if it may not be deleted, or if only its look-alike is there. */
async function findDeletable(workspace: Workspace, place: Place): Promise<Entry | undefined> {
  const { backend, callOptions } = workspace;
  const { path } = place;
  if (!(await mayDeleteAll(workspace, place))) {
    throw new BackendError("denied", path, { message: prompt.holdsProtected(path) });
  }
  const entry = await backend.stat(path, callOptions);
  if (entry) return entry;
  // A guess is good enough to read by, but not to delete by.
  const lookAlike = await findLookAlike(workspace, path);
  if (lookAlike && (await backend.stat(lookAlike, callOptions))) {
    throw new BackendError("not_found", path, { message: prompt.onlyLookAlike(path, lookAlike) });
  }
  return undefined;
}

async function diffOf(workspace: Workspace, path: string): Promise<string | undefined> {
  const file = workspace.allows("read", path) && (await openFile(workspace, path).catch(skipUnreadable));
  if (!file || !file.isWhole || !file.format) return undefined;
  return unifiedDiff(path, decodeText(file.head, file.format), undefined);
}

async function mayDeleteAll(workspace: Workspace, { path, realPath }: Place): Promise<boolean> {
  const { backend, callOptions, permissions } = workspace;
  if (permissions.isEmpty) return true;
  // A link is itself removed from the directory that it really lies in, which is neither of the paths checked so far.
  const slash = path.lastIndexOf("/");
  const parent = (await backend.realPath?.(path.slice(0, slash) || "/", callOptions)) ?? path.slice(0, slash);
  if (!workspace.allows("write", parent.replace(/\/$/, "") + path.slice(slash))) return false;
  if ((await backend.stat(path, callOptions))?.type !== "directory") return true;
  for await (const entry of backend.list(path, { ...callOptions, recursive: true })) {
    const spellings = [entry.path, realPath + entry.path.slice(path.length)];
    if (!spellings.every((each) => workspace.allows("write", each))) return false;
  }
  return true;
}
