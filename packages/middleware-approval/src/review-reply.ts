import { type Runtime, tidyToolCall, withToolCalls } from "@deep/core";
import { unknownArgumentsError } from "@deep/core/kit";
import { AIMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { task } from "@langchain/langgraph";
import { findTool } from "./find-tool.js";
import { type Gate, needsApproval, toApprovalRequest } from "./gate.js";
import { TOO_MANY_EDITS } from "./prompt.js";
import type { ApprovalRequest, Decision } from "./types.js";
import { type ApprovalState, digestOf, stopsCall, type Verdict, verdictsOn } from "./verdicts.js";

const MAX_ROUNDS = 10;

/** A call of the reply, as the edits so far have left it. */
interface Item {
  call: ToolCall;
}

/** Gets a decision on each gated call of the latest reply, and gives the update that records them. */
export async function reviewReply(
  gate: Gate,
  state: ApprovalState,
  runtime: Runtime,
): Promise<{ _approvals: Verdict[]; messages?: AIMessage[] } | undefined> {
  const index = state.messages.findLastIndex((message) => AIMessage.isInstance(message));
  const [reply, ...later] = state.messages.slice(index);
  if (!AIMessage.isInstance(reply) || state.stopReason) return undefined;

  const answered = new Set(later.map((message) => ToolMessage.isInstance(message) && message.tool_call_id));
  const isOpen = ({ call }: Item): boolean =>
    gate.rules.has(call.name) &&
    !answered.has(call.id ?? "") &&
    runtime.isOffered(call.name) &&
    !verdictsOn(call, state).some(stopsCall);

  const replyId = reply.id ?? "";
  const items = (reply.tool_calls ?? []).map((call): Item => ({ call }));
  const verdicts: Verdict[] = [];
  let open = items.filter(isOpen);
  for (let round = 0; open.length > 0; round++) {
    const decided: [Item, Decision][] =
      round < MAX_ROUNDS
        ? await decideOn(open, { gate, state, runtime })
        : open.map((item) => [item, { type: "reject", message: TOO_MANY_EDITS }]);
    open = [];
    for (const [item, decision] of decided) {
      const { id: toolCallId = "", name: askedName } = item.call;
      if (decision.type === "edit") {
        const { name, args } = decision.editedAction;
        // Guards rely on tidy arguments: an alias must not slip past them.
        item.call = tidyToolCall({ ...item.call, name, args }, findTool(runtime, name));
        // Another tool may have a stricter rule.
        if (name !== askedName && isOpen(item)) open.push(item);
      }
      const message = "message" in decision ? decision.message : undefined;
      verdicts.push({
        gate: gate.name,
        replyId,
        toolCallId,
        type: decision.type,
        digest: digestOf(item.call),
        message,
      });
    }
  }
  if (verdicts.length === 0) return undefined;

  const _approvals = [...(state._approvals ?? []).filter((each) => each.replyId === replyId), ...verdicts];
  if (!verdicts.some(({ type }) => type === "edit")) return { _approvals };
  // An edit goes into the log, because that is where guards and the ordering of calls get the call from.
  const calls = items.map(({ call }) => call);
  return { _approvals, messages: [withToolCalls(reply, calls)] };
}

async function decideOn(
  items: Item[],
  { gate, state, runtime }: { gate: Gate; state: ApprovalState; runtime: Runtime },
): Promise<[Item, Decision][]> {
  // A resume runs this step again, when `when` may say something else. As a task's result, the list is saved, and so
  // each decision meets the very call that the reviewer saw.
  const { asked } = await task("approval_requests", async () => {
    const found: { index: number; request: ApprovalRequest }[] = [];
    for (const [index, { call: toolCall }] of items.entries()) {
      const request = { toolCall, tool: findTool(runtime, toolCall.name), state, runtime };
      // Its tool will refuse it, and the reviewer would be shown an argument that has no effect.
      if (unknownArgumentsError(toolCall, request.tool)) continue;
      if (await needsApproval(gate, request)) found.push({ index, request: await toApprovalRequest(gate, request) });
    }
    return { asked: found };
  })();
  if (asked.length === 0) return [];

  const requests = asked.map(({ request }) => request);
  const decisions = await gate.decide(requests, runtime);
  return asked.flatMap(({ index, request }, position): [Item, Decision][] => {
    const [item, decision] = [items[index], decisions[position]];
    // A call that has changed since it was shown gets no verdict, and so does not run.
    return item && decision && digestOf(item.call) === digestOf(request) ? [[item, decision]] : [];
  });
}
