import type { BaseMessage } from "@langchain/core/messages";

/** A copy of the same class, with every other field as it was. */
export function withFields<Message extends BaseMessage>(
  message: Message,
  fields: Partial<Message> | Partial<BaseMessage>,
): Message {
  // LangChain 1.5 saves and traces a message by the keys of its `lc_kwargs`, so a new field must be there too.
  const lc_kwargs = { ...message.lc_kwargs, ...fields };
  return Object.assign(Object.create(Object.getPrototypeOf(message)), message, fields, { lc_kwargs });
}

/** The content of an `Overwrite`, also of one that a saver has loaded as a plain object. */
export function overwritten(write: unknown): { value: unknown } | undefined {
  const isOverwrite = typeof write === "object" && write !== null && "__overwrite__" in write;
  return isOverwrite ? { value: write.__overwrite__ } : undefined;
}

/**
 * LangGraph 1.7 fails a step that overwrites a key twice, and then every load of its thread. Here the last `Overwrite`
 * wins, and the writes after it apply to it.
 */
export function fromLastOverwrite<Write>(writes: Write[]): { overwrite: Write | undefined; rest: Write[] } {
  const index = writes.findLastIndex(overwritten);
  return { overwrite: writes[index], rest: writes.slice(index + 1) };
}

/** LangGraph 1.7 gives ids to messages that are plain objects only if it finds this mark on their channel's reducer. */
export function markAsMessagesReducer(reducer: object): void {
  Object.defineProperty(reducer, Symbol.for("langgraph.messages_delta_reducer"), { value: true });
}
