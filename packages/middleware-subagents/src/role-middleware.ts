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
import { hasSameValues, header } from "./prompt.js";
import { withTaskIds } from "./resume/tell-ids.js";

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

/** For a fork that has no `task` of its own: shows it the ids that its parent's request had. */
export function createTaskIds(): Middleware {
  return defineMiddleware({
    name: "subagent-task-ids",
    inherit: false,
    wrapProviderCall: async (request, handler) => handler(await withTaskIds(request)),
  });
}

/** Keeps the header in state, so that it is the same in every request of a task, also after a restart. */
export function createHeader({ contextKeys = [] }: SubAgentOptions): Middleware {
  return defineMiddleware({
    name: "subagent-header",
    inherit: false,
    stateSchema: z.object({ _taskHeader: z.string().default("") }),
    beforeAgent({ _taskHeader: earlier }, { configurable }) {
      const current = header(contextKeys, configurable);
      // A resumed task keeps its prompt, and so the provider's cache, unless a value in it has changed.
      return earlier && hasSameValues(earlier, current) ? undefined : { _taskHeader: current };
    },
    wrapModelCall: (request, handler) => handler(appendSystemPrompt(request, request.state._taskHeader)),
  });
}
