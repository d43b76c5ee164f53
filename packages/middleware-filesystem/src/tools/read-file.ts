import { DeepError, type DefinedTool, type TextFormat } from "@deep/core";
import { sliceWhole } from "@deep/core/kit";
import { z } from "zod";
import { describeBinary } from "../media.js";
import * as prompt from "../prompt.js";
import { markSeen } from "../state.js";
import { type OpenFile, openFile, scanLines } from "../text/text-file.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

interface Page {
  offset: number;
  limit: number;
  column: number;
  maxLength: number;
}

const schema = z.object({
  file_path: z.string(),
  offset: z.int().min(0).default(0).describe(prompt.ARGUMENTS.offset),
  limit: z.int().min(1).default(100).describe(prompt.ARGUMENTS.limit),
  column: z.int().min(0).default(0).describe(prompt.ARGUMENTS.column),
});

export function createReadFileTool(settings: ToolSettings): DefinedTool<"read_file", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "read_file",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ reads: spellingsOf(file_path) }),
    async run({ file_path, ...page }, workspace) {
      const { path, realPath } = await workspace.open(file_path, "read");
      const file = await openFile(workspace, path);
      const content = file.format
        ? await readPage(path, file, file.format, { ...page, maxLength: settings.maxPageLength })
        : await describeBinary(workspace, path, file);
      markSeen(workspace.runtime, realPath, file.version);
      return { content };
    },
  });
}

async function readPage(path: string, file: OpenFile, format: TextFormat, page: Page): Promise<string> {
  const { offset, limit, column } = page;
  const rows: string[] = [];
  let room = page.maxLength;
  let toSkip = column;
  let text = "";
  let lastLine = 0;
  let cutNote: string | undefined;
  let isFull = false;

  await scanLines(file, format, (piece, line, endsLine) => {
    lastLine = line;
    if (line <= offset) return true;
    // The lines of a small file are counted to its end.
    if (isFull) return file.isWhole;
    text += sliceWhole(piece, toSkip);
    toSkip = Math.max(0, toSkip - piece.length);
    if (endsLine && toSkip > 0) throw new DeepError("bad_page", prompt.pastLineEnd(line, column - toSkip));
    if (text.length > room && rows.length === 0) {
      const shown = sliceWhole(text, 0, room);
      rows.push(`${line}\t${shown}`);
      cutNote = prompt.moreOfLine(offset, column + shown.length);
      return false;
    }
    if (text.length > room) {
      isFull = true;
    } else if (endsLine) {
      const row = `${line}\t${text}`;
      rows.push(row);
      room -= row.length + 1;
      text = "";
      isFull = rows.length === limit;
    }
    return true;
  });

  if (lastLine === 0) return prompt.isEmpty(path);
  if (rows.length === 0) throw new DeepError("bad_page", prompt.pastEnd(path, lastLine));
  const next = offset + rows.length;
  const note = cutNote ?? (lastLine > next ? prompt.moreLines(next, file.isWhole ? lastLine : undefined) : undefined);
  return (note ? [...rows, note] : rows).join("\n");
}
