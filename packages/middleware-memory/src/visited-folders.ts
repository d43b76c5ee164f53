import { type Backend, INTERNAL_ROOT, isWithin, normalizePath, parentPaths } from "@deep/core";
import { isFromUser } from "@deep/core/kit";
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
export function newlyVisitedFolders(messages: readonly BaseMessage[], backend: Backend): string[] {
  const replyIndex = messages.findLastIndex((message) => AIMessage.isInstance(message));
  if (replyIndex < 0) return [];
  const latest = foldersIn(messages.slice(replyIndex), backend);
  if (latest.size === 0) return [];
  const before = messages.slice(Math.max(0, replyIndex - MAX_MESSAGES_BACK), replyIndex);
  const earlier = foldersIn(before.slice(before.findLastIndex(isFromUser) + 1), backend);
  return [...latest].filter((folder) => !earlier.has(folder));
}

function foldersIn(messages: readonly BaseMessage[], backend: Backend): Set<string> {
  const folders = new Set<string>();
  let calls: ToolCall[] = [];
  for (const message of messages) {
    if (AIMessage.isInstance(message)) calls = message.tool_calls ?? [];
    if (!ToolMessage.isInstance(message) || message.status === "error") continue;
    const call = calls.find(({ id }) => id === message.tool_call_id);
    for (const folder of call ? foldersOf(call, backend) : []) folders.add(folder);
  }
  return folders;
}

function foldersOf({ name, args }: ToolCall, backend: Backend): string[] {
  if (!FILE_TOOLS.has(name) && !FOLDER_TOOLS.has(name)) return [];
  const path = backendPathOf(args.file_path ?? args.path ?? args.cwd ?? "/", backend);
  if (path === undefined || isWithin(path, INTERNAL_ROOT)) return [];
  const folders = ["/", ...parentPaths(path), ...(FOLDER_TOOLS.has(name) ? [path] : [])];
  return folders.filter((folder) => !FOREIGN_FOLDER.test(folder));
}

/** The file tools also take a path as a command printed it. */
function backendPathOf(given: unknown, { shell }: Backend): string | undefined {
  if (typeof given !== "string") return undefined;
  try {
    const [path, root] = [normalizePath(given), normalizePath(shell?.root ?? "/")];
    return root !== "/" && given.startsWith("/") && isWithin(path, root) ? path.slice(root.length) || "/" : path;
  } catch {
    // A program's own tool of the same name may take what is no path.
    return undefined;
  }
}
