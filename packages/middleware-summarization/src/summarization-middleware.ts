import {
  type ChatModel,
  checkOptions,
  classifyReply,
  defineMiddleware,
  isControlFlow,
  type Middleware,
  type ModelRequest,
  type Runtime,
} from "@deep/core";
import { describeModel } from "@deep/core/kit";
import { AIMessage } from "@langchain/core/messages";
import { compact, keyOf } from "./compact.js";
import { withSettings } from "./compact-thread.js";
import { type Cut, cutAfterOverflow, cutAtTrigger } from "./cut.js";
import { ASSUMED_WINDOW, limitsFor } from "./limits.js";
import { optionsSchema, type SummarizationOptions } from "./options.js";
import { SUMMARY_PROMPT } from "./prompt.js";
import { hasDroppedMessages } from "./silent-overflow.js";
import { isOverflow, sendSqueezed } from "./squeeze.js";
import { backoffSchema, stateSchema } from "./state.js";
import { Summarizer, UnusableSummary } from "./summarizer.js";
import { messagesOf, openView, type View } from "./view.js";
import { modelBehind, watchWindow } from "./window.js";

const MAX_TURNS_TO_SKIP = 31;

/** Keeps requests inside the model's window by putting a summary in place of older messages. The log stays whole. */
export function createSummarizationMiddleware(options: SummarizationOptions = {}): Middleware {
  checkOptions("createSummarizationMiddleware", optionsSchema, options);
  const { model, backend, summaryPrompt = SUMMARY_PROMPT } = options;
  const summarizer = new Summarizer(summaryPrompt);

  const warned = new WeakSet<ChatModel>();

  /** The shorter view, or why there is none: the summarizer's model failed, or its reply was no summary. */
  async function summarize(request: ModelRequest, view: View, cut: Cut): Promise<View | "failed" | "unusable"> {
    const { runtime } = request;
    try {
      return await compact(request, { summarizer, view, cut, model, backend });
    } catch (cause) {
      if (isControlFlow(cause, runtime.signal)) throw cause;
      backOff(runtime);
      return cause instanceof UnusableSummary ? "unusable" : "failed";
    }
  }

  async function warnOfUnknownWindow({ model, runtime }: ModelRequest): Promise<void> {
    const { client, name, label } = await describeModel(model, runtime);
    // A model with no name is a test's.
    if (name === undefined || warned.has(client)) return;
    warned.add(client);
    const message =
      `The window of ${label} is not known, so ${ASSUMED_WINDOW} tokens are assumed until it overflows. ` +
      "Set `numCtx` on an Ollama client, or give summarization a `trigger` in tokens.";
    runtime.emit({ type: "warning", source: "summarization", message });
  }

  const middleware = defineMiddleware({
    name: "summarization",
    stateSchema,
    wrapProviderCall: watchWindow,
    async wrapModelCall(request, handler) {
      const { runtime } = request;
      const limits = await limitsFor(request, options);
      if (limits.isGuess) await warnOfUnknownWindow(request);
      const opened = openView(request);
      const send = async (view: View, ...summarized: View[]): Promise<AIMessage> => {
        const reply = await handler({ ...request, messages: messagesOf(view) });
        for (const each of summarized) if (each !== view) summarizer.forget(keyOf(request, each));
        return reply;
      };

      const cut = cutAtTrigger(request, opened, limits);
      const outcome = cut && (cut.isNeeded || !skipsTurn(runtime)) ? await summarize(request, opened, cut) : opened;
      const view = typeof outcome === "string" ? opened : outcome;
      /** After a failover, `overflowed` is the model that is up: its window counts, and it writes the summary. */
      const sendShorter = async (overflowed = request.model): Promise<AIMessage | undefined> => {
        const forModel = { ...request, model: overflowed };
        // A summarizer that has just failed would fail again.
        const isHopeless = outcome === "failed" && (model !== undefined || overflowed === request.model);
        const deeperCut = !isHopeless && cutAfterOverflow(forModel, view, await limitsFor(forModel, options));
        const shorter = deeperCut && (await summarize(forModel, view, deeperCut));
        return typeof shorter === "object"
          ? sendSqueezed(shorter, runtime, (each) => send(each, opened, view))
          : undefined;
      };

      let reply: AIMessage;
      try {
        reply = await send(view, opened);
      } catch (error) {
        const second = isOverflow(error, runtime) && (await sendShorter(modelBehind(error)));
        if (second) return second;
        throw error;
      }
      // The handler gives other things too: a `Command`, or LangChain's structured response.
      if (!AIMessage.isInstance(reply)) return reply;
      const hasOverflowed = classifyReply(reply) === "window" || (await hasDroppedMessages(request, view, reply));
      return (hasOverflowed && (await sendShorter())) || reply;
    },
  });
  return withSettings(middleware, { options, summarizer });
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
