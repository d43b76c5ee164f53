import { BaseMessage } from "@langchain/core/messages";
import { withFields } from "../langgraph/serialization.js";

/**
 * A hook may assign to a logged message's `content` and hand the log back. Only new objects are stored, so a redaction
 * would be gone at the next load. Call this before the hook; the function that it gives copies each edited message.
 */
export function watchEdits(log: readonly BaseMessage[]): (returned: unknown[]) => unknown[] {
  const contents = log.map(({ content }) => content);
  const isEdited = (message: BaseMessage, index: number): boolean =>
    message === log[index] && message.content !== contents[index];

  return (returned) =>
    returned
      // One that was pushed onto the log itself has no id, and would be logged a second time.
      .filter((message, index) => message !== log[index] || log[index]?.id)
      .map((message, index) =>
        BaseMessage.isInstance(message) && isEdited(message, index) ? withFields(message, {}) : message,
      );
}
