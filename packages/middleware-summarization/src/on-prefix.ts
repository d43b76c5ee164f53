import type { ModelRequest, Runtime } from "@deep/core";
import { type AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { Cut } from "./cut.js";
import type { AskOnPrefix } from "./summarizer.js";
import { isSummaryMessage, summaryMessageOf, type View } from "./view.js";

// A provider has the thread's last request in its cache, and bills a tenth for it. So a summary is cheapest when it is
// asked for at the end of that request. Only `wrapProviderCall` sees the request as it is sent, with what every other
// middleware has added. The summary is made there, and put in the place of the old messages on the way out.

/** A summary that is due, and waits for the request to reach the provider. */
export interface DueSummary {
  view: View;
  cut: Cut;
  /** Makes the summary at the first call. Gives the view as it was if that fails. */
  shorten: (ask?: AskOnPrefix) => Promise<View>;
}

const due = new WeakMap<Runtime, DueSummary>();

/** Sends the whole view to the middleware further in, and has it shortened before the provider answers it. */
export async function sendWhileDue(
  summary: DueSummary,
  runtime: Runtime,
  send: () => Promise<AIMessage>,
): Promise<AIMessage> {
  due.set(runtime, summary);
  const reply = await send().finally(() => due.delete(runtime));
  // A middleware further in may have answered by itself, or rewritten the history past recognition.
  await summary.shorten();
  return reply;
}

/** For `wrapProviderCall`. */
export async function shortenIfDue<Request extends ModelRequest>(
  request: Request,
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { messages, runtime, tags = [], toolChoice = "auto" } = request;
  const job = due.get(runtime);
  const range = job && rangeToDrop(messages, job);
  if (!job || !range) return handler(request);

  const ask: AskOnPrefix = (content) => {
    const question = new HumanMessage({ content, additional_kwargs: { lc_source: "summarization" } });
    return handler({ ...request, messages: [...messages, question], tags: [...tags, "nostream"] });
  };
  // A model that must call a tool cannot answer in words, and another choice of tool would cost the cache.
  const { summary } = await job.shorten(toolChoice === "auto" || toolChoice === "none" ? ask : undefined);
  if (!summary || summary === job.view.summary) return handler(request);
  return handler({ ...request, messages: messages.toSpliced(range.start, range.count, summaryMessageOf(summary)) });
}

function rangeToDrop(messages: BaseMessage[], { view, cut }: DueSummary): { start: number; count: number } | undefined {
  const indexOf = (message: BaseMessage | undefined): number =>
    message?.id === undefined ? -1 : messages.findIndex(({ id }) => id === message.id);
  const start = view.summary ? messages.findIndex(isSummaryMessage) : indexOf(view.recent[0]);
  const end = indexOf(view.recent[cut.count]);
  return start >= 0 && end > start ? { start, count: end - start } : undefined;
}
