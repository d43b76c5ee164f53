import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { Values } from "../handover.js";
import { OPEN_CALL } from "../prompt.js";
import { logOf } from "../resume/history.js";
import type { TaskRecord } from "../resume/records.js";
import { loadRequest, requestKeyAfter, type SentRequest } from "./saved-requests.js";

/** What a fork starts from. */
export interface Origin {
  sent: SentRequest;
  /** The parent's reply to that request, and a result for each of its calls. */
  turn: BaseMessage[];
}

type ForkPoint = NonNullable<TaskRecord["fork"]>;

/** Where a fork that the latest reply has asked for branches off. */
export function forkPointIn(state: Values): ForkPoint {
  const log = logOf(state);
  return { request: requestKeyAfter(log.slice(0, lastReplyIn(log))), lastId: log.at(-1)?.id ?? "" };
}

/** The same for as long as the parent's log holds its messages, however much is added to it. */
export function originAt({ request, lastId }: ForkPoint, state: Values): Origin | undefined {
  const now = logOf(state);
  const log = now.slice(0, now.findLastIndex(({ id }) => id === lastId) + 1);
  const [reply, ...later] = log.slice(lastReplyIn(log));
  const sent = loadRequest(request, state);
  if (!sent || !AIMessage.isInstance(reply)) return undefined;

  const given = later.filter((message) => ToolMessage.isInstance(message));
  // Forks of one reply get the same results, and so share a cached prefix up to their tasks.
  const results = (reply.tool_calls ?? []).map(
    ({ id = "", name }) =>
      given.find(({ tool_call_id }) => tool_call_id === id) ??
      new ToolMessage({ id: `${reply.id}-${id}`, tool_call_id: id, name, content: OPEN_CALL, status: "success" }),
  );
  return { sent, turn: [reply, ...results] };
}

function lastReplyIn(log: BaseMessage[]): number {
  return log.findLastIndex(({ type }) => type === "ai");
}
