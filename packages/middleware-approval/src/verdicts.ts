import type { BuiltInState } from "@deep/core";
import { AIMessage, type ToolCall } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { z } from "zod";
import { DECISION_TYPES } from "./types.js";

const verdict = z.object({
  /** The name of the middleware that asked. */
  gate: z.string(),
  replyId: z.string(),
  toolCallId: z.string(),
  type: z.enum(DECISION_TYPES),
  /** Of the call that was decided on; after an edit, of the new call. */
  digest: z.string(),
  message: z.string().optional(),
});

/** All the gates of an agent share this key, so that none asks about a call which another has turned down. */
export const stateSchema = z.object({
  /** The verdicts on the latest reply that needed any. */
  _approvals: z.array(verdict).optional(),
});

export type Verdict = z.infer<typeof verdict>;
export type ApprovalState = BuiltInState & z.infer<typeof stateSchema>;

export function digestOf({ name, args }: Pick<ToolCall, "name" | "args">): string {
  return sha256(JSON.stringify([name, args], sortKeys));
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The verdicts of every gate on a call. Some models reuse ids, so those on an earlier reply do not count. */
export function verdictsOn({ id = "" }: ToolCall, { messages, _approvals = [] }: ApprovalState): Verdict[] {
  const verdicts = _approvals.filter(({ toolCallId }) => toolCallId === id);
  if (verdicts.length === 0) return [];
  const reply = messages.findLast(
    (each) => AIMessage.isInstance(each) && each.tool_calls?.some((call) => call.id === id),
  );
  return verdicts.filter(({ replyId }) => replyId === reply?.id);
}

export function stopsCall({ type }: Verdict): boolean {
  return type === "reject" || type === "respond";
}
