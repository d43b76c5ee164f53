import type { ModelRequest } from "@deep/core";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { summaryMessage } from "./prompt.js";
import { skillsRead } from "./reminders.js";
import { type Summary, summarySchema } from "./state.js";

/** A request's history as the model is to see it. */
export interface View {
  /** System messages at the start of the history. They are never summarized. */
  pinned: BaseMessage[];
  summary: Summary | undefined;
  /** All that came after the summary. */
  recent: BaseMessage[];
  /** Whether one of `recent` is in the log. A middleware further out may add others, to this request alone. */
  isLogged: (message: BaseMessage) => boolean;
}

const deepagentsEvent = z.object({ cutoffIndex: z.int().positive(), summaryMessage: z.instanceof(HumanMessage) });

/** Applies the thread's summary to a request. Looks no further back than the cut. */
export function openView(request: ModelRequest): View {
  const { messages, state, runtime } = request;
  const start = messages.findIndex(({ type }) => type !== "system");
  const pinned = messages.slice(0, Math.max(start, 0));

  const stored = runtime.readState("_summary");
  const summary = stored === undefined ? adoptDeepagentsSummary(request) : summarySchema.safeParse(stored).data;
  const cut = summary && findCut(messages, summary);
  const logCut = summary && cut !== undefined ? findCut(state.messages, summary) : 0;
  let loggedIds: Set<unknown> | undefined;
  const isLogged = ({ id }: BaseMessage): boolean =>
    (loggedIds ??= new Set(state.messages.slice(logCut).map((message) => message.id))).has(id);
  if (cut !== undefined) return { pinned, summary, recent: messages.slice(cut), isLogged };
  // The log was cleared or rewound to before the cut, so the summary tells of things that are no longer in it.
  if (summary) runtime.updateState({ _summary: null });
  return { pinned, summary: undefined, recent: messages.slice(pinned.length), isLogged };
}

export function messagesOf({ pinned, summary, recent }: View): BaseMessage[] {
  return [...pinned, ...(summary ? [summaryMessageOf(summary)] : []), ...recent];
}

export function summaryMessageOf(summary: Summary): HumanMessage {
  return new HumanMessage({ content: summaryMessage(summary), additional_kwargs: { lc_source: "summarization" } });
}

function findCut(messages: BaseMessage[], { lastDroppedId, firstKeptId }: Summary): number | undefined {
  const index = messages.findLastIndex(({ id }) => id !== undefined && (id === lastDroppedId || id === firstKeptId));
  if (index < 0) return undefined;
  let cut = messages[index]?.id === firstKeptId ? index : index + 1;
  // A result here answers a call that was dropped: a middleware further out filled it in.
  while (messages[cut]?.type === "tool") cut++;
  return cut;
}

function adoptDeepagentsSummary({ state: { messages }, runtime }: ModelRequest): Summary | undefined {
  const stored = runtime.readState("_summarizationEvent");
  const event = stored === undefined ? undefined : deepagentsEvent.safeParse(stored).data;
  if (!event) return undefined;
  const summary: Summary = {
    version: 1,
    lastDroppedId: messages[event.cutoffIndex - 1]?.id,
    firstKeptId: messages[event.cutoffIndex]?.id,
    keptCount: 0,
    text: event.summaryMessage.text,
    skills: skillsRead(messages.slice(0, event.cutoffIndex), []),
  };
  runtime.updateState({ _summary: summary });
  return summary;
}
