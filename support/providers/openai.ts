import {
  blocksOf,
  callsOf,
  countCacheMarkers,
  DEFAULT_USAGE,
  halves,
  newId,
  type Reply,
  type WireFormat,
} from "./wire.js";

const PART_TYPES: Record<string, string[]> = {
  user: ["text", "image_url", "input_audio", "file"],
  assistant: ["text", "refusal"],
};

/** The Chat Completions API. */
export const openai: WireFormat = {
  problemWith(body) {
    if (countCacheMarkers(body) > 0) return "Unknown parameter: cache_control.";
    let open: string[] = [];
    for (const message of body.messages) {
      const { role, tool_calls = [], tool_call_id = "" } = message;
      const badPart = blocksOf(message).find(({ type }) => !(PART_TYPES[role] ?? ["text"]).includes(type));
      if (badPart) return `A message with role '${role}' cannot have a part of type '${badPart.type}'.`;
      if (role === "tool") {
        if (!open.includes(tool_call_id)) return `No preceding tool call has the id '${tool_call_id}'.`;
        open = open.filter((id) => id !== tool_call_id);
        continue;
      }
      if (open.length > 0) break;
      open = tool_calls.map(({ id }) => id);
      if (open.some((id) => !id || id.length > 40)) return "A tool call's id must have 1 to 40 characters.";
      if (new Set(open).size < open.length) return "Tool call ids must be unique.";
    }
    return open.length > 0 ? `These tool calls have no response: ${open.join(", ")}.` : undefined;
  },

  error: ({ status, message = `Status ${status}.`, code = null }) => ({
    error: { message, type: "error", param: null, code },
  }),

  whole(reply, { model }) {
    const calls = callsOf(reply, "call_").map(({ id, name, text }) => ({
      id,
      type: "function",
      function: { name, arguments: text },
    }));
    const message = { role: "assistant", content: reply.text ?? null, ...(calls.length > 0 && { tool_calls: calls }) };
    const choices = [{ index: 0, message, finish_reason: finishReason(reply) }];
    return { id: newId("chatcmpl-"), object: "chat.completion", model, choices, usage: usageOf(reply) };
  },

  events(reply, { model }) {
    const head = { id: newId("chatcmpl-"), object: "chat.completion.chunk", model };
    const event = (fields: object): string => `data: ${JSON.stringify({ ...head, ...fields })}\n\n`;
    const delta = (fields: object, finish_reason: string | null = null): string =>
      event({ choices: [{ index: 0, delta: fields, finish_reason }] });
    const calls = callsOf(reply, "call_").flatMap(({ id, name, text }, index) => [
      delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(text).map((half) => delta({ tool_calls: [{ index, function: { arguments: half } }] })),
    ]);
    return {
      content: [
        delta({ role: "assistant", content: "" }),
        ...halves(reply.text ?? "").map((content) => delta({ content })),
        ...calls,
      ],
      ending: [delta({}, finishReason(reply)), event({ choices: [], usage: usageOf(reply) }), "data: [DONE]\n\n"],
    };
  },
};

function finishReason({ cutOff, calls }: Reply): string {
  return cutOff ? "length" : calls?.length ? "tool_calls" : "stop";
}

function usageOf({ usage: { inputTokens, outputTokens } = DEFAULT_USAGE }: Reply): object {
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
}
