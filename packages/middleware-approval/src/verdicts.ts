import { type BuiltInState, errorResult, type Runtime } from "@deep/core";
import { AIMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { rejected } from "./prompt.js";
import { rememberedField } from "./remember/thread-grants.js";
import { DECISION_TYPES } from "./types.js";

const verdict = z.object({
  /** The name of the middleware that asked. */
  gate: z.string(),
  replyId: z.string(),
  toolCallId: z.string(),
  /** "unasked" is for a call that its tool was going to refuse. It is no approval. */
  type: z.enum([...DECISION_TYPES, "unasked"]),
  /** Of the call that was decided on; after an edit, of the new call. */
  digest: z.string(),
  message: z.string().optional(),
  /** The id of the invocation that was stopped after this was decided. It is then no approval any more. */
  withdrawnIn: z.string().optional(),
});

/** All the gates of an agent share these keys, so that none asks about a call which another has turned down. */
export const stateSchema = new StateSchema({
  /** The verdicts on the latest reply that needed any. */
  _approvals: z.array(verdict).optional(),
  _remembered: rememberedField,
});

export type Verdict = z.infer<typeof verdict>;
export type ApprovalState = BuiltInState & { _approvals?: Verdict[] };

export function digestOf({ name, args }: Pick<ToolCall, "name" | "args">): string {
  return sha256(canonicalJson([name, args]));
}

/** The same text for equal values, in whatever order their keys are. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, sortKeys);
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The verdicts of every gate on a call. */
export function verdictsOn(call: ToolCall, state: ApprovalState): Verdict[] {
  return verdictsBeside(call, state).filter(({ toolCallId }) => toolCallId === (call.id ?? ""));
}

/** The verdicts on all the calls of the reply that made this one. Some models reuse ids, so the latest reply counts. */
export function verdictsBeside({ id = "" }: ToolCall, { messages, _approvals = [] }: ApprovalState): Verdict[] {
  if (_approvals.length === 0) return [];
  const reply = messages.findLast(
    (each) => AIMessage.isInstance(each) && each.tool_calls?.some((call) => call.id === id),
  );
  return _approvals.filter(({ replyId }) => replyId === reply?.id);
}

/** The update that changes the verdicts as they are now, which may be newer than those that a hook was given. */
export function changeVerdicts(runtime: Runtime, change: (verdict: Verdict) => Verdict): { _approvals: Verdict[] } {
  // `stateSchema` declares the key.
  const verdicts = (runtime.readState("_approvals") ?? []) as Verdict[];
  return { _approvals: verdicts.map(change) };
}

export function stopsCall({ type }: Pick<Verdict, "type">): boolean {
  return type === "reject" || type === "respond";
}

/** What the model gets for a call that was rejected, or answered by the reviewer. */
export function resultInPlaceOf(call: ToolCall, { type, message }: Pick<Verdict, "type" | "message">): ToolMessage {
  const { id = "", name } = call;
  if (type === "reject") return errorResult(call, rejected(name, message));
  return new ToolMessage({ tool_call_id: id, name, content: message ?? "", status: "success" });
}
