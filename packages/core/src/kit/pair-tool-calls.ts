import { type AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { withToolCalls } from "../model/edit-calls.js";
import { errorResult } from "../tools/results.js";
import { OUTCOME_UNKNOWN } from "./prompt.js";

/** A call, and the place that is kept for its result directly after its reply. */
interface Slot {
  call: ToolCall;
  position: number;
}

/**
 * A history in which every call has an id of its own and is followed by exactly one result, in the order of the calls.
 * The same history always gives the same repair, so a provider's cache still holds.
 */
export function pairToolCalls(messages: readonly BaseMessage[]): BaseMessage[] {
  if (isPaired(messages)) return [...messages];
  const repaired: (BaseMessage | Slot)[] = [];
  const usedIds = new Set<string>();
  const openSlots = new Map<string, Slot[]>();

  for (const message of messages) {
    if (isResult(message)) {
      const slot = openSlots.get(message.tool_call_id)?.shift();
      if (slot) repaired[slot.position] = answering(slot.call, message);
    } else if (!isReply(message)) {
      repaired.push(message);
    } else if (!isEmpty(message)) {
      const asked = callsOf(message);
      const calls = asked.map((call) => withUnusedId(call, usedIds));
      const isSound = calls.every((call, index) => call === message.tool_calls?.[index]);
      repaired.push(isSound ? message : withToolCalls(message, calls));

      // A result belongs to the latest reply that used its id.
      for (const { id = "" } of asked) openSlots.set(id, []);
      for (const [index, call] of calls.entries()) {
        const slot = { call, position: repaired.length };
        openSlots.get(asked[index]?.id ?? "")?.push(slot);
        repaired.push(slot);
      }
    }
  }
  return repaired.map((each) => ("position" in each ? errorResult(each.call, OUTCOME_UNKNOWN) : each));
}

/** Nearly every history is, and this tells it at a fraction of a repair's cost. */
function isPaired(messages: readonly BaseMessage[]): boolean {
  const usedIds = new Set<string>();
  let calls: ToolCall[] = [];
  let answered = 0;
  for (const message of messages) {
    if (isResult(message)) {
      const id = calls[answered++]?.id;
      if (!id || id !== message.tool_call_id || usedIds.has(id)) return false;
      usedIds.add(id);
    } else if (answered < calls.length) {
      return false;
    } else if (isReply(message)) {
      if (isEmpty(message) || message.invalid_tool_calls?.length) return false;
      calls = message.tool_calls ?? [];
      answered = 0;
    }
  }
  return answered === calls.length;
}

function isResult(message: BaseMessage): message is ToolMessage {
  return message.type === "tool";
}

function isReply(message: BaseMessage): message is AIMessage {
  return message.type === "ai";
}

/** Some providers refuse an assistant turn with nothing in it. */
function isEmpty({ content, tool_calls, invalid_tool_calls }: AIMessage): boolean {
  if (tool_calls?.length || invalid_tool_calls?.length) return false;
  return typeof content === "string" ? content.trim() === "" : content.length === 0;
}

function callsOf({ tool_calls = [], invalid_tool_calls = [] }: AIMessage): ToolCall[] {
  if (invalid_tool_calls.length === 0) return tool_calls;
  return [...tool_calls, ...invalid_tool_calls.flatMap(({ id, name }) => (name ? [{ id, name, args: {} }] : []))];
}

function withUnusedId(call: ToolCall, usedIds: Set<string>): ToolCall {
  let { id } = call;
  for (let number = usedIds.size; !id || usedIds.has(id); number++) id = `call_patched_${number}`;
  usedIds.add(id);
  return id === call.id ? call : { ...call, id };
}

function answering({ id = "" }: ToolCall, result: ToolMessage): ToolMessage {
  const { tool_call_id, content, name, status, artifact } = result;
  return tool_call_id === id ? result : new ToolMessage({ tool_call_id: id, content, name, status, artifact });
}
