import { DeepError, type DefinedTool, type Runtime, type TextFormat } from "@deep/core";
import { describeModel, fieldsOf, sliceWhole } from "@deep/core/kit";
import { z } from "zod";
import { markRead, markSeen, type Position } from "../changes/seen-versions.js";
import { describeBinary } from "../media.js";
import * as prompt from "../prompt.js";
import { type OpenFile, openFile, scanLines } from "../text/text-file.js";
import { defineFileTool, spellingsOf, type ToolSettings } from "./file-tool.js";

/** Enough for a skill or an ordinary source file, which does harm when only its start is read. */
const DEFAULT_LINES = 1000;

interface Page extends Position {
  limit: number;
  maxLength: number;
}

const schema = z.object({
  file_path: z.string(),
  offset: z.int().min(0).default(0).describe(prompt.ARGUMENTS.offset),
  limit: z.int().min(1).optional().describe(prompt.ARGUMENTS.limit),
  column: z.int().min(0).default(0).describe(prompt.ARGUMENTS.column),
});

export function createReadFileTool(settings: ToolSettings): DefinedTool<"read_file", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "read_file",
    schema,
    aliases: { path: "file_path" },
    access: ({ file_path }) => ({ reads: spellingsOf(file_path) }),
    async run({ file_path, offset, column, limit }, workspace) {
      const { runtime } = workspace;
      const { path, realPath } = await workspace.openExisting(file_path, "read");
      const file = await openFile(workspace, path);
      const { version, format } = file;
      if (!format) {
        const content = await describeBinary(workspace, path, file);
        markSeen(runtime, realPath, version);
        return { content };
      }
      const maxLength = Math.min(settings.maxPageLength, limit ? Infinity : await defaultPageLength(runtime));
      const page = { offset, column, limit: limit ?? DEFAULT_LINES, maxLength };
      const { text, next } = await readPage(path, file, format, page);
      const isNews = markRead(runtime, realPath, { version, start: { offset, column }, next });
      return isNews ? `${text}\n${prompt.CHANGED_BETWEEN_PAGES}` : text;
    },
  });
}

/** At four characters a token, a quarter of the model's window. */
async function defaultPageLength(runtime: Runtime): Promise<number> {
  const { model } = runtime.agent;
  if (!model) return Infinity;
  const { profile, client } = await describeModel(model, runtime);
  const windows = [profile.maxInputTokens, fieldsOf(client).numCtx];
  return Math.min(...windows.map((size) => (typeof size === "number" && size > 0 ? size : Infinity)));
}

async function readPage(
  path: string,
  file: OpenFile,
  format: TextFormat,
  page: Page,
): Promise<{ text: string; next: Position | undefined }> {
  const { offset, limit, column } = page;
  const rows: string[] = [];
  let room = page.maxLength;
  let toSkip = column;
  let text = "";
  let lastLine = 0;
  let cutAt: Position | undefined;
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
      cutAt = { offset, column: column + shown.length };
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

  if (lastLine === 0) return { text: prompt.isEmpty(path), next: undefined };
  if (rows.length === 0) throw new DeepError("bad_page", prompt.pastEnd(path, lastLine));
  const body = rows.join("\n");
  if (cutAt) return { text: `${body}\n${prompt.moreOfLine(offset, cutAt.column)}`, next: cutAt };
  const next = { offset: offset + rows.length, column: 0 };
  if (lastLine <= next.offset) return { text: body, next: undefined };
  return { text: `${body}\n${prompt.moreLines(next.offset, file.isWhole ? lastLine : undefined)}`, next };
}
