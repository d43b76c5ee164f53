import { Buffer } from "node:buffer";
import { type Backend, BackendError, decodeText, type DefinedTool } from "@deep/core";
import { z } from "zod";
import { type Change, changeOnce, contentsOf, earlierResult } from "../changes/change-once.js";
import { isNewerThanTask } from "../changes/parallel-writes.js";
import { rereadUpTo, seenVersion } from "../changes/seen-versions.js";
import { findLookAlike } from "../look-alikes.js";
import { decodeMedia } from "../media.js";
import * as prompt from "../prompt.js";
import { encodeLike } from "../text/keep-format.js";
import { type OpenFile, openFile } from "../text/text-file.js";
import { unifiedDiff } from "../text/unified-diff.js";
import type { Place, Workspace } from "../workspace.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

const schema = z.object({ file_path: z.string(), content: z.string() });

interface Target extends Place {
  write: NonNullable<Backend["write"]>;
}

export function createWriteFileTool(settings: ToolSettings): DefinedTool<"write_file", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "write_file",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ writes: spellingsOf(file_path) }),
    async preview({ file_path, content }, workspace) {
      const target = await openToWrite(workspace, file_path);
      const { result } = await planWrite(workspace, target, content);
      return { path: target.path, diff: result.artifact ?? prompt.changeNotShown(target.path) };
    },
    async run({ file_path, content }, workspace) {
      const target = await openToWrite(workspace, file_path);
      const earlier = await earlierResult(workspace, target);
      return earlier ?? changeOnce(workspace, target, await planWrite(workspace, target, content));
    },
  });
}

async function openToWrite(workspace: Workspace, given: string): Promise<Target> {
  const place = await workspace.open(given, "write");
  const write = workspace.backend.write?.bind(workspace.backend);
  if (!write) throw new BackendError("read_only", place.path);
  if (given.endsWith("/")) throw new BackendError("is_directory", place.path, { message: prompt.NAMES_DIRECTORY });
  return { ...place, write };
}

async function planWrite(workspace: Workspace, target: Target, content: string): Promise<Change> {
  const { runtime, callOptions } = workspace;
  const { path, realPath, write } = target;
  const old = await openFile(workspace, path).catch(ignoreMissing);
  const media = decodeMedia(path, content);
  const { bytes, text, notes } = media ? { bytes: media, text: undefined, notes: [] } : encodeLike(old, content);

  const isUnchanged = old?.isWhole && Buffer.compare(old.head, bytes) === 0;
  if (old && !isUnchanged) await assertNothingIsLost(workspace, target, old.version);
  const isUnread = old && old.head.length > 0 && seenVersion(runtime, realPath) === undefined;
  const lookAlike = old ? undefined : await findLookAlike(workspace, path);
  const sentences = [
    prompt.wrote(path, bytes.length),
    isUnread && prompt.REPLACED_UNREAD,
    ...notes,
    lookAlike && prompt.besideLookAlike(lookAlike),
  ];
  const isReadable = workspace.allows("read", path) && workspace.allows("read", realPath);
  const artifact = text === undefined || (old && !isReadable) ? undefined : diffOf(path, old, text);

  return {
    before: contentsOf(old),
    after: bytes,
    isSeen: true,
    result: { content: sentences.filter(Boolean).join(" "), artifact },
    apply: () =>
      write(path, bytes, { ...callOptions, ifVersion: old?.version ?? null }).catch((error) => {
        throw isConflict(error) ? conflict(path, prompt.changedByOther(path)) : error;
      }),
  };
}

/** Throws `conflict` if the file holds a change that the writer cannot know of. */
async function assertNothingIsLost(workspace: Workspace, place: Place, version: string): Promise<void> {
  const { path, realPath } = place;
  const seen = seenVersion(workspace.runtime, realPath);
  if (seen === version) return;
  if (seen !== undefined) {
    const reached = rereadUpTo(workspace.runtime, realPath, version);
    throw conflict(path, reached ? prompt.partlyReread(path, reached) : prompt.changedSinceRead(path));
  }
  if (await isNewerThanTask(workspace, place, version)) throw conflict(path, prompt.newerThanTask(path));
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

function conflict(path: string, message: string): BackendError {
  return new BackendError("conflict", path, { message });
}
