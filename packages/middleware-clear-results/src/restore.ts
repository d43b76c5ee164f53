import { INTERNAL_ROOT, type Runtime, type Tool, type ToolCallRequest, type ToolResult } from "@deep/core";
import { withFields } from "@deep/core/kit";
import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { sha256 } from "@langchain/core/utils/hash";
import { pathOf, READER } from "./results.js";

// A note names a path, but no file is written: the log has the result, and a copy would double what a thread stores.

const DIRECTORY = `${INTERNAL_ROOT}/cleared/`;

const notes = new WeakMap<BaseMessage, Map<unknown, BaseMessage>>();

/** The result with a note in place of its content. */
export function withNote(message: BaseMessage, note: (path: string) => string): BaseMessage {
  const made = notes.get(message) ?? new Map<unknown, BaseMessage>();
  const noted = made.get(note) ?? withFields(message, { content: note(DIRECTORY + shortId(message)) });
  notes.set(message, made.set(note, noted));
  return noted;
}

export function idInPath(path: string): string | undefined {
  return path.startsWith(DIRECTORY) ? path.slice(DIRECTORY.length) : undefined;
}

/** For `wrapToolCall`. A call that reads a note's path gets a tool that gives the result back, inside every guard. */
export async function restoreOnRead<Request extends ToolCallRequest>(
  request: Request,
  handler: (request: Request) => Promise<ToolResult>,
): Promise<ToolResult> {
  const { toolCall, runtime } = request;
  const id = toolCall.name === READER && runtime.isOffered(READER) ? idInPath(pathOf(toolCall)) : undefined;
  const result = id === undefined ? undefined : findResult(id, request.state.messages, runtime);
  return handler(result ? { ...request, tool: toolGiving(result) } : request);
}

/** A subagent may be shown the notes in its parent's log. */
function findResult(id: string, log: readonly BaseMessage[], { parent }: Runtime): BaseMessage | undefined {
  const result = log.findLast((message) => message.type === "tool" && shortId(message) === id);
  // The loop declares `messages`.
  return result ?? (parent && findResult(id, parent.readState("messages") as BaseMessage[], parent));
}

function toolGiving({ content }: BaseMessage): Tool {
  // The loop gives the message the id of its call.
  const give = (): ToolMessage => new ToolMessage({ name: READER, tool_call_id: "", content, status: "success" });
  return tool(give, { name: READER, schema: { type: "object" } });
}

function shortId({ id = "" }: BaseMessage): string {
  return sha256(id).slice(0, 12);
}
