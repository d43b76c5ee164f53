import { isMediaBlock } from "@deep/core/kit";
import { AIMessage, type BaseMessage, type ContentBlock, ToolMessage } from "@langchain/core/messages";
import { isCall } from "./tokens.js";

const ROLES: Record<string, string> = { human: "User", ai: "Assistant", system: "System" };
const REASONING_BLOCK = /thinking|reasoning/;

/** Messages as Markdown, for the summarizer and the archive. That of a longer history starts with this one. */
export function transcriptOf(messages: BaseMessage[]): string {
  return messages
    .map((message) => {
      const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
      const lines = [textOf(message), ...calls.map(({ name, args }) => `Calls ${name} with ${JSON.stringify(args)}`)];
      return `## ${headingOf(message)}\n\n${lines.filter(Boolean).join("\n")}\n\n`;
    })
    .join("");
}

/** A message's content as text. Of an image or a file, only a note is left. */
export function textOf({ content }: BaseMessage): string {
  return typeof content === "string" ? content : content.map(blockText).filter(Boolean).join("\n");
}

function blockText(block: ContentBlock): string {
  if (typeof block.text === "string") return block.thought ? "" : block.text;
  if (isMediaBlock(block)) return `[${block.type}]`;
  return isCall(block) || REASONING_BLOCK.test(block.type) ? "" : JSON.stringify(block);
}

function headingOf(message: BaseMessage): string {
  if (!ToolMessage.isInstance(message)) return ROLES[message.type] ?? message.type;
  return `${message.status === "error" ? "Error from" : "Result of"} ${message.name ?? "a tool"}`;
}
