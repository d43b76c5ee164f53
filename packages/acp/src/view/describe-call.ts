import type { ToolCall as EditorCall, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";
import { clip, clipMiddle } from "@deep/core/kit";
import type { ToolCall, ToolMessage } from "@langchain/core/messages";
import { parsePatch, type StructuredPatchHunk } from "diff";
import { fence } from "../fence.js";
import type { FileNames } from "../project.js";

const MAX_TITLE_LENGTH = 200;
export const MAX_OUTPUT_LENGTH = 16_000;

/** The built-in tools: the kind of each, and the argument that says most about a call. */
const TOOLS = new Map<string, { kind: ToolKind; subject: string }>([
  ["ls", { kind: "read", subject: "path" }],
  ["read_file", { kind: "read", subject: "file_path" }],
  ["write_file", { kind: "edit", subject: "file_path" }],
  ["edit_file", { kind: "edit", subject: "file_path" }],
  ["delete", { kind: "delete", subject: "file_path" }],
  ["glob", { kind: "search", subject: "pattern" }],
  ["grep", { kind: "search", subject: "pattern" }],
  ["execute", { kind: "execute", subject: "command" }],
  ["process", { kind: "execute", subject: "action" }],
  ["task", { kind: "think", subject: "description" }],
  ["ask_user", { kind: "other", subject: "question" }],
]);

export type Description = Pick<EditorCall, "title" | "name" | "kind" | "locations" | "rawInput">;
type Details = Pick<EditorCall, "content" | "locations">;

export async function describeCall(
  { name, args }: ToolCall,
  { subagent, files }: { subagent: string | undefined; files: FileNames },
): Promise<Description> {
  const tool = TOOLS.get(name);
  const subject: unknown = tool && args[tool.subject];
  const words = [subagent && `${subagent}:`, name, typeof subject === "string" && subject].filter(Boolean);
  const title = clip(words.join(" ").replace(/\s+/g, " "), MAX_TITLE_LENGTH);
  const path = tool && (await files.forEditor(args.file_path ?? args.path));
  const line = Number.isInteger(args.offset) && args.offset > 0 ? args.offset + 1 : undefined;
  return { title, name, kind: tool?.kind ?? "other", locations: path ? [{ path, line }] : [], rawInput: args };
}

export function describeResult(result: ToolMessage, call: Description): Details {
  const { artifact, status, text } = result;
  if (call.kind === "edit" && status !== "error" && typeof artifact === "string") return describeDiff(artifact, call);
  return { content: text === "" ? [] : [outputOf(text)] };
}

/** The editor gets each changed part by itself. A file that it cannot open is shown as the text of its diff. */
export function describeDiff(diff: string, { locations }: Description): Details {
  const path = locations?.[0]?.path;
  const patch = path === undefined ? undefined : patchOf(diff);
  if (path === undefined || !patch?.hunks[0]) return { content: [textOf(fence(diff, "diff"))] };
  const content = patch.hunks.map((hunk): ToolCallContent => {
    const oldText = patch.oldFileName === "/dev/null" ? null : sideOf(hunk, "-");
    return { type: "diff", path, oldText, newText: sideOf(hunk, "+") };
  });
  return { content, locations: [{ path, line: firstChangedLine(patch.hunks[0]) }] };
}

export function outputOf(text: string): ToolCallContent {
  return textOf(fence(clipMiddle(text, MAX_OUTPUT_LENGTH, "\n… (the middle is not shown) …\n")));
}

export function textOf(text: string): ToolCallContent {
  return { type: "content", content: { type: "text", text } };
}

/** `undefined` for a preview that is a sentence, or that ends in a note on what was cut. That must stay in view. */
function patchOf(diff: string): ReturnType<typeof parsePatch>[number] | undefined {
  try {
    return /\n[ +\\-][^\n]*\n$/.test(diff) ? parsePatch(diff)[0] : undefined;
  } catch {
    return undefined;
  }
}

/** A line that starts with a backslash says that the one before it has no line end. */
function sideOf({ lines }: StructuredPatchHunk, sign: "-" | "+"): string {
  const withEnd = (line: string, index: number): string => line.slice(1) + (lines[index + 1]?.[0] === "\\" ? "" : "\n");
  return lines.map((line, index) => (line[0] === sign || line[0] === " " ? withEnd(line, index) : "")).join("");
}

function firstChangedLine({ newStart, lines }: StructuredPatchHunk): number {
  return Math.max(1, newStart + lines.findIndex((line) => !line.startsWith(" ")));
}
