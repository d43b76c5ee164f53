import { errorMessage, isControlFlow, type ToolCallRequest, type ToolResult } from "@deep/core";
import { backOffMs, markInterrupts, originalError, sleep } from "@deep/core/kit";
import { getRetryable } from "@langchain/core/errors";
import { isModelMistake } from "./blame.js";

export interface RetryOptions {
  /** Attempts after the first. Default 2. */
  maxRetries?: number;
  /** The longest wait before the first retry. It doubles each time, up to 30 s. Default 500. */
  initialDelayMs?: number;
}

const MAX_DELAY_MS = 30_000;

/** Runs a call again while the tool fails. Throws the last error. */
export async function withRetries(
  attempt: () => Promise<ToolResult>,
  { toolCall: { id = "", name }, runtime }: Pick<ToolCallRequest, "toolCall" | "runtime">,
  { maxRetries = 2, initialDelayMs = 500 }: RetryOptions,
): Promise<ToolResult> {
  const rewindInterrupts = markInterrupts(runtime);
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (thrown) {
      const error = originalError(thrown);
      const isFinal = isControlFlow(error, runtime.signal) || isModelMistake(error) || getRetryable(error) === false;
      if (isFinal || retries >= maxRetries) throw thrown;
      const delayMs = backOffMs(retries, { initialDelayMs, maxDelayMs: MAX_DELAY_MS });
      runtime.emit({ type: "tool_retry", tool: name, toolCallId: id, message: errorMessage(error), delayMs });
      await sleep(delayMs, runtime.signal);
      rewindInterrupts();
    }
  }
}
