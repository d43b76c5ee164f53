import { crc32 } from "node:zlib";
import { BEDROCK_RULES, type ConverseBlock, type ConverseBody, toClaude } from "./bedrock-request.js";
import { applyRules } from "./checks.js";
import { type ClaudeReply, composeReply } from "./claude-thinking.js";
import { type ClaudeBlock, readClaude } from "./claude.js";
import {
  type CountedReply,
  type Ending,
  halves,
  newId,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

const EXCEPTIONS: Record<number, string> = {
  400: "ValidationException",
  401: "UnrecognizedClientException",
  403: "AccessDeniedException",
  404: "ResourceNotFoundException",
  408: "ModelTimeoutException",
  424: "ModelErrorException",
  429: "ThrottlingException",
  503: "ServiceUnavailableException",
};
const STOP_REASONS: Partial<Record<Ending, string>> = {
  refusal: "content_filtered",
  filter: "guardrail_intervened",
  window: "model_context_window_exceeded",
  malformed_call: "malformed_tool_use",
};
const FAILED = "The system encountered an unexpected error during processing. Try your request again.";

/** The Converse API, in front of Claude. */
export const bedrock: WireFormat<ConverseBody> = {
  endings: ["refusal", "filter", "window", "malformed_call", "error"],
  failuresWhenWhole: { error: { status: 500, message: FAILED } },
  streamType: "application/vnd.amazon.eventstream",
  // The client takes this for the id of the message.
  headers: () => ({ "x-amzn-requestid": crypto.randomUUID() }),
  isStreamed: ({ url }) => url.endsWith("/converse-stream"),
  read: (body) => readClaude(toClaude(body)),
  problemsWith: (request) => applyRules(BEDROCK_RULES, request),

  error: ({ status, message, headers, code = EXCEPTIONS[status] ?? "InternalServerException" }) => ({
    body: { message },
    headers: { "x-amzn-errortype": code, ...headers },
  }),

  whole(reply, request) {
    const content = compose(reply, request).map(({ block }) => fromClaude(block));
    return { output: { message: { role: "assistant", content } }, stopReason: stopReason(reply), ...metadataOf(reply) };
  },

  events(reply, request) {
    const blocks = compose(reply, request).flatMap((part, contentBlockIndex) => {
      const { type, id: toolUseId, name } = part.block;
      // Only a call has a start.
      const starts = type === "tool_use" ? [{ toolUse: { toolUseId, name } }] : [];
      return [
        ...starts.map((start) => event("contentBlockStart", { contentBlockIndex, start })),
        ...deltasOf(part).map((delta) => event("contentBlockDelta", { contentBlockIndex, delta })),
        event("contentBlockStop", { contentBlockIndex }),
      ];
    });
    const ending =
      reply.ending === "error"
        ? [frame({ ":message-type": "exception", ":exception-type": "internalServerException" }, { message: FAILED })]
        : [event("messageStop", { stopReason: stopReason(reply) }), event("metadata", metadataOf(reply))];
    return { content: [event("messageStart", { role: "assistant" }), ...blocks], ending };
  },
};

function compose(reply: Reply, request: WireRequest<ConverseBody>): ClaudeReply["parts"] {
  const forClaude = { ...request, body: toClaude(request.body) };
  return composeReply({ ...reply, blocks: [] }, forClaude, () => newId("tooluse_", 22)).parts;
}

function fromClaude({ type, text, thinking, signature, id, name, input }: ClaudeBlock): ConverseBlock {
  if (type === "thinking") return { reasoningContent: { reasoningText: { text: thinking, signature } } };
  return type === "tool_use" ? { toolUse: { toolUseId: id, name, input } } : { text };
}

function deltasOf({ block, inputText }: ClaudeReply["parts"][number]): object[] {
  if (inputText !== undefined) return halves(inputText).map((input) => ({ toolUse: { input } }));
  if (block.type === "text") return halves(block.text ?? "").map((text) => ({ text }));
  const deltas = [...halves(block.thinking ?? "").map((text) => ({ text })), { signature: block.signature }];
  return deltas.map((reasoningContent) => ({ reasoningContent }));
}

function stopReason({ ending, cutOff, calls }: Reply): string {
  return (ending && STOP_REASONS[ending]) ?? (cutOff ? "max_tokens" : calls?.length ? "tool_use" : "end_turn");
}

function metadataOf({ usage }: CountedReply): object {
  return { usage: { ...usage, totalTokens: usage.inputTokens + usage.outputTokens }, metrics: { latencyMs: 1 } };
}

function event(type: string, payload: object): Buffer {
  return frame({ ":message-type": "event", ":event-type": type }, payload);
}

/** One message of AWS's event stream: two lengths and their checksum, headers, a payload, and a checksum of it all. */
function frame(headers: Record<string, string>, payload: object): Buffer {
  const stringType = 7;
  const head = Buffer.concat(
    Object.entries({ ...headers, ":content-type": "application/json" }).map(([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), stringType, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const lengths = Buffer.concat([uint32(head.length + body.length + 16), uint32(head.length)]);
  const message = Buffer.concat([lengths, uint32(crc32(lengths)), head, body]);
  return Buffer.concat([message, uint32(crc32(message))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
