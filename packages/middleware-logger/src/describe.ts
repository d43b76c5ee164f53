import { errorMessage, isControlFlow, type ToolResult, type Usage } from "@deep/core";
import { type AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { RecordBody, Status } from "./record.js";

/** The last message alone: those before it may be a whole history, which every run would then repeat. */
export function describeInput(messages: BaseMessage[]): RecordBody {
  const last = messages.at(-1);
  return { type: "input", content: { text: last?.type === "human" ? last.text : "" } };
}

export function describeReply(reply: AIMessage, durationMs?: number): RecordBody {
  const { response_metadata: metadata, additional_kwargs, tool_calls = [], invalid_tool_calls = [], text } = reply;
  const name = metadata.model_name ?? metadata.model ?? additional_kwargs.model;
  const model = typeof name === "string" ? name : undefined;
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
  const update: unknown = ToolMessage.isInstance(outcome) ? { messages: outcome } : outcome.update;
  const { messages }: { messages?: unknown } = Array.isArray(update) ? Object.fromEntries(update) : Object(update);
  const results = [messages].flat().filter((each) => ToolMessage.isInstance(each));
  const message = results.find(({ tool_call_id }) => tool_call_id === id) ?? results[0];
  return { status: message?.status ?? "success", result: message?.text };
}

export function describeThrow(error: unknown, signal: AbortSignal | undefined): { status: Status; error?: string } {
  if (signal?.aborted) return { status: "aborted" };
  return isControlFlow(error, signal) ? { status: "interrupted" } : { status: "error", error: errorMessage(error) };
}
