import type { ContentBlock, SessionUpdate } from "@agentclientprotocol/sdk";
import { blocksOf } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Editor } from "../editor.js";

const planSchema = z.array(z.object({ content: z.string(), status: z.enum(["pending", "in_progress", "completed"]) }));

/** What a reply, or a piece of one, says and thinks. */
export interface Words {
  thought: string;
  text: string;
}

export function wordsOf(reply: BaseMessage): Words {
  const blocks = reply.contentBlocks;
  const thought = blocks.map((block) => (block.type === "reasoning" ? (block.reasoning ?? "") : "")).join("");
  const text = blocks.map((block) => (block.type === "text" ? block.text : "")).join("");
  const { reasoning_content: beside } = reply.additional_kwargs;
  return { thought: thought || (typeof beside === "string" ? beside : ""), text };
}

export async function showWords(
  { thought, text }: Words,
  messageId: string | undefined,
  editor: Editor,
): Promise<void> {
  if (thought) await editor.show({ sessionUpdate: "agent_thought_chunk", messageId, content: textBlock(thought) });
  if (text) await editor.show({ sessionUpdate: "agent_message_chunk", messageId, content: textBlock(text) });
}

export async function showUserMessage(message: BaseMessage, editor: Editor): Promise<void> {
  for (const { type, text, data, mimeType } of blocksOf(message)) {
    const isImage = type === "image" && typeof data === "string" && typeof mimeType === "string";
    const content: ContentBlock = isImage
      ? { type, data, mimeType }
      : textBlock(typeof text === "string" ? text : `[${type}]`);
    await editor.show({ sessionUpdate: "user_message_chunk", messageId: message.id, content });
  }
}

/** `undefined` unless `todos` is a plan, as the todo middleware keeps it. */
export function planOf(todos: unknown): Extract<SessionUpdate, { sessionUpdate: "plan" }> | undefined {
  const entries = planSchema.safeParse(todos).data?.map((todo) => ({ ...todo, priority: "medium" as const }));
  return entries && { sessionUpdate: "plan", entries };
}

function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}
