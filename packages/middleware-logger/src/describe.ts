import { errorMessage, isControlFlow, type ToolResult, type Usage } from "@deep/core";
import { modelNameOf, toolMessageOf } from "@deep/core/kit";
import type { AIMessage, BaseMessage, ToolCall } from "@langchain/core/messages";
import type { RecordBody, Status } from "./record.js";

/** The last message alone: those before it may be a whole history, which every run would then repeat. */
export function describeInput(messages: BaseMessage[]): RecordBody {
  const last = messages.at(-1);
  return { type: "input", content: { text: last?.type === "human" ? last.text : "" } };
}

export function describeReply(reply: AIMessage, durationMs?: number): RecordBody {
  const { tool_calls = [], invalid_tool_calls = [], text } = reply;
  const model = modelNameOf(reply);
  const toolCalls = [...tool_calls, ...invalid_tool_calls].map((call) => {
    return { id: call.id, name: call.name ?? "", args: call.args };
  });
  const usage = usageOf(reply);
  return { type: "model_call", status: "success", model, durationMs, usage, content: { text, toolCalls } };
}

function usageOf({ usage_metadata: usage }: AIMessage): Usage | undefined {
  if (!usage) return undefined;
  // OpenAI's client leaves out a count that is zero.
  const [inputTokens, outputTokens] = [usage.input_tokens ?? 0, usage.output_tokens ?? 0];
  return { inputTokens, outputTokens, totalTokens: usage.total_tokens ?? inputTokens + outputTokens };
}

export function describeResult(outcome: ToolResult, { id }: ToolCall): { status: Status; result?: string } {
  const message = toolMessageOf(outcome, id);
  return { status: message?.status ?? "success", result: message?.text };
}

export function describeThrow(error: unknown, signal: AbortSignal | undefined): { status: Status; error?: string } {
  if (signal?.aborted) return { status: "aborted" };
  return isControlFlow(error, signal) ? { status: "interrupted" } : { status: "error", error: errorMessage(error) };
}
