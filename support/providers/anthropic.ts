import {
  type Block,
  blocksOf,
  callsOf,
  countCacheMarkers,
  DEFAULT_USAGE,
  halves,
  newId,
  type Reply,
  type WireFormat,
} from "./wire.js";

const BLOCK_TYPE = /^(text|image|document|(redacted_)?thinking|(server_)?tool_use|(\w+_)?tool_result)$/;
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** The Messages API. */
export const anthropic: WireFormat = {
  problemWith(body) {
    if (countCacheMarkers(body) > 4) return "A maximum of 4 blocks with cache_control may be provided.";
    const usedIds = new Set<unknown>();
    let open: unknown[] = [];
    for (const message of body.messages) {
      const blocks = blocksOf(message);
      if (blocks.length === 0) return "All messages must have non-empty content.";
      if (message.role === "assistant" && open.length > 0) break;
      for (const block of blocks) {
        const problem = problemWithBlock(block);
        if (problem) return problem;
        if (block.type === "tool_result") {
          if (!open.includes(block.tool_use_id)) return `Unexpected tool_use_id: ${String(block.tool_use_id)}.`;
          open = open.filter((id) => id !== block.tool_use_id);
        } else if (message.role === "user" && open.length > 0) {
          return "tool_result blocks must come first, directly after their tool_use blocks.";
        } else if (block.type === "tool_use") {
          if (usedIds.has(block.id)) return "tool_use ids must be unique.";
          usedIds.add(block.id);
          open.push(block.id);
        }
      }
    }
    return open.length > 0 ? `tool_use ids were found without tool_result blocks: ${open.join(", ")}.` : undefined;
  },

  error: ({ status, message = `Status ${status}.`, code = ERROR_TYPES[status] ?? "api_error" }) => {
    return { type: "error", error: { type: code, message } };
  },

  whole(reply, { model }) {
    // The input of a call that is not streamed is always an object, even when it was cut off.
    const calls = callsOf(reply, "toolu_").map(({ id, name, text }) => ({
      type: "tool_use",
      id,
      name,
      input: parseOrEmpty(text),
    }));
    const content = [...(reply.blocks ?? []), ...(reply.text ? [{ type: "text", text: reply.text }] : []), ...calls];
    return { ...emptyMessage(reply, model), content, stop_reason: stopReason(reply) };
  },

  events(reply, { model }) {
    const event = (type: string, fields: object = {}): string =>
      `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
    const input = (text: string): Block[] =>
      halves(text).map((partial_json) => ({ type: "input_json_delta", partial_json }));
    const blocks: [start: Block, ...deltas: Block[]][] = (reply.blocks ?? []).map((block) => {
      if (block.type === "server_tool_use") return [{ ...block, input: {} }, ...input(JSON.stringify(block.input))];
      if (block.type !== "thinking") return [block];
      const { thinking, signature } = block;
      return [
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature },
      ];
    });
    if (reply.text)
      blocks.push([{ type: "text", text: "" }, ...halves(reply.text).map((text) => ({ type: "text_delta", text }))]);
    for (const { id, name, text } of callsOf(reply, "toolu_"))
      blocks.push([{ type: "tool_use", id, name, input: {} }, ...input(text)]);

    const content = blocks.flatMap(([content_block, ...deltas], index) => [
      event("content_block_start", { index, content_block }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ]);
    const message = emptyMessage(reply, model);
    const start = event("message_start", { message: { ...message, usage: { ...message.usage, output_tokens: 0 } } });
    const delta = { stop_reason: stopReason(reply), stop_sequence: null };
    const usage = { output_tokens: message.usage.output_tokens };
    return { content: [start, ...content], ending: [event("message_delta", { delta, usage }), event("message_stop")] };
  },
};

function problemWithBlock({ type, id, input, text, signature }: Block): string | undefined {
  if (!BLOCK_TYPE.test(type)) return `Unknown content block type: ${type}.`;
  if (type === "text" && String(text).trim() === "") return "Text content blocks must be non-empty.";
  if (type === "thinking" && !signature) return "thinking.signature: Field required.";
  if (type !== "tool_use") return undefined;
  if (typeof id !== "string" || !/^[\w-]+$/.test(id)) return "tool_use.id should match '^[a-zA-Z0-9_-]+$'.";
  return typeof input === "object" && input !== null ? undefined : "tool_use.input should be a valid dictionary.";
}

function emptyMessage({ usage = DEFAULT_USAGE }: Reply, model: string): Block & { usage: Record<string, number> } {
  const tokens = { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens };
  return {
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model,
    content: [],
    stop_reason: null,
    usage: tokens,
  };
}

function stopReason({ cutOff, calls }: Reply): string {
  return cutOff ? "max_tokens" : calls?.length ? "tool_use" : "end_turn";
}

function parseOrEmpty(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}
