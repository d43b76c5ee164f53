import type { Runtime } from "@deep/core";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { ownerOf } from "./state.js";

/** Of all threads. Past this, the oldest is forgotten. */
const MAX_HELD = 200;

// A step that is stopped saves nothing. So this process holds what its command had printed, until the thread goes on.
const held = new Map<string, string>();

const keyOf = (runtime: Runtime, callId: string | undefined): string => ownerOf(runtime) + callId;

/** If the run is stopped during `work`, the call will get `soFar()` as its result. */
export async function keepIfStopped<Result>(
  runtime: Runtime,
  { callId, soFar }: { callId: string; soFar: () => string | undefined },
  work: () => Promise<Result>,
): Promise<Result> {
  const key = keyOf(runtime, callId);
  held.delete(key);
  const keep = (): void => {
    const text = soFar();
    if (text) held.set(key, text);
    for (const oldest of [...held.keys()].slice(0, -MAX_HELD)) held.delete(oldest);
  };
  // At once: the next run may begin before this command has died.
  runtime.signal?.addEventListener("abort", keep);
  try {
    return await work();
  } finally {
    runtime.signal?.removeEventListener("abort", keep);
  }
}

/** The history with results for the latest reply's stopped commands, which also go into the log. */
export function withStoppedOutput(messages: BaseMessage[], runtime: Runtime): BaseMessage[] {
  const reply = messages.findLast(({ type }) => type === "ai");
  let history = messages;
  for (const { id: callId = "", name } of (AIMessage.isInstance(reply) && reply.tool_calls) || []) {
    const text = held.get(keyOf(runtime, callId));
    if (text === undefined) continue;
    const given = messages.findLast((each) => ToolMessage.isInstance(each) && each.tool_call_id === callId);
    // Another process may have run the call again.
    if (ToolMessage.isInstance(given) && (given.status !== "error" || given.text.startsWith(text))) continue;
    const content = given ? `${text}\n${given.text}` : text;
    const result = new ToolMessage({
      id: given?.id ?? `stopped-${callId}`,
      tool_call_id: callId,
      name,
      content,
      status: "error",
    });
    runtime.updateState({ messages: [result] });
    history = given ? history.with(history.indexOf(given), result) : [...history, result];
  }
  return history;
}
