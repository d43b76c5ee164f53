import { BackendError, type DefinedTool } from "@deep/core";
import { z } from "zod";
import { findLookAlike } from "../look-alikes.js";
import * as prompt from "../prompt.js";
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
      if (!backend.remove) throw new BackendError("read_only", path);
      if (!(await mayDeleteAll(workspace, place))) {
        throw new BackendError("denied", path, { message: prompt.holdsProtected(path) });
      }
      // A guess is good enough to read by, but not to delete by.
      const lookAlike = await findLookAlike(workspace, path);
      if (lookAlike && (await backend.stat(lookAlike, callOptions))) {
        throw new BackendError("not_found", path, { message: prompt.onlyLookAlike(path, lookAlike) });
      }
      await backend.remove(path, { ...callOptions, recursive: true });
      return prompt.deleted(path);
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
