import { BackendError, type DefinedTool } from "@deep/core";
import { z } from "zod";
import { changeOnce, contentsOf, earlierResult } from "../changes/change-once.js";
import { findLookAlike } from "../look-alikes.js";
import * as prompt from "../prompt.js";
import { skipUnreadable } from "../search/list-sorted.js";
import { openFile } from "../text/text-file.js";
import type { Place, Workspace } from "../workspace.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

const schema = z.object({ file_path: z.string() });

export function createDeleteTool(settings: ToolSettings): DefinedTool<"delete", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "delete",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ writes: spellingsOf(file_path) }),
    async run({ file_path }, workspace) {
      const { backend, callOptions } = workspace;
      const place = await workspace.open(file_path, "write");
      const { path } = place;
      if (path === "/") throw new BackendError("denied", path, { message: prompt.ROOT_KEPT });
      const remove = backend.remove?.bind(backend);
      if (!remove) throw new BackendError("read_only", path);
      const earlier = await earlierResult(workspace, place);
      if (earlier) return earlier;

      if (!(await mayDeleteAll(workspace, place))) {
        throw new BackendError("denied", path, { message: prompt.holdsProtected(path) });
      }
      const apply = (): Promise<void> => remove(path, { ...callOptions, recursive: true });
      const result = { content: prompt.deleted(path) };
      const entry = await backend.stat(path, callOptions);
      if (entry) {
        const file = entry.type === "file" && (await openFile(workspace, path).catch(skipUnreadable));
        const before = file ? contentsOf(file) : "present";
        return changeOnce(workspace, place, { before, after: "absent", isSeen: false, result, apply });
      }
      // A guess is good enough to read by, but not to delete by.
      const lookAlike = await findLookAlike(workspace, path);
      if (lookAlike && (await backend.stat(lookAlike, callOptions))) {
        throw new BackendError("not_found", path, { message: prompt.onlyLookAlike(path, lookAlike) });
      }
      // It may be a link that leads nowhere. If not, the backend says that it is missing.
      await apply();
      return result;
    },
  });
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
