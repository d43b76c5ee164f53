import type { StopReason, Usage } from "@deep/core";

/** Raised when a field goes or changes its meaning, and not for a new field or type. */
export const FORMAT_VERSION = 1;

export type Status = "success" | "error" | "interrupted" | "aborted";

/** What users, models and tools wrote is all under `content`. */
export type RecordBody =
  | { type: "run_start" }
  | { type: "input"; content?: { text: string } }
  | {
      type: "model_call";
      status: Status;
      model?: string;
      /** Unset for a call that a hook or a tool made for itself. */
      durationMs?: number;
      usage?: Usage;
      content?: { text?: string; toolCalls?: { id?: string; name: string; args: unknown }[]; error?: string };
    }
  | {
      type: "tool_call";
      status: Status;
      tool: string;
      toolCallId?: string;
      durationMs: number;
      content?: { args: unknown; result?: string; error?: string };
    }
  | { type: "event"; event: string; content?: Record<string, unknown> }
  | {
      type: "run_end";
      status: Status;
      stopReason?: StopReason;
      durationMs: number;
      usage: Usage;
      content?: { error: string };
    };

export type RunRecord = RecordBody & {
  version: typeof FORMAT_VERSION;
  /** ISO 8601, in UTC. For a call, when it ended. */
  time: string;
  /** One call of `invoke` or `stream`, with its subagents. */
  invocationId: string;
  threadId?: string;
  agent: string;
  depth: number;
  /** Set when the record is not whole, and says why. */
  cut?: "too_large" | "not_json" | "redact_failed";
};

/** One line of the log. A "gap" stands for records that could not be written. */
export type LogRecord = RunRecord | { version: typeof FORMAT_VERSION; time: string; type: "gap"; lostRecords: number };
