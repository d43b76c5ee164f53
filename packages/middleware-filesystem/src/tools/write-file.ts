import { Buffer } from "node:buffer";
import { BackendError, decodeText, type DefinedTool, encodeText } from "@deep/core";
import { z } from "zod";
import { decodeMedia } from "../media.js";
import * as prompt from "../prompt.js";
import { markSeen, seenVersion } from "../state.js";
import { type OpenFile, openFile } from "../text/text-file.js";
import { unifiedDiff } from "../text/unified-diff.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

const schema = z.object({ file_path: z.string(), content: z.string() });

export function createWriteFileTool(settings: ToolSettings): DefinedTool<"write_file", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "write_file",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ writes: spellingsOf(file_path) }),
    async run({ file_path, content }, workspace) {
      const { backend, runtime, callOptions } = workspace;
      const { path, realPath } = await workspace.open(file_path, "write");
      if (!backend.write) throw new BackendError("read_only", path);
      const media = decodeMedia(path, content);
      const bytes = media ?? encodeText(content, { encoding: "utf-8", bom: false });
      const old = await openFile(workspace, path).catch(ignoreMissing);

      const seen = seenVersion(runtime, realPath);
      // A call that runs again after a crash finds its own write.
      const isRepeat = old?.isWhole && Buffer.compare(old.head, bytes) === 0;
      if (old && seen !== undefined && seen !== old.version && !isRepeat) throw changedSinceRead(path);
      const { version } = await backend
        .write(path, bytes, { ...callOptions, ifVersion: old?.version ?? null })
        .catch((error) => Promise.reject(isConflict(error) ? changedSinceRead(path) : error));
      markSeen(runtime, realPath, version);

      const isReadable = workspace.allows("read", path) && workspace.allows("read", realPath);
      const artifact = media || (old && !isReadable) ? undefined : diffOf(path, old, content);
      return { content: prompt.wrote(path, bytes.length), artifact };
    },
  });
}

export function isConflict(error: unknown): boolean {
  return error instanceof BackendError && error.code === "conflict";
}

function diffOf(path: string, old: OpenFile | undefined, content: string): string | undefined {
  if (!old) return unifiedDiff(path, undefined, content);
  return old.isWhole && old.format ? unifiedDiff(path, decodeText(old.head, old.format), content) : undefined;
}

function ignoreMissing(error: unknown): undefined {
  if (error instanceof BackendError && error.code === "not_found") return undefined;
  throw error;
}

function changedSinceRead(path: string): BackendError {
  return new BackendError("conflict", path, { message: prompt.changedSinceRead(path) });
}
