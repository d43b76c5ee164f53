import { applyRules, MEGABYTE, overflows } from "./checks.js";
import { CLAUDE_RULES } from "./claude-rules.js";
import { type ClaudeReply, composeReply } from "./claude-thinking.js";
import { type ClaudeBody, readClaude, textIn } from "./claude.js";
import { countImages } from "./images.js";
import {
  type CountedReply,
  type Ending,
  halves,
  namedEvent,
  newId,
  type Problems,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

type Request = WireRequest<ClaudeBody>;

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};
const STOP_REASONS: Partial<Record<Ending, string>> = {
  refusal: "refusal",
  pause: "pause_turn",
  window: "model_context_window_exceeded",
};

/** The Messages API. */
export const anthropic: WireFormat<ClaudeBody> = {
  endings: ["refusal", "pause", "window", "error"],
  failuresWhenWhole: { error: { status: 529, message: "Overloaded" } },
  isStreamed: ({ body }) => body.stream === true,
  read: readClaude,
  problemsWith: (request) => applyRules([requestIsSmall, modelSeesImages, ...CLAUDE_RULES, promptFits], request),

  error: ({ status, message, code = ERROR_TYPES[status] ?? "api_error" }) => ({
    body: { type: "error", error: { type: code, message }, request_id: newId("req_") },
  }),

  whole(reply, request) {
    const { message, parts } = compose(reply, request);
    return { ...message, content: parts.map(({ block }) => block), stop_reason: stopReason(reply) };
  },

  events(reply, request) {
    const { message, parts } = compose(reply, request);
    const start = { ...message, usage: { input_tokens: reply.usage.inputTokens, output_tokens: 0 } };
    const blocks = parts
      .map(split)
      .flatMap(([content_block, ...deltas], index) => [
        namedEvent("content_block_start", { index, content_block }),
        ...deltas.map((delta) => namedEvent("content_block_delta", { index, delta })),
        namedEvent("content_block_stop", { index }),
      ]);
    const delta = { stop_reason: stopReason(reply), stop_sequence: null };
    const usage = { output_tokens: reply.usage.outputTokens };
    const ending =
      reply.ending === "error"
        ? [namedEvent("error", { error: { type: "overloaded_error", message: "Overloaded" } })]
        : [namedEvent("message_delta", { delta, usage }), namedEvent("message_stop")];
    return { content: [namedEvent("message_start", { message: start }), ...blocks], ending };
  },
};

function* requestIsSmall({ raw }: Request): Problems {
  if (raw.length > 32 * MEGABYTE) yield { status: 413, message: "Request exceeds the maximum size" };
}

function* modelSeesImages(request: Request): Problems {
  if (request.options.blind && countImages(request) > 0) yield `'${request.body.model}' does not support image input.`;
}

function* promptFits(request: Request): Problems {
  if (overflows(request))
    yield `prompt is too long: ${request.tokens} tokens > ${request.options.windowTokens} maximum`;
}

function compose(reply: CountedReply, request: Request): { message: object; parts: ClaudeReply["parts"] } {
  const { parts, dropped } = composeReply(reply, request, () => newId("toolu_"));
  if (reply.ending === "pause") request.paused.add(textIn(parts.map(({ block }) => block)));
  const changes = dropped.map((path) => ({ type: "thinking_dropped", path, reason: "prefix_binding_mismatch" }));
  const message = {
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model: request.body.model,
    content: [],
    stop_reason: null,
    usage: { input_tokens: reply.usage.inputTokens, output_tokens: reply.usage.outputTokens },
    ...(changes.length > 0 && { input_transformations: changes }),
  };
  return { message, parts };
}

function split({ block, inputText }: ClaudeReply["parts"][number]): [start: object, ...deltas: object[]] {
  const { type, text = "", thinking = "", signature } = block;
  if (inputText !== undefined) {
    const deltas = halves(inputText).map((partial_json) => ({ type: "input_json_delta", partial_json }));
    return [{ ...block, input: {} }, ...deltas];
  }
  if (type === "text") return [{ type, text: "" }, ...halves(text).map((half) => ({ type: "text_delta", text: half }))];
  if (type !== "thinking") return [block];
  const deltas = halves(thinking).map((half) => ({ type: "thinking_delta", thinking: half }));
  return [{ type, thinking: "", signature: "" }, ...deltas, { type: "signature_delta", signature }];
}

function stopReason({ ending, cutOff, calls }: Reply): string {
  return (ending && STOP_REASONS[ending]) ?? (cutOff ? "max_tokens" : calls?.length ? "tool_use" : "end_turn");
}
