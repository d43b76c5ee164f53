import { checkOptions, DeepError } from "@deep/core";
import { whyUnstorable } from "@deep/core/kit";
import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Inbox, InboxMessage, SendOptions } from "./types.js";

const optionsSchema = z.strictObject({
  when: z.enum(["next", "end"]).optional(),
  id: z
    .string()
    .regex(/^[\x21-\x7e]{1,200}$/, "Expected 1 to 200 ASCII characters, with no spaces")
    .optional(),
});

const contentSchema = z.union([
  z.string().regex(/\S/),
  z.array(z.object({ type: z.string() }).catchall(z.json().optional())).min(1),
]);

/** What `send` was given, as a message. One that the log could not take would block all those behind it. */
export function checkMessage(given: Parameters<Inbox["send"]>[1], options: SendOptions): InboxMessage {
  const { content, id: ownId } = HumanMessage.isInstance(given) ? given : { content: given, id: undefined };
  const { id = ownId ?? crypto.randomUUID(), when = "next" } = options;
  checkOptions("inbox.send", optionsSchema, { ...options, id });

  const reason = whyUnstorable(new HumanMessage({ content: Array.isArray(content) ? content : "" }));
  if (reason) throw new DeepError("invalid_input", `The message cannot be saved: ${reason}.`);
  if (!contentSchema.safeParse(content).success) {
    const kinds = "text that is not blank, content blocks of plain JSON, or a HumanMessage that holds either";
    throw new DeepError("invalid_input", `A message must be ${kinds}.`);
  }
  return { id, content, when, sentAt: new Date().toISOString() };
}

export function checkThreadId(threadId: unknown): void {
  if (typeof threadId === "string" && threadId !== "") return;
  throw new DeepError("invalid_input", "The inbox needs the thread's id as text: the thread_id that the agent gets.");
}
