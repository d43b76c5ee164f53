import { BackendError, decodeText, DeepError, type DefinedTool, encodeText } from "@deep/core";
import { z } from "zod";
import { type Change, changeOnce, earlierResult } from "../changes/change-once.js";
import { seenVersion } from "../changes/seen-versions.js";
import * as prompt from "../prompt.js";
import { type Edit, replaceText } from "../text/replace-text.js";
import { needsUnknownEncoding, replaceAroundStrayBytes } from "../text/stray-bytes.js";
import { formatOf } from "../text/text-file.js";
import { unifiedDiff } from "../text/unified-diff.js";
import type { Place, Workspace } from "../workspace.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";
import { isConflict } from "./write-file.js";

const MAX_FILE_BYTES = 32 * 1024 * 1024;
/** Each lost attempt means that another writer's landed, so this many at once all get through. */
const MAX_ATTEMPTS = 16;

const schema = z.object({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().default(false),
});

export function createEditFileTool(settings: ToolSettings): DefinedTool<"edit_file", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "edit_file",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ writes: spellingsOf(file_path) }),
    async preview(args, workspace) {
      const place = await openToEdit(workspace, args.file_path);
      const { result } = await planEdit(workspace, place, editOf(args));
      return { path: place.path, diff: result.artifact ?? prompt.changeNotShown(place.path) };
    },
    async run(args, workspace) {
      const place = await openToEdit(workspace, args.file_path);
      const earlier = await earlierResult(workspace, place);
      if (earlier) return earlier;
      for (let attempt = 1; ; attempt++) {
        try {
          return await changeOnce(workspace, place, await planEdit(workspace, place, editOf(args)));
        } catch (error) {
          if (!isConflict(error) || attempt === MAX_ATTEMPTS) throw error;
        }
      }
    },
  });
}

function openToEdit(workspace: Workspace, given: string): Promise<Place> {
  // Whether an edit matches tells what the file holds.
  return workspace.openExisting(given, "write", "read");
}

function editOf({ old_string, new_string, replace_all }: z.output<typeof schema>): Edit {
  return { oldText: old_string, newText: new_string, replaceAll: replace_all };
}

async function planEdit(workspace: Workspace, place: Place, edit: Edit): Promise<Change> {
  const { path, realPath } = place;
  const { backend, runtime, callOptions } = workspace;
  const write = backend.write?.bind(backend);
  if (!write) throw new BackendError("read_only", path);
  const old = await backend.read(path, { ...callOptions, range: { start: 0, end: MAX_FILE_BYTES + 1 } });
  if (old.bytes.length > MAX_FILE_BYTES) {
    throw new BackendError("too_large", path, { message: prompt.tooLargeToEdit(path, MAX_FILE_BYTES) });
  }
  const format = formatOf(old.bytes);
  if (!format) throw new DeepError("bad_edit", prompt.binaryFile(path, old.bytes.length));

  const before = decodeText(old.bytes, format);
  const { text, places, firstLine, isNear } = replaceText(before, edit);
  if (needsUnknownEncoding(format, before, text)) throw new DeepError("bad_edit", prompt.UNKNOWN_ENCODING);
  const bytes = format.hasStrayBytes ? replaceAroundStrayBytes(old.bytes, edit, text) : encodeText(text, format);
  const addsLegacyBytes = format.encoding === "windows-1252" && /\P{ASCII}/u.test(edit.newText);
  const sentences = [
    prompt.edited(path, places, firstLine),
    isNear && prompt.NEAR_MATCH,
    addsLegacyBytes && prompt.WRITTEN_AS_LEGACY,
  ];

  return {
    before: old.bytes,
    after: bytes,
    // If someone else changed the file first, the model has still not seen that, and may not write over it.
    isSeen: (seenVersion(runtime, realPath) ?? old.version) === old.version,
    result: { content: sentences.filter(Boolean).join(" "), artifact: unifiedDiff(path, before, text) },
    apply: () => write(path, bytes, { ...callOptions, ifVersion: old.version, purpose: { kind: "edit" } }),
  };
}
