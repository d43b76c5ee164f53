import { type BaseMessage, type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import { messagesDeltaReducer } from "@langchain/langgraph";
import { markAsMessagesReducer, withFields } from "../langgraph/serialization.js";

const MAX_QUICK_MESSAGES = 8;

/** Any form of messages that input may take, as messages with ids. Throws on what is no message. */
export function toMessages(value: unknown): BaseMessage[] {
  // `coerceMessageLikeToMessage` does the checking.
  return ([value].flat() as BaseMessageLike[]).map(coerceMessageLikeToMessage).map(withId);
}

/** A copy gets the id, so that one message object can be sent many times. */
function withId(message: BaseMessage): BaseMessage {
  return message.id ? message : withFields(message, { id: crypto.randomUUID() });
}

/** `messagesDeltaReducer`, without indexing the whole log for the usual update that only appends a few messages. */
export function reduceMessages(log: BaseMessage[], writes: BaseMessageLike[][]): BaseMessage[] {
  if (writes.length > MAX_QUICK_MESSAGES || writes.flat().some(isRemoval)) return messagesDeltaReducer(log, writes);
  const added = messagesDeltaReducer([], writes);
  const onlyAppends =
    log.length > 0 && added.length <= MAX_QUICK_MESSAGES && !added.some(({ id }) => log.some((old) => old.id === id));
  return onlyAppends ? log.concat(added) : messagesDeltaReducer(log, writes);
}

markAsMessagesReducer(reduceMessages);

function isRemoval(message: BaseMessageLike): boolean {
  return coerceMessageLikeToMessage(message).type === "remove";
}

/** Some hooks hand back the whole log with one change. Storing all of it each time would be quadratic. */
export function withoutUnchanged(update: BaseMessage[], log: BaseMessage[]): BaseMessage[] {
  if (update.some(isRemoval)) return update;
  // The newest message may have been edited in place.
  return update.filter((message, index) => message !== log[index] || index === log.length - 1);
}
