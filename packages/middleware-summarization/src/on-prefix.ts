import type { ModelRequest, Runtime } from "@deep/core";
import { stampRetryable } from "@langchain/core/errors";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { GraphBubbleUp } from "@langchain/langgraph";
import type { Cut } from "./cut.js";
import type { AskOnPrefix } from "./summarizer.js";
import { messagesOf, summaryMessageOf, type View } from "./view.js";

// A provider has the thread's last request in its cache, and bills a tenth for it. So a summary is cheapest when it is
// asked for at the end of that request. Only `wrapProviderCall` sees the request as it is sent, with what every other
// middleware has added. The summary is made there, and put in the place of the old messages on the way out.
//
// That skips the middleware in between. One that masks card numbers would never see the summary, which quotes the user.
// So if any of them has changed the old messages, the request is withdrawn, and the shorter one passes them all.

/** A summary that is due, and waits for the request to reach the provider. */
export interface DueSummary {
  view: View;
  cut: Cut;
  /** Makes the summary at the first call. Gives the view as it was if that fails. */
  shorten: (ask?: AskOnPrefix) => Promise<View>;
}

const due = new WeakMap<Runtime, DueSummary & { isWithdrawn: boolean }>();

/** Sends the whole view to the middleware further in, and has it shortened before the provider answers it. */
export async function sendWhileDue(
  summary: DueSummary,
  runtime: Runtime,
  send: (view: View) => Promise<AIMessage>,
): Promise<AIMessage> {
  const job = { ...summary, isWithdrawn: false };
  due.set(runtime, job);
  const [first] = await Promise.allSettled([send(job.view)]);
  due.delete(runtime);
  // Whatever a middleware has made of the withdrawal, such as an apology, is no reply.
  if (job.isWithdrawn) return send(await job.shorten());
  if (first.status === "rejected") throw first.reason;
  // A middleware further in may have answered by itself, or rewritten the history past recognition.
  await job.shorten();
  return first.value;
}

/** For `wrapProviderCall`. */
export async function shortenIfDue<Request extends ModelRequest>(
  request: Request,
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { messages, runtime, tags = [], toolChoice = "auto" } = request;
  const job = due.get(runtime);
  if (!job || !hasOldMessages(messages, job)) return handler(request);
  const { view, cut } = job;

  const ask: AskOnPrefix = (content) => {
    const question = new HumanMessage({ content, additional_kwargs: { lc_source: "summarization" } });
    return handler({ ...request, messages: [...messages, question], tags: [...tags, "nostream"] });
  };
  // A model that must call a tool cannot answer in words, and another choice of tool would cost the cache.
  const mayAnswer = toolChoice === "auto" || toolChoice === "none";
  // Messages that another middleware has left out would be missing from the summary.
  const isWhole = messages.length >= messagesOf(view).length;
  const { summary } = await job.shorten(mayAnswer && isWhole ? ask : undefined);
  if (!summary || summary === view.summary) return handler(request);

  const old = messagesOf({ ...view, pinned: [], recent: view.recent.slice(0, cut.count) });
  const start = messages.findIndex((message) => isUnchanged(message, old[0]));
  if (start >= 0 && old.every((message, index) => isUnchanged(message, messages[start + index]))) {
    return handler({ ...request, messages: messages.toSpliced(start, old.length, summaryMessageOf(summary)) });
  }
  job.isWithdrawn = true;
  // Like an interrupt, this is no failure, and is neither retried nor reported.
  throw stampRetryable(new GraphBubbleUp("The request was withdrawn, and will be sent again with a summary."), false);
}

/** Tells the thread's request from a call that a middleware makes for its own ends, such as a review. */
function hasOldMessages(messages: BaseMessage[], { view, cut }: DueSummary): boolean {
  const ids = new Set(view.recent.slice(0, cut.count).map(({ id }) => id));
  return messages.some(({ id }) => id !== undefined && ids.has(id));
}

/** A tool's result may differ, as when it was cleared: the summary's message quotes none. */
function isUnchanged(message: BaseMessage, other: BaseMessage | undefined): boolean {
  if (message.type !== other?.type) return false;
  return message === other || message.type === "tool" || wordsOf(message) === wordsOf(other);
}

function wordsOf(message: BaseMessage): string {
  return JSON.stringify([message.id, message.text, AIMessage.isInstance(message) && message.tool_calls]);
}
