import { applyRules, isObject } from "./checks.js";
import { countImages, imagesIn } from "./images.js";
import { countTokens } from "./view.js";
import {
  callsOf,
  type CountedReply,
  halves,
  newId,
  parseOr,
  type Piece,
  type Problems,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

interface OllamaBody {
  model: string;
  stream?: boolean;
  messages: {
    role: string;
    content?: string;
    thinking?: string;
    images?: string[];
    tool_calls?: { function: { name: string; arguments: unknown } }[];
  }[];
  tools?: { function?: { name: string } }[];
  options?: { num_ctx?: number };
}

type Request = WireRequest<OllamaBody>;

const DEFAULT_CONTEXT_TOKENS = 4096;
const FAILURES = {
  malformed_call: { status: 500, message: `error parsing tool call: raw='{"', err=unexpected end of JSON input` },
  error: { status: 500, message: "an error was encountered while running the model: unexpected EOF" },
};

/** Ollama's `/api/chat`. It checks next to nothing: a history in any order goes into the model's template. */
export const ollama: WireFormat<OllamaBody> = {
  endings: ["malformed_call", "error"],
  failuresWhenWhole: FAILURES,
  streamType: "application/x-ndjson",
  isStreamed: ({ body }) => body.stream !== false,
  read,
  problemsWith: (request) => applyRules([fieldsHaveTheirTypes, imagesAreAccepted], request),
  error: ({ message }) => ({ body: { error: message } }),

  /** Drops the oldest messages until the rest fit, but never a system message or the last. */
  truncate(body, { windowTokens = Infinity }) {
    const asked = body.options?.num_ctx ?? (windowTokens < Infinity ? DEFAULT_CONTEXT_TOKENS : Infinity);
    const limitTokens = Math.min(asked, windowTokens);
    const messages = [...body.messages];
    const size = (): number => countTokens([...read({ ...body, messages })]);
    const tokens = size();
    if (tokens <= limitTokens) return { body };
    while (size() > limitTokens) {
      const oldest = messages.slice(0, -1).findIndex(({ role }) => role !== "system");
      if (oldest < 0) break;
      messages.splice(oldest, 1);
    }
    const droppedMessages = body.messages.length - messages.length;
    return { body: { ...body, messages }, truncation: { droppedMessages, tokens, limitTokens } };
  },

  whole(reply, { body }) {
    const message = { content: reply.text ?? "", thinking: reply.thinking, tool_calls: toolCallsOf(reply) };
    return { ...chunkOf(body, message), ...endOf(reply) };
  },

  events(reply, { body }) {
    const line = (payload: object): string => `${JSON.stringify(payload)}\n`;
    const messages = [
      ...halves(reply.thinking ?? "").map((thinking) => ({ thinking })),
      ...halves(reply.text ?? "").map((content) => ({ content })),
      ...toolCallsOf(reply).map((call) => ({ tool_calls: [call] })),
    ];
    const failure = reply.ending && this.failuresWhenWhole?.[reply.ending];
    return {
      content: messages.map((message) => line(chunkOf(body, message))),
      ending: [line(failure ? { error: failure.message } : { ...chunkOf(body, {}), ...endOf(reply) })],
    };
  },
};

function* read({ messages, tools = [] }: OllamaBody): Iterable<Piece> {
  for (const tool of tools) yield { kind: "tool", name: tool.function?.name ?? "", definition: tool };
  for (const { role, content = "", thinking, images = [], tool_calls = [] } of messages) {
    if (thinking) yield { kind: "thinking", text: thinking };
    yield { kind: role === "system" ? "system" : role === "tool" ? "result" : "text", text: content };
    for (const data of images) yield { kind: "image", path: "", data };
    for (const { function: call } of tool_calls) yield { kind: "call", name: call.name, args: call.arguments };
  }
}

function* fieldsHaveTheirTypes({ body }: Request): Problems {
  const field = "Go struct field ChatRequest.messages";
  for (const { content, tool_calls = [] } of body.messages) {
    if (Array.isArray(content)) yield `json: cannot unmarshal array into ${field}.content of type string`;
    if (tool_calls.every((call) => isObject(call.function.arguments ?? {}))) continue;
    yield `json: cannot unmarshal string into ${field}.tool_calls.function.arguments of type api.ToolCallFunctionArguments`;
  }
}

function* imagesAreAccepted(request: Request): Problems {
  if (request.options.blind && countImages(request) > 0) {
    yield {
      status: 500,
      message:
        "Failed to create new sequence: failed to process inputs: this model is missing data required for image input",
    };
  }
  if (imagesIn(request).every(({ actualType }) => actualType)) return;
  yield { status: 500, message: "Failed to create new sequence: failed to process inputs: image: unknown format" };
}

function toolCallsOf(reply: Reply): object[] {
  return callsOf(reply, () => newId("call_", 8)).map(({ id, name, text }, index) => ({
    id,
    function: { index, name, arguments: parseOr(text, {}) },
  }));
}

function chunkOf({ model }: OllamaBody, fields: object): object {
  const message = { role: "assistant", content: "", ...fields };
  return { model, created_at: new Date().toISOString(), message, done: false };
}

function endOf({ cutOff, usage }: CountedReply): object {
  const done_reason = cutOff ? "length" : "stop";
  return { done: true, done_reason, prompt_eval_count: usage.inputTokens, eval_count: usage.outputTokens };
}
