import { setTimeout as sleep } from "node:timers/promises";
import {
  appendSystemPrompt,
  classifyModelError,
  defineMiddleware,
  errorMessage,
  type Hooks,
  isControlFlow,
  type Middleware,
} from "@deep/core";
import { z } from "zod";
import type { SubAgentOptions } from "./options.js";
import { header, toolRefused } from "./prompt.js";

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
          // Parallel tasks tend to fail together. The random part keeps them from retrying together.
          const backoffMs = Math.min(retryDelayMs * 2 ** retries * (1 + Math.random() / 4), MAX_RETRY_DELAY_MS);
          await sleep(Math.max(backoffMs, retryAfterMs), undefined, { signal });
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

/**
 * Puts a stack between two limits. The outer one keeps middleware from describing tools that the role lacks; the inner
 * one catches tools that middleware adds on the way. A role's own subagents inherit both.
 */
export function limitTools(stack: Middleware[], allowed: ReadonlySet<unknown>): Middleware[] {
  const wrapModelCall: Hooks["wrapModelCall"] = (request, handler) =>
    handler({ ...request, tools: request.tools.filter(({ name }) => allowed.has(name)) });
  const level = stack.filter(({ name }) => name.startsWith("role-tools-")).length + 1;
  return [
    defineMiddleware({ name: `role-tools-${level}`, wrapModelCall }),
    ...stack,
    defineMiddleware({
      name: `role-guard-${level}`,
      wrapModelCall,
      beforeToolCall: ({ toolCall: { name } }) => allowed.has(name) || toolRefused(name),
    }),
  ];
}
