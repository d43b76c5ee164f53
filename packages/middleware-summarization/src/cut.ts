import type { ModelRequest } from "@deep/core";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type Amount, ASSUMED_WINDOW, type Limits } from "./limits.js";
import { estimateMessages, estimateOverhead, reportedTokens } from "./tokens.js";
import { messagesOf, type View } from "./view.js";

/** Of the room for messages, what the newest turn may fill. The rest is for the summary and the reply. */
const NEWEST_TURN_SHARE = 0.8;
/** A turn of this size is not what made a request overflow. */
const SMALL_TURN_TOKENS = 1000;
/** When a summary did not get under the trigger, the next must drop this share of it to be worth its price. */
const WORTHWHILE_SHARE = 0.2;

/** A decision to summarize. */
export interface Cut {
  reason: "trigger" | "overflow" | "asked";
  /** How many of the view's recent messages to drop. At least one. */
  count: number;
  /** The size of the request that called for it. */
  tokens: number;
  /** The size that the model can be expected to take. */
  roomTokens: number;
  /** Whether the request is already past the window. */
  isNeeded: boolean;
}

/** Where to cut if the request has reached the trigger. */
export function cutAtTrigger(request: ModelRequest, view: View, { window, trigger, keep }: Limits): Cut | undefined {
  const { recent, summary } = view;
  const tokens = sizeOf(request, view);
  const hasTooManyMessages = recent.length >= trigger.messages;
  if (tokens < trigger.tokens && !hasTooManyMessages) return undefined;

  // What the provider counts above our estimate, it will count in the kept messages too.
  const undercount = Math.max(1, tokens / estimateOf(request, view));
  const kept = {
    tokens: Math.min(keep.tokens / undercount, trigger.tokens / 2, window / 2),
    messages: keep.messages < trigger.messages ? keep.messages : trigger.messages / 2,
  };
  const room = window - estimateOverhead(request);
  const count = countToDrop(view, kept, Math.max(room * NEWEST_TURN_SHARE, Math.min(SMALL_TURN_TOKENS, window / 2)));

  // With a prompt that is by itself near the trigger, every turn would otherwise pay for a summary.
  const firstReport = recent.slice(summary?.keptCount).map(reportedTokens).find(Boolean);
  const sizeAfterSummary = firstReport ?? estimateOf(request, { ...view, recent: recent.slice(0, summary?.keptCount) });
  const isFutile =
    summary &&
    !hasTooManyMessages &&
    sizeAfterSummary >= trigger.tokens &&
    estimateMessages(recent.slice(0, count)) < trigger.tokens * WORTHWHILE_SHARE;
  if (count === 0 || isFutile) return undefined;
  const roomTokens = Number.isFinite(window) ? window : ASSUMED_WINDOW;
  return { reason: "trigger", count, tokens, roomTokens, isNeeded: tokens >= window };
}

/** Where to cut after the request did not fit. There is one more try, so at most the newest turn stays. */
export function cutAfterOverflow(request: ModelRequest, view: View, { window }: Limits): Cut | undefined {
  const roomTokens = Math.min(Math.max(2 * SMALL_TURN_TOKENS, estimateMessages(view.recent)), window);
  const count = countToDrop(view, { tokens: 0, messages: 0 }, roomTokens / 2);
  if (count === 0) return undefined;
  return { reason: "overflow", count, tokens: sizeOf(request, view), roomTokens, isNeeded: true };
}

/** Where to cut when a person asks for a summary. Only the newest turn stays, as its calls may still be open. */
export function cutWhenAsked(request: ModelRequest, view: View, { window }: Limits): Cut | undefined {
  const count = countToDrop(view, { tokens: 0, messages: 0 }, Infinity);
  if (count === 0) return undefined;
  const roomTokens = Number.isFinite(window) ? window : ASSUMED_WINDOW;
  return { reason: "asked", count, tokens: sizeOf(request, view), roomTokens, isNeeded: false };
}

/** The latest usage reported since the summary, which covers what inner middleware adds, and an estimate of the rest. */
function sizeOf(request: ModelRequest, view: View): number {
  const sinceSummary = view.recent.slice(view.summary?.keptCount);
  const index = sinceSummary.findLastIndex(reportedTokens);
  const reply = sinceSummary[index];
  return reply ? reportedTokens(reply) + estimateMessages(sinceSummary.slice(index + 1)) : estimateOf(request, view);
}

function estimateOf(request: ModelRequest, view: View): number {
  return estimateOverhead(request) + estimateMessages(messagesOf(view));
}

/** Keeps whole turns from the end, as far as `kept` goes. The newest has a limit of its own, and past it goes too. */
function countToDrop(view: View, kept: Amount, maxNewestTokens: number): number {
  const { recent: messages } = view;
  let cut = messages.length;
  let tokens = 0;
  for (const start of turnStarts(view)) {
    tokens += estimateMessages(messages.slice(start, cut));
    const isNewest = cut === messages.length;
    if (isNewest ? tokens > maxNewestTokens : tokens > kept.tokens || messages.length - cut >= kept.messages) break;
    cut = start;
  }
  return cut;
}

/** The places where a cut parts no call from its result, and no message from what was added to it. Last first. */
function* turnStarts({ recent: messages, isLogged }: View): Generator<number> {
  const callIds = (message: BaseMessage): (string | undefined)[] =>
    AIMessage.isInstance(message) ? (message.tool_calls ?? []).map(({ id }) => id) : [];
  const callers = new Map<string | undefined, number>();
  const callerOf = messages.map((message, index) => {
    for (const id of callIds(message)) callers.set(id, index);
    return ToolMessage.isInstance(message) ? callers.get(message.tool_call_id) : undefined;
  });

  let earliestCaller = Infinity;
  for (const [index, message] of [...messages.entries()].reverse()) {
    earliestCaller = Math.min(earliestCaller, callerOf[index] ?? Infinity);
    if (index === 0 || (index <= earliestCaller && message.type !== "tool" && isLogged(message))) yield index;
  }
}
