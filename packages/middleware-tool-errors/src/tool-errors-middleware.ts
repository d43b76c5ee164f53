import {
  checkOptions,
  defineMiddleware,
  errorMessage,
  errorResult,
  isControlFlow,
  type Middleware,
  type Runtime,
} from "@deep/core";
import { originalError } from "@deep/core/kit";
import type { ToolCall } from "@langchain/core/messages";
import { z } from "zod";
import { isModelMistake } from "./blame.js";
import { Breaker, type BreakerOptions, stateSchema } from "./breaker.js";
import { toolFailed } from "./prompt.js";
import { repairCalls } from "./repair-calls.js";
import { type RetryOptions, withRetries } from "./retry.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** A call's arguments were malformed, and the log has the repaired ones. */
    tool_call_repaired: { tool: string; toolCallId: string };
    /** A call failed, and runs again after `delayMs`. */
    tool_retry: { tool: string; toolCallId: string; message: string; delayMs: number };
    /** The circuit breaker opened for a tool in this thread. */
    tool_paused: { tool: string; coolDownMs: number };
  }
}

export interface ToolErrorsOptions {
  /** Words a thrown error for the model. `undefined` keeps the default: its message, with no stack trace. */
  formatError?: (error: unknown, toolCall: ToolCall) => string | undefined | Promise<string | undefined>;
  /** Pauses a tool that keeps failing in a thread. On by default. */
  breaker?: BreakerOptions | false;
  /** The tools to retry, by name. List only those that are safe to run twice. */
  retry?: Record<string, RetryOptions>;
  /** Default `true`. */
  repairArguments?: boolean;
}

const count = z.int().nonnegative().optional();
const optionsSchema = z.strictObject({
  formatError: z.function().optional(),
  breaker: z
    .union([z.literal(false), z.strictObject({ maxFailures: z.int().positive().optional(), coolDownMs: count })])
    .optional(),
  retry: z.record(z.string(), z.strictObject({ maxRetries: count, initialDelayMs: count })).optional(),
  repairArguments: z.boolean().optional(),
});

/** Repairs malformed calls, retries and pauses failing tools, and words their errors. Put it first in the list. */
export function createToolErrorsMiddleware(options: ToolErrorsOptions = {}): Middleware<typeof stateSchema> {
  checkOptions("createToolErrorsMiddleware", optionsSchema, options);
  const { formatError, breaker: breakerOptions = {}, retry = {}, repairArguments = true } = options;
  const breaker = breakerOptions ? new Breaker(breakerOptions) : undefined;
  const retries = new Map(Object.entries(retry));

  async function describe(error: unknown, toolCall: ToolCall, runtime: Runtime): Promise<string> {
    try {
      return (await formatError?.(error, toolCall)) ?? toolFailed(errorMessage(error));
    } catch (cause) {
      if (isControlFlow(cause, runtime.signal)) throw cause;
      runtime.emit({ type: "warning", source: "tool-errors", message: `formatError failed: ${errorMessage(cause)}` });
      // The formatter may be there to keep the message from the model.
      return toolFailed(`${toolCall.name} failed.`);
    }
  }

  return defineMiddleware({
    name: "tool-errors",
    stateSchema,
    wrapModelCall: repairArguments
      ? async (request, handler) => repairCalls(await handler(request), request)
      : undefined,
    async wrapToolCall(request, handler) {
      const { toolCall, runtime } = request;
      const { name } = toolCall;
      const refusal = breaker?.refusal(name, runtime);
      if (refusal) return errorResult(toolCall, refusal);

      const retryOptions = retries.get(name);
      try {
        const result = await (retryOptions
          ? withRetries(() => handler(request), request, retryOptions)
          : handler(request));
        // An error result may be a guard's, which says nothing of the tool's health.
        if (!("status" in result && result.status === "error")) breaker?.succeeded(name, runtime);
        return result;
      } catch (thrown) {
        const error = originalError(thrown);
        if (isControlFlow(error, runtime.signal)) throw thrown;
        if (!isModelMistake(error)) breaker?.failed(name, runtime);
        const texts = [await describe(error, toolCall, runtime), breaker?.refusal(name, runtime)];
        return errorResult(toolCall, texts.filter(Boolean).join("\n\n"));
      }
    },
  });
}
