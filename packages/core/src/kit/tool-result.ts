import { ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { fieldsOf } from "../fields-of.js";
import type { ToolResult } from "../middleware/types.js";
import { toWrites, type Write } from "../state/updates.js";

/** The message that answers a call, also when the tool has put it in a `Command`. */
export function toolMessageOf(result: ToolResult, callId: string | undefined): ToolMessage | undefined {
  if (ToolMessage.isInstance(result)) return result;
  const written = toWrites(result.update).flatMap(([key, value]) => (key === "messages" ? value : []));
  const messages = written.flatMap((each) => asToolMessage(each) ?? []);
  return messages.find(({ tool_call_id }) => tool_call_id === callId) ?? messages[0];
}

/** The result with each of its tool messages changed, also those in a `Command`. All else in it stays. */
export async function mapToolMessages(
  result: ToolResult,
  change: (message: ToolMessage) => ToolMessage | Promise<ToolMessage>,
): Promise<ToolResult> {
  if (ToolMessage.isInstance(result)) return change(result);
  const { update, goto, graph, resume } = result;
  if (!update) return result;
  const changeOne = async (value: unknown): Promise<unknown> => {
    const message = asToolMessage(value);
    return message ? change(message) : value;
  };
  const changeWrite = async ([key, value]: Write): Promise<Write> => {
    if (key !== "messages") return [key, value];
    return [key, await (Array.isArray(value) ? Promise.all(value.map(changeOne)) : changeOne(value))];
  };
  const writes = await Promise.all(toWrites(update).map(changeWrite));
  return new Command({ goto, graph, resume, update: Array.isArray(update) ? writes : Object.fromEntries(writes) });
}

/** An update may hold a message as a plain object. */
function asToolMessage(value: unknown): ToolMessage | undefined {
  if (ToolMessage.isInstance(value)) return value;
  const fields = fieldsOf(value);
  // Only a tool message has these two fields.
  return "tool_call_id" in fields && "content" in fields ? new ToolMessage(value as ToolMessage) : undefined;
}
