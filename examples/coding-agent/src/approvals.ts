import { backendFor, decodeText, detectTextFormat, isWithin, normalizePath, type Runtime } from "@deep/core";
import { type ApprovalRule, type Ask, createTerminalAsk } from "@deep/middleware-approval";
import type { ToolCall } from "@langchain/core/messages";
import { structuredPatch } from "diff";
import { SCRATCH } from "./prompt.js";
import type { Screen } from "./screen.js";

const MAX_PREVIEW_BYTES = 1_000_000;
const allowedDecisions = ["approve", "reject"] as const;

const change: ApprovalRule = {
  allowedDecisions,
  when: ({ toolCall }) => !isWithin(normalizePath(toolCall.args.file_path), SCRATCH),
  description: (toolCall, _state, runtime) => previewOf(toolCall, runtime),
};

/** All that changes the project needs approval. */
export const INTERRUPT_ON: Record<string, ApprovalRule> = {
  write_file: change,
  edit_file: change,
  delete: { ...change, description: ({ args }) => `Delete ${args.file_path}, with all that is in it.` },
  execute: { allowedDecisions, description: "" },
};

/** Shows what a call would change. Then asks the person at the terminal, unless everything is approved. */
export function createAsk(screen: Screen, { approvesAll }: { approvesAll: boolean }): Ask {
  const askPerson = createTerminalAsk();
  return (request, options) =>
    screen.alone(request.agentName, async (show) => {
      const isChange = request.description.startsWith("@@");
      if (isChange) show(request.description);
      if (approvesAll) return true;
      // The diff has shown the rest of the arguments.
      return askPerson(
        isChange ? { ...request, args: { file_path: request.args.file_path }, description: "" } : request,
        options,
      );
    });
}

/** The diff that a write or an edit would make. */
async function previewOf({ name, args }: ToolCall, runtime: Runtime): Promise<string> {
  const text = await currentText(String(args.file_path), runtime);
  if (name === "write_file") return diffOf(text, String(args.content));
  const [old, replacement] = [String(args.old_string), String(args.new_string)];
  // The tool also takes a near match. Then there is no telling here where it lands.
  if (!text.includes(old)) return diffOf(old, replacement);
  return diffOf(
    text,
    args.replace_all ? text.replaceAll(old, () => replacement) : text.replace(old, () => replacement),
  );
}

async function currentText(path: string, runtime: Runtime): Promise<string> {
  const backend = backendFor(runtime);
  const entry = await backend.stat(path);
  if (entry?.type !== "file") return "";
  const bytes = (entry.size ?? 0) > MAX_PREVIEW_BYTES ? undefined : (await backend.read(path)).bytes;
  const format = bytes && detectTextFormat(bytes);
  return bytes && format
    ? decodeText(bytes, format).replaceAll("\r\n", "\n")
    : `(${entry.size} bytes that cannot be shown)\n`;
}

function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch("", "", before, after);
  return hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]).join("\n") || "It changes nothing.";
}
