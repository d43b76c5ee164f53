import {
  appendSystemPrompt,
  classifyModelError,
  defineMiddleware,
  errorMessage,
  isControlFlow,
  type Middleware,
} from "@deep/core";
import { backOffMs, sleep } from "@deep/core/kit";
import { z } from "zod";
import type { SubAgentOptions } from "./options.js";
import { header } from "./prompt.js";

const MAX_RETRY_DELAY_MS = 60_000;

/** Retries the model call alone, so no tool runs twice. */
export function createRetry({ maxRetries = 3, retryDelayMs = 1000 }: SubAgentOptions): Middleware {
  return defineMiddleware({
    name: "subagent-retry",
    inherit: false,
    async wrapModelCall(request, handler) {
      const { signal, emit } = request.runtime;
      for (let retries = 0; ; retries++) {
        try {
          return await handler(request);
        } catch (error) {
          const { kind, retryAfterMs = 0 } = classifyModelError(error);
          const mayPass = (kind === "transient" || kind === "rate_limit") && retryAfterMs <= MAX_RETRY_DELAY_MS;
          if (isControlFlow(error, signal) || !mayPass || retries >= maxRetries) throw error;
          const message = `A model call failed, and is tried again: ${errorMessage(error)}`;
          emit({ type: "warning", source: "subagents", message });
          const delayMs = backOffMs(retries, { initialDelayMs: retryDelayMs, maxDelayMs: MAX_RETRY_DELAY_MS });
          await sleep(Math.max(delayMs, retryAfterMs), signal);
        }
      }
    },
  });
}

/** Keeps the header in state, so that it is the same in every request of a task, also after a restart. */
export function createHeader({ contextKeys = [] }: SubAgentOptions): Middleware {
  return defineMiddleware({
    name: "subagent-header",
    inherit: false,
    stateSchema: z.object({ _taskHeader: z.string().default("") }),
    beforeAgent: (_, { configurable }) => ({ _taskHeader: header(contextKeys, configurable) }),
    wrapModelCall: (request, handler) => handler(appendSystemPrompt(request, request.state._taskHeader)),
  });
}
