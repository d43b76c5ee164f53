import { isFromUser } from "@deep/core/kit";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { Editor } from "../editor.js";
import type { Calls } from "./calls.js";
import { planOf, showUserMessage, showWords, wordsOf } from "./messages.js";

export interface ThreadValues {
  messages?: BaseMessage[];
  todos?: unknown;
}

/** Shows a thread's whole log, and then its plan. A call with no result yet stays pending. */
export async function replay({ messages = [], todos }: ThreadValues, editor: Editor, calls: Calls): Promise<void> {
  for (const message of messages) {
    if (AIMessage.isInstance(message)) {
      await showWords(wordsOf(message), message.id, editor);
      for (const call of message.tool_calls ?? []) await calls.announce(call, []);
    } else if (ToolMessage.isInstance(message)) {
      await calls.finish(message, []);
    } else if (isFromUser(message)) {
      await showUserMessage(message, editor);
    }
  }
  const plan = planOf(todos);
  if (plan?.entries.length) await editor.show(plan);
}
