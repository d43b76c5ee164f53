import type { AIMessage } from "@langchain/core/messages";
import { fieldsOf } from "../fields-of.js";

/**
 * How a reply ended. Only the calls of a "complete" or a "paused" one may run.
 *
 * - "complete": the model answered, or called tools.
 * - "empty": it ended as usual, with nothing but thinking or blank text.
 * - "paused": the provider wants the reply sent back, to go on with it.
 * - "length": the output limit cut it off.
 * - "window": the context window ended inside it.
 * - "refused": the model refused, or the provider filtered the prompt or the reply.
 * - "failed": the provider broke off, or could not make sense of what the model wrote.
 */
export type ReplyEnding = "complete" | "empty" | "paused" | "length" | "window" | "refused" | "failed";

const REASON_KEYS = [
  "normalized_finish_reason",
  "finish_reason",
  "finishReason",
  "stop_reason",
  "stopReason",
  "done_reason",
];

/** Providers' words for each ending. A client may report several, and then the first row that fits counts. */
const ENDINGS: [ReplyEnding, RegExp][] = [
  ["refused", /refusal|filter|guardrail|safety|blocklist|prohibited|recitation|toxic|^(spii|language|sensitive)$/i],
  ["window", /context_(window_)?exceeded|model_length/i],
  ["length", /length|max_(output_)?tokens?/i],
  ["paused", /^(pause_turn|compaction)$/i],
  ["failed", /error|malformed|unexpected_tool|too_many_tool|insufficient|missing_thought/i],
  // In lower case, "other" is only LangChain's word for a reason that it does not know.
  ["failed", /^(failed|cancelled|incomplete|abort|(un)?load|(IMAGE_)?OTHER|NO_IMAGE)$/],
];

const REASONING_BLOCK = /thinking|reasoning/;

/** How a reply ended, whichever client gave it. A reason that nobody knows, or none at all, counts as a usual end. */
export function classifyReply(reply: AIMessage): ReplyEnding {
  if (reply.additional_kwargs.refusal || hasRefusalBlock(reply)) return "refused";
  const reasons = reasonsOf(reply);
  const [ending] = ENDINGS.find(([, words]) => reasons.some((reason) => words.test(reason))) ?? [];
  return ending ?? (isEmpty(reply) ? "empty" : "complete");
}

/** Whether the model ran out of output tokens or of window. Such a reply's calls must not be mended or run. */
export function isCutOff(reply: AIMessage): boolean {
  return ["length", "window"].includes(classifyReply(reply));
}

/** All that the client said of why the reply ended. */
export function reasonsOf({ response_metadata, additional_kwargs }: AIMessage): string[] {
  const fields: Record<string, unknown> = { ...additional_kwargs, ...response_metadata };
  const nested = [fieldsOf(fields.messageStop).stopReason, fieldsOf(fields.incomplete_details).reason];
  return [...REASON_KEYS.map((key) => fields[key]), ...nested].filter((reason) => typeof reason === "string");
}

function hasRefusalBlock({ content }: AIMessage): boolean {
  return typeof content !== "string" && content.some(({ type }) => type === "refusal");
}

function isEmpty({ content, tool_calls, invalid_tool_calls, additional_kwargs }: AIMessage): boolean {
  if (tool_calls?.length || invalid_tool_calls?.length || additional_kwargs.audio) return false;
  if (typeof content === "string") return content.trim() === "";
  return content.every((block) => {
    const { type, text, thought } = block.type === "non_standard" ? fieldsOf(block.value) : block;
    return thought === true || REASONING_BLOCK.test(String(type)) || (typeof text === "string" && text.trim() === "");
  });
}
