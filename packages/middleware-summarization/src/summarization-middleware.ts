import {
  checkOptions,
  classifyModelError,
  defineMiddleware,
  errorMessage,
  isControlFlow,
  type Middleware,
  type ModelRequest,
  type Runtime,
} from "@deep/core";
import type { AIMessage } from "@langchain/core/messages";
import { compact, keyOf } from "./compact.js";
import { type Cut, cutAfterOverflow, cutAtTrigger } from "./cut.js";
import { limitsFor } from "./limits.js";
import { optionsSchema, type SummarizationOptions } from "./options.js";
import { SUMMARY_PROMPT } from "./prompt.js";
import { backoffSchema, stateSchema } from "./state.js";
import { Summarizer } from "./summarizer.js";
import { messagesOf, openView, type View } from "./view.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** `messageCount` messages are about to be summarized, out of a request of about `tokens`. */
    summarization_started: { reason: "trigger" | "overflow"; messageCount: number; tokens: number };
    /** With `error`, no summary was made and the history was kept. */
    summarization_ended: { messageCount: number; archivePath?: string; error?: string };
  }
}

const MAX_TURNS_TO_SKIP = 31;

/** Keeps requests inside the model's window by putting a summary in place of older messages. The log stays whole. */
export function createSummarizationMiddleware(options: SummarizationOptions = {}): Middleware {
  checkOptions("createSummarizationMiddleware", optionsSchema, options);
  const { model, backend, summaryPrompt = SUMMARY_PROMPT } = options;
  const summarizer = new Summarizer(summaryPrompt);

  /** The shorter view, or `undefined` if the summarizer failed. */
  async function summarize(request: ModelRequest, view: View, cut: Cut): Promise<View | undefined> {
    const { runtime } = request;
    const { reason, count: messageCount, tokens } = cut;
    runtime.emit({ type: "summarization_started", reason, messageCount, tokens });
    try {
      const shorter = await compact(request, { summarizer, view, cut, model, backend });
      runtime.updateState({ _summary: shorter.summary, _summaryBackoff: null });
      const path = shorter.summary.archive?.path;
      const isNew = path !== view.summary?.archive?.path;
      runtime.emit({ type: "summarization_ended", messageCount, ...(isNew && { archivePath: path }) });
      return shorter;
    } catch (cause) {
      if (isControlFlow(cause, runtime.signal)) throw cause;
      const error = errorMessage(cause);
      backOff(runtime);
      runtime.emit({ type: "warning", source: "summarization", message: `The history was kept as it is: ${error}` });
      runtime.emit({ type: "summarization_ended", messageCount, error });
      return undefined;
    }
  }

  return defineMiddleware({
    name: "summarization",
    stateSchema,
    async wrapModelCall(request, handler) {
      const limits = await limitsFor(request, options);
      const opened = openView(request);
      const send = async (view: View): Promise<AIMessage> => {
        const reply = await handler({ ...request, messages: messagesOf(view) });
        if (view !== opened) summarizer.forget(keyOf(request, opened));
        return reply;
      };

      const cut = cutAtTrigger(request, opened, limits);
      const view = cut && !skipsTurn(request.runtime) ? await summarize(request, opened, cut) : opened;
      try {
        return await send(view ?? opened);
      } catch (error) {
        const isOverflow =
          !isControlFlow(error, request.runtime.signal) && classifyModelError(error).kind === "overflow";
        // With no view, the summarizer has just failed, and would again.
        const deeperCut = isOverflow && view && cutAfterOverflow(request, view, limits);
        const shorter = deeperCut && (await summarize(request, view, deeperCut));
        if (!shorter) throw error;
        const reply = await send(shorter);
        summarizer.forget(keyOf(request, view));
        return reply;
      }
    },
  });
}

/** After failures in a row, 0, 1, 3, 7 and so on turns go by without another try. */
function backOff(runtime: Runtime): void {
  const { failures = 0 } = backoffSchema.safeParse(runtime.readState("_summaryBackoff")).data ?? {};
  const turnsToSkip = Math.min(2 ** failures - 1, MAX_TURNS_TO_SKIP);
  runtime.updateState({ _summaryBackoff: { failures: failures + 1, turnsToSkip } });
}

function skipsTurn(runtime: Runtime): boolean {
  const backoff = backoffSchema.safeParse(runtime.readState("_summaryBackoff")).data;
  if (!backoff?.turnsToSkip) return false;
  runtime.updateState({ _summaryBackoff: { ...backoff, turnsToSkip: backoff.turnsToSkip - 1 } });
  return true;
}
