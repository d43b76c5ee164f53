import { type Backend, INTERNAL_ROOT, isWithin, parentPaths } from "@deep/core";
import { isFromUser, toBackendPath } from "@deep/core/kit";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";

const FILE_TOOLS = new Set(["read_file", "write_file", "edit_file", "delete"]);
const FOLDER_TOOLS = new Set(["ls", "glob", "grep", "execute"]);
/** Instructions in these were not written for this project. */
const FOREIGN_FOLDER = /\/(?:node_modules|\.git)(?:\/|$)/;
const MAX_MESSAGES_BACK = 200;

/**
 * The folders in which the latest reply's calls worked, and those above them, outermost first. Folders in which the
 * model has worked since the user last wrote are left out, as they have been looked at.
 */
export async function newlyVisitedFolders(messages: readonly BaseMessage[], backend: Backend): Promise<string[]> {
  const replyIndex = messages.findLastIndex((message) => AIMessage.isInstance(message));
  if (replyIndex < 0) return [];
  const latest = await foldersIn(messages.slice(replyIndex), backend);
  if (latest.size === 0) return [];
  const before = messages.slice(Math.max(0, replyIndex - MAX_MESSAGES_BACK), replyIndex);
  const earlier = await foldersIn(before.slice(before.findLastIndex(isFromUser) + 1), backend);
  return [...latest].filter((folder) => !earlier.has(folder));
}

async function foldersIn(messages: readonly BaseMessage[], backend: Backend): Promise<Set<string>> {
  const folders = new Set<string>();
  let calls: ToolCall[] = [];
  for (const message of messages) {
    if (AIMessage.isInstance(message)) calls = message.tool_calls ?? [];
    if (!ToolMessage.isInstance(message) || message.status === "error") continue;
    const call = calls.find(({ id }) => id === message.tool_call_id);
    for (const folder of call ? await foldersOf(call, backend) : []) folders.add(folder);
  }
  return folders;
}

async function foldersOf({ name, args }: ToolCall, backend: Backend): Promise<string[]> {
  if (!FILE_TOOLS.has(name) && !FOLDER_TOOLS.has(name)) return [];
  const given: unknown = args.file_path ?? args.path ?? args.cwd ?? "/";
  // A program's own tool of the same name may take what is no path.
  const path = typeof given === "string" ? await toBackendPath(backend, given).catch(() => undefined) : undefined;
  if (path === undefined || isWithin(path, INTERNAL_ROOT)) return [];
  const folders = ["/", ...parentPaths(path), ...(FOLDER_TOOLS.has(name) ? [path] : [])];
  return folders.filter((folder) => !FOREIGN_FOLDER.test(folder));
}
