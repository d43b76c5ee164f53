import { applyRules } from "./checks.js";
import { type GeminiBody, type Part, readGemini } from "./gemini-request.js";
import { GEMINI_RULES } from "./gemini-rules.js";
import { sign } from "./signatures.js";
import {
  callsOf,
  type CountedReply,
  dataEvent,
  type Ending,
  halves,
  newId,
  parseOr,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

type Request = WireRequest<GeminiBody>;

const STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
  504: "DEADLINE_EXCEEDED",
};
const FINISH_REASONS: Partial<Record<Ending, string>> = {
  refusal: "SAFETY",
  malformed_call: "MALFORMED_FUNCTION_CALL",
  error: "OTHER",
};

/** The Gemini API's `generateContent`. The ending "filter" blocks the prompt, so none of the reply is sent. */
export const gemini: WireFormat<GeminiBody> = {
  endings: ["refusal", "filter", "malformed_call", "error"],
  isStreamed: ({ url }) => url.includes(":streamGenerateContent"),
  read: readGemini,
  problemsWith: (request) => applyRules(GEMINI_RULES, request),

  error({
    status,
    message,
    code = STATUSES[status] ?? "INTERNAL",
    headers: { "retry-after": seconds, ...headers } = {},
  }) {
    const details = seconds && [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` }];
    return { body: { error: { code: status, message, status: code, details } }, headers };
  },

  whole(reply, request) {
    const { thoughts, calls, signed } = compose(reply, request);
    const text = reply.text ? [{ text: reply.text, ...(calls.length === 0 && signed) }] : [];
    return lastResponse(reply, [...thoughts, ...text, ...calls], headOf(request));
  },

  events(reply, request) {
    const { thoughts, calls, signed } = compose(reply, request);
    const head = headOf(request);
    const usageMetadata = { promptTokenCount: reply.usage.inputTokens, totalTokenCount: reply.usage.inputTokens };
    const chunks = [...thoughts, ...halves(reply.text ?? "").map((text) => ({ text })), ...calls].map((part) =>
      dataEvent({ candidates: [{ content: { role: "model", parts: [part] }, index: 0 }], usageMetadata, ...head }),
    );
    // A reply without calls has its signature last, on an empty text.
    const closing = reply.ending ? [] : [{ text: "", ...(calls.length === 0 && signed) }];
    return {
      content: reply.ending === "filter" ? [] : chunks,
      ending: [dataEvent(lastResponse(reply, closing, head))],
    };
  },
};

function compose(reply: Reply, { options }: Request): { thoughts: Part[]; calls: Part[]; signed: Part } {
  // A model that thinks signs every reply, also when it shows no thoughts.
  const signed = options.thinking || reply.thinking ? { thoughtSignature: sign("gemini") } : {};
  const calls = callsOf(reply, () => undefined).map(({ id, name, text }, index) => ({
    functionCall: { id, name, args: parseOr(text, {}) },
    ...(index === 0 && signed),
  }));
  return { thoughts: reply.thinking ? [{ text: reply.thinking, thought: true }] : [], calls, signed };
}

function headOf({ url }: Request): object {
  return { modelVersion: /models\/([^:]+)/.exec(url)?.[1], responseId: newId("") };
}

function lastResponse({ ending, cutOff, usage, thinking }: CountedReply, parts: Part[], head: object): object {
  const { inputTokens: promptTokenCount, outputTokens } = usage;
  if (ending === "filter") {
    const usageMetadata = { promptTokenCount, totalTokenCount: promptTokenCount };
    return { promptFeedback: { blockReason: "PROHIBITED_CONTENT" }, usageMetadata, ...head };
  }
  // Thinking is counted apart from the rest of the output.
  const thoughtsTokenCount = thinking ? outputTokens >> 1 : undefined;
  const usageMetadata = {
    promptTokenCount,
    candidatesTokenCount: outputTokens - (thoughtsTokenCount ?? 0),
    thoughtsTokenCount,
    totalTokenCount: promptTokenCount + outputTokens,
  };
  const finishReason = (ending && FINISH_REASONS[ending]) ?? (cutOff ? "MAX_TOKENS" : "STOP");
  // An empty list is left out, as protobuf does, and a reply that was stopped has no content at all.
  const content = parts.length > 0 ? { role: "model", parts } : ending ? undefined : { role: "model" };
  return { candidates: [{ content, finishReason, index: 0 }], usageMetadata, ...head };
}
