import { checkOptions, defineMiddleware, type Middleware, type ModelRequest, optionKinds } from "@deep/core";
import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { chooseBatch } from "./choose.js";
import * as prompt from "./prompt.js";
import { repeatedReadsIn } from "./repeated-reads.js";
import { restoreOnRead, withNote } from "./restore.js";
import { bulkyResultsIn, READER } from "./results.js";
import { clearedIds, noteRequest, stateSchema } from "./state.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** `count` results, of about `tokens` in all, have left the request. */
    results_cleared: { reason: "cache_expired" | "batch"; count: number; tokens: number };
  }
}

export interface ClearResultsOptions {
  /** The newest bulky results stay, up to this size. Default 15,000. */
  keepTokens?: number;
  /** While the provider's cache holds, nothing is cleared until this much can be. Default 50,000. */
  batchTokens?: number;
  /** How long the provider keeps its cache after a request. Default five minutes. */
  cacheTtlMs?: number;
  /** More tools whose results always stay. */
  keepTools?: readonly string[];
}

const optionsSchema = z.strictObject({
  keepTokens: z.int().nonnegative().optional(),
  batchTokens: z.int().positive().optional(),
  cacheTtlMs: optionKinds.durationMs.optional(),
  keepTools: z.array(z.string()).optional(),
});

/**
 * Takes old, bulky tool results out of the request, at moments when that makes the bill smaller. The log keeps them, and
 * the model can read each one again. Put it after summarization in the list.
 */
export function createClearResultsMiddleware(options: ClearResultsOptions = {}): Middleware {
  checkOptions("createClearResultsMiddleware", optionsSchema, options);
  const { keepTokens = 15_000, batchTokens = 50_000, cacheTtlMs = 300_000, keepTools = [] } = options;

  return defineMiddleware({
    name: "clear-results",
    stateSchema,
    replaceable: true,
    onBuild({ tools }, warn) {
      if (tools.some(({ name }) => name === READER)) return;
      warn(`Nothing will be cleared, since the model has no ${READER} to get it back. Add the filesystem middleware.`);
    },
    wrapModelCall(request, handler) {
      const { runtime } = request;
      if (!canRead(request)) return handler(request);
      const messages = withoutCleared(request.messages, clearedIds(runtime));
      const results = bulkyResultsIn(messages);
      const isCacheCold = results.length > 0 && noteRequest(runtime) >= cacheTtlMs;
      const batch = chooseBatch({ messages, results, isCacheCold }, { keepTokens, batchTokens, keepTools });
      if (!batch) return handler({ ...request, messages });

      const { ids, tokens } = batch;
      runtime.updateState({ _clearedResults: ids });
      const reason = isCacheCold ? "cache_expired" : "batch";
      runtime.emit({ type: "results_cleared", reason, count: ids.length, tokens });
      return handler({ ...request, messages: withoutCleared(messages, new Set(ids)) });
    },
    // Only here is it certain what the model will see: any other middleware may have taken the earlier read out.
    wrapProviderCall(request, handler) {
      const repeats = canRead(request) ? repeatedReadsIn(bulkyResultsIn(request.messages)) : [];
      if (repeats.length === 0) return handler(request);
      const messages = [...request.messages];
      for (const { index, message } of repeats) messages[index] = withNote(message, prompt.unchanged);
      return handler({ ...request, messages });
    },
    wrapToolCall: restoreOnRead,
  });
}

function canRead({ tools, runtime }: ModelRequest<unknown>): boolean {
  return tools.some(({ name }) => name === READER) && runtime.isOffered(READER);
}

function withoutCleared(messages: BaseMessage[], ids: ReadonlySet<unknown>): BaseMessage[] {
  if (ids.size === 0) return messages;
  return messages.map((message) => (ids.has(message.id) ? withNote(message, prompt.cleared) : message));
}
