import type { StopReason as EditorStopReason } from "@agentclientprotocol/sdk";
import type { BuiltInState, StopReason } from "@deep/core";

interface Ending {
  reason: EditorStopReason;
  /** What the protocol's reason does not tell. */
  note?: string;
}

/** Partial, because a middleware may have reasons of its own. */
const ENDINGS: Partial<Record<StopReason, Ending>> = {
  done: { reason: "end_turn" },
  length: { reason: "max_tokens" },
  max_turns: { reason: "max_turn_requests" },
  refused: { reason: "refusal" },
  budget: { reason: "max_turn_requests", note: "The run used up its budget." },
  stopped: { reason: "end_turn", note: "A tool or a middleware ended the run." },
  no_answer: { reason: "end_turn", note: "The model ended without an answer." },
};

export function endingOf({ stopReason = "done" }: Partial<BuiltInState>): Ending {
  return ENDINGS[stopReason] ?? { reason: "end_turn", note: `The run ended with the reason "${stopReason}".` };
}
