import { type ChatModel, classifyReply, type Runtime } from "@deep/core";
import { clip, isFromUser } from "@deep/core/kit";
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { CUT_MARK, omission, summaryRequest } from "./prompt.js";
import { dataLine } from "./data-line.js";

const MAX_MESSAGE_LENGTH = 4000;
const MAX_TRANSCRIPT_LENGTH = 40_000;
const MAX_TITLE_LENGTH = 120;
const MAX_SUMMARY_LENGTH = 3000;

export interface Notes {
  title: string;
  summary: string;
}

interface SummarizeOptions {
  model: ChatModel;
  prompt: string;
  /** The notes on what came before `messages`. */
  previous: Notes | undefined;
  signal: AbortSignal;
  runtime: Runtime;
}

/** Brings a thread's notes up to date. It reads only the new messages, so the cost of a run does not grow. */
export async function summarize(
  messages: readonly BaseMessage[],
  { model, prompt, previous, signal, runtime }: SummarizeOptions,
): Promise<Notes> {
  const notes = previous && dataLine({ title: previous.title, summary: previous.summary });
  const request = [new SystemMessage(prompt), new HumanMessage(summaryRequest(notes, transcriptOf(messages)))];
  const reply = await runtime.callModel({ model, messages: request, signal });
  // Notes that were cut off still hold their start, and are cut to length below anyway.
  if (["refused", "failed"].includes(classifyReply(reply))) throw new Error("The summary was refused, or broke off.");
  const [first = "", ...rest] = reply.text.trim().split("\n");
  const title = first
    .replace(/^[#*\s]*(?:title:)?[*\s]*/i, "")
    .replace(/\*{1,2}\s?$/, "")
    .trim();
  const summary = rest.join("\n").trim() || title;
  if (summary === "") throw new Error("The model gave an empty summary.");
  return {
    title: clip(title || summary, MAX_TITLE_LENGTH, CUT_MARK),
    summary: clip(summary, MAX_SUMMARY_LENGTH, CUT_MARK),
  };
}

/** Tool results stay out: they are bulky, and text from a web page must not become a lasting memory. */
function transcriptOf(messages: readonly BaseMessage[]): string {
  const lines = messages.flatMap((message) => {
    const isReply = AIMessage.isInstance(message);
    if ((!isReply && !isFromUser(message)) || message.text.trim() === "") return [];
    return [dataLine({ [isReply ? "assistant" : "user"]: clip(message.text, MAX_MESSAGE_LENGTH, CUT_MARK) })];
  });
  // The request is at the start and the outcome at the end, so it is the middle that goes.
  const [head, tail]: [string[], string[]] = [[], []];
  let room = MAX_TRANSCRIPT_LENGTH;
  while (room > 0 && lines.length > 0) {
    const isHeadsTurn = head.length <= tail.length;
    const line = (isHeadsTurn ? lines.shift() : lines.pop()) ?? "";
    (isHeadsTurn ? head : tail).push(line);
    room -= line.length + 1;
  }
  return [...head, ...(lines.length > 0 ? [omission(lines.length)] : []), ...tail.toReversed()].join("\n");
}
