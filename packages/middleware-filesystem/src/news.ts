import { appendSystemPrompt, type ModelRequest } from "@deep/core";
import { type AIMessage, HumanMessage } from "@langchain/core/messages";
import { takeJobNews } from "./commands/job-news.js";
import { tellDate } from "./date.js";
import * as prompt from "./prompt.js";
import type { State } from "./state.js";

/**
 * Tells the model the date, and what has happened since its last turn. News goes at the end of the log, and for good, so
 * that all before it stays cached. This is no `beforeModel` hook because in LangChain's `createAgent` that would be one
 * more step in every turn, and count against its recursion limit.
 */
export async function sendWithNews<Request extends ModelRequest<Partial<Pick<State, "_jobs" | "_date">>>>(
  request: Request,
  { hasDate }: { hasDate: boolean },
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  // What the step began with, so that a wrapper which calls again gets the same request.
  const { runtime, state } = request;
  // A reply that the provider has paused must be the last message when it is sent back.
  const mayAdd = request.messages.at(-1)?.type !== "ai";
  const date = hasDate ? tellDate(runtime, { known: state._date, mayAdd }) : undefined;
  const jobs = mayAdd ? await takeJobNews(runtime, state._jobs) : undefined;
  let { messages } = request;

  const lines = [date?.news ?? [], jobs?.lines ?? []].flat();
  if (lines.length > 0) {
    const notice = new HumanMessage({
      id: `news-${runtime.idempotencyKey}`,
      content: prompt.news(lines),
      additional_kwargs: { lc_source: "filesystem" },
    });
    runtime.updateState({ messages: [notice] });
    messages = [...messages, notice];
  }
  const reply = await handler(appendSystemPrompt({ ...request, messages }, date?.fact ?? ""));
  for (const job of jobs?.ended ?? []) job.isHeard = true;
  return reply;
}
