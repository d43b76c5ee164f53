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
import { ASSUMED_WINDOW, type Limits, limitsFor } from "./limits.js";
import { sendWhileDue, shortenIfDue } from "./on-prefix.js";
import { optionsSchema, type SummarizationOptions } from "./options.js";
import { placesConversation, SUMMARY_PROMPT } from "./prompt.js";
import { hasDroppedMessages, withSentTokens } from "./silent-overflow.js";
import { isOverflow, sendSqueezed } from "./squeeze.js";
import { backoffSchema, stateSchema } from "./state.js";
import { type AskOnPrefix, Summarizer, UnusableSummary } from "./summarizer.js";
import { messagesOf, openView, type View } from "./view.js";
import { modelBehind, watchWindow } from "./window.js";

const MAX_TURNS_TO_SKIP = 31;
/** What the window must have left for a summary to be written at the end of the request. */
const ROOM_FOR_SUMMARY_TOKENS = 4000;

/** The shorter view, or why there is none: the summarizer's model failed, or its reply was no summary. */
type Outcome = View | "failed" | "unusable";

/** Keeps requests inside the model's window by putting a summary in place of older messages. The log stays whole. */
export function createSummarizationMiddleware(options: SummarizationOptions = {}): Middleware {
  checkOptions("createSummarizationMiddleware", optionsSchema, options);
  const { model, backend, summaryPrompt = SUMMARY_PROMPT } = options;
  const summarizer = new Summarizer(summaryPrompt);

  const warned = new WeakSet<ChatModel>();

  async function summarize(request: ModelRequest, view: View, cut: Cut, askOnPrefix?: AskOnPrefix): Promise<Outcome> {
    const { runtime } = request;
    try {
      return await compact(request, { summarizer, view, cut, askOnPrefix, model, backend });
    } catch (cause) {
      if (isControlFlow(cause, runtime.signal)) throw cause;
      backOff(runtime);
      return cause instanceof UnusableSummary ? "unusable" : "failed";
    }
  }

  /** Whether the request's own model can write the summary at the end of the request. */
  function fitsOnPrefix(request: ModelRequest, view: View, cut: Cut, { window }: Limits): boolean {
    return (
      request.runtime.agent.loop === "deep" &&
      (model ?? request.model) === request.model &&
      !placesConversation(summaryPrompt) &&
      cut.tokens + ROOM_FOR_SUMMARY_TOKENS <= window &&
      cut.count < view.recent.length &&
      // A reply that the provider has paused must stay the last message.
      view.recent.at(-1)?.type !== "ai"
    );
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
    wrapProviderCall: (request, handler) =>
      shortenIfDue(request, async (each) => withSentTokens(await watchWindow(each, handler), each.messages)),
    async wrapModelCall(request, handler) {
      const { runtime } = request;
      const limits = await limitsFor(request, options);
      if (limits.isGuess) await warnOfUnknownWindow(request);
      const opened = openView(request);
      let view = opened;
      let outcome: Outcome | undefined;
      const send = (each: View): Promise<AIMessage> => handler({ ...request, messages: messagesOf(each) });
      /** Once the step has its reply, the summaries that led to it need not be held for another try. */
      const forget = (...summarized: View[]): void => {
        for (const each of summarized) summarizer.forget(keyOf(request, each));
      };

      const sendFirst = async (): Promise<AIMessage> => {
        const cut = cutAtTrigger(request, opened, limits);
        if (!cut || (!cut.isNeeded && skipsTurn(runtime))) return send(opened);
        const shorten = async (ask?: AskOnPrefix): Promise<View> => {
          outcome ??= await summarize(request, opened, cut, ask);
          return (view = typeof outcome === "string" ? opened : outcome);
        };
        const reply = fitsOnPrefix(request, opened, cut, limits)
          ? await sendWhileDue({ view: opened, cut, shorten }, runtime, send)
          : await send(await shorten());
        if (view !== opened) forget(opened);
        return reply;
      };
      /** After a failover, `overflowed` is the model that is up: its window counts, and it writes the summary. */
      const sendShorter = async (overflowed = request.model): Promise<AIMessage | undefined> => {
        const forModel = { ...request, model: overflowed };
        // A summarizer that has just failed would fail again.
        const isHopeless = outcome === "failed" && (model !== undefined || overflowed === request.model);
        const deeperCut = !isHopeless && cutAfterOverflow(forModel, view, await limitsFor(forModel, options));
        const shorter = deeperCut && (await summarize(forModel, view, deeperCut));
        if (typeof shorter !== "object") return undefined;
        const reply = await sendSqueezed(shorter, runtime, send);
        forget(opened, view);
        return reply;
      };

      let reply: AIMessage;
      try {
        reply = await sendFirst();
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
