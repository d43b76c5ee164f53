import { type Runtime, tidyToolCall, withToolCalls } from "@deep/core";
import { dependsOnCalls, unknownArgumentsError } from "@deep/core/kit";
import { AIMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { task } from "@langchain/langgraph";
import { decide } from "./deciders.js";
import { findTool } from "./find-tool.js";
import { type Gate, needsApproval } from "./gate.js";
import { TOO_MANY_EDITS } from "./prompt.js";
import { isAlwaysAllowed } from "./remember/grants.js";
import { previewOf, toApprovalRequest } from "./requests.js";
import type { ApprovalRequest, Decision } from "./types.js";
import { type ApprovalState, digestOf, stopsCall, type Verdict, verdictsOn } from "./verdicts.js";

const MAX_ROUNDS = 10;

/** A call of the reply, as the edits so far have left it. */
interface Item {
  call: ToolCall;
}

type Outcome = Decision | { type: "unasked" };

interface Review {
  gate: Gate;
  state: ApprovalState;
  runtime: Runtime;
  /** Every call of the reply, gated or not. */
  all: Item[];
}

interface Sorted {
  asked: { index: number; request: ApprovalRequest }[];
  settled?: { index: number; digest: string; outcome: Outcome }[];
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
    gate.rules.find(call.name, findTool(runtime, call.name)) !== undefined &&
    !answered.has(call.id ?? "") &&
    runtime.isOffered(call.name) &&
    !verdictsOn(call, state).some(stopsCall);

  const replyId = reply.id ?? "";
  const items = (reply.tool_calls ?? []).map((call): Item => ({ call }));
  const verdicts: Verdict[] = [];
  let open = items.filter(isOpen);
  for (let round = 0; open.length > 0; round++) {
    const decided: [Item, Outcome][] =
      round < MAX_ROUNDS
        ? await decideOn(open, { gate, state, runtime, all: items })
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

async function decideOn(items: Item[], review: Review): Promise<[Item, Outcome][]> {
  // A resume runs this step again, when `when` may say something else. As a task's result, the list is saved, and so
  // each decision meets the very call that the reviewer saw. Release 0.1 saved only `asked`.
  const { asked, settled = [] } = await task("approval_requests", () => sortCalls(items, review))();
  const requests = asked.map(({ request }) => request);
  const decisions = requests.length > 0 ? await decide(requests, review) : [];
  const decided = asked.map(({ index, request }, at) => ({ index, digest: digestOf(request), outcome: decisions[at] }));

  return [...settled, ...decided].flatMap(({ index, digest, outcome }): [Item, Outcome][] => {
    const item = items[index];
    // A call that has changed since it was shown gets no verdict, and so does not run.
    return item && outcome && digestOf(item.call) === digest ? [[item, outcome]] : [];
  });
}

/** Finds the calls that need a person, and the gated calls that do not. */
async function sortCalls(items: Item[], { gate, state, runtime, all }: Review): Promise<Sorted> {
  const { asked, settled }: Required<Sorted> = { asked: [], settled: [] };
  const refused = new Set<Item>();
  for (const [index, item] of items.entries()) {
    const { call: toolCall } = item;
    const request = { toolCall, tool: findTool(runtime, toolCall.name), state, runtime };
    // Its tool will refuse it, and the reviewer would be shown an argument that has no effect.
    if (unknownArgumentsError(toolCall, request.tool) || !(await needsApproval(gate, request))) continue;
    if (await isAlwaysAllowed(gate, request)) {
      settled.push({ index, digest: digestOf(toolCall), outcome: { type: "approve" } });
      continue;
    }
    const preview = await previewOf(gate, request);
    // An edit that cannot apply now may apply once the calls before it have run.
    const earlier = all.slice(0, all.indexOf(item)).flatMap((each) => (refused.has(each) ? [] : [each.call]));
    if (preview && "refusal" in preview && !dependsOnCalls(toolCall, earlier, (name) => findTool(runtime, name))) {
      refused.add(item);
      settled.push({ index, digest: digestOf(toolCall), outcome: { type: "unasked" } });
    } else {
      asked.push({ index, request: await toApprovalRequest(gate, request, preview) });
    }
  }
  return { asked, settled };
}
