import { applyRules } from "./checks.js";
import { openaiError, SERVER_ERROR } from "./openai-checks.js";
import {
  followers,
  type Item,
  type Part,
  readResponses,
  RESPONSES_RULES,
  type ResponsesBody,
} from "./openai-responses-request.js";
import { sign } from "./signatures.js";
import { type CountedReply, halves, namedEvent, newId, partsOf, type Reply, type WireFormat } from "./wire.js";

type Event = [type: string, fields: object];

/** OpenAI's Responses API. */
export const responses: WireFormat<ResponsesBody> = {
  endings: ["refusal", "filter", "error"],
  isStreamed: ({ body }) => body.stream === true,
  read: readResponses,
  problemsWith: (request) => applyRules(RESPONSES_RULES, request),
  error: openaiError,
  whole: (reply, { body }) => responseOf(reply, body),

  events(reply, { body }) {
    const response = responseOf(reply, body);
    const started = {
      ...response,
      status: "in_progress",
      output: [],
      usage: null,
      error: null,
      incomplete_details: null,
    };
    const events: Event[] = [
      ["created", { response: started }],
      ...response.output.flatMap(eventsOf),
      [response.status, { response }],
    ];
    const written = events.map(([type, fields], sequence_number) =>
      namedEvent(`response.${type}`, { sequence_number, ...fields }),
    );
    return { content: written.slice(0, -1), ending: written.slice(-1) };
  },
};

function responseOf(reply: CountedReply, body: ResponsesBody): { status: string; output: Item[] } {
  const { inputTokens, outputTokens } = reply.usage;
  const reason = reply.ending === "filter" ? "content_filter" : reply.cutOff ? "max_output_tokens" : undefined;
  const details = {
    id: newId("resp_"),
    object: "response",
    created_at: 1,
    model: body.model,
    error: reply.ending === "error" ? { code: "server_error", message: SERVER_ERROR } : null,
    incomplete_details: reason ? { reason } : null,
    usage: {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: inputTokens + outputTokens,
    },
  };
  const status = details.error ? "failed" : reason ? "incomplete" : "completed";
  return { ...details, status, output: outputOf(reply, body) };
}

function outputOf(reply: Reply, { include, store }: ResponsesBody): Item[] {
  const refuses = reply.ending === "refusal";
  const text = reply.text ?? (refuses ? "I'm sorry, I can't help with that." : undefined);
  const encrypts = store === false || include?.includes("reasoning.encrypted_content");
  const output = Array.from(
    partsOf({ ...reply, text }, () => newId("call_")),
    (part): Item => {
      if ("thinking" in part) {
        const id = newId("rs_");
        const summary = part.thinking ? [{ type: "summary_text", text: part.thinking }] : [];
        return { type: "reasoning", id, summary, ...(encrypts && { encrypted_content: sign("openai", { id }) }) };
      }
      const status = "completed";
      if ("name" in part) {
        return {
          type: "function_call",
          id: newId("fc_"),
          status,
          call_id: part.id,
          name: part.name,
          arguments: part.text,
        };
      }
      const said = refuses
        ? { type: "refusal", refusal: part.text }
        : { type: "output_text", text: part.text, annotations: [] };
      return { type: "message", id: newId("msg_"), status, role: "assistant", content: [said] };
    },
  );
  for (const [index, { type, id = "" }] of output.entries()) {
    if (type === "reasoning") followers.set(id, output[index + 1]?.id);
  }
  return output;
}

function eventsOf(item: Item, output_index: number): Event[] {
  const at = { item_id: item.id, output_index };
  const written = (name: string, field: string, text: string, place: object): Event[] => [
    ...halves(text).map((delta): Event => [`${name}.delta`, { ...place, delta }]),
    [`${name}.done`, { ...place, [field]: text }],
  ];
  const partEvents = (part: Part): Event[] => {
    const isSummary = part.type === "summary_text";
    const place = { ...at, [isSummary ? "summary_index" : "content_index"]: 0 };
    const holder = isSummary ? "reasoning_summary_part" : "content_part";
    const field = part.type === "refusal" ? "refusal" : "text";
    return [
      [`${holder}.added`, { ...place, part: { ...part, [field]: "" } }],
      ...written(isSummary ? "reasoning_summary_text" : part.type, field, part[field] ?? "", place),
      [`${holder}.done`, { ...place, part }],
    ];
  };

  const parts = item.summary ?? item.content;
  const inside = Array.isArray(parts)
    ? parts.flatMap(partEvents)
    : written("function_call_arguments", "arguments", item.arguments ?? "", at);
  const blank = item.summary
    ? { summary: [] }
    : { status: "in_progress", ...(parts ? { content: [] } : { arguments: "" }) };
  return [
    ["output_item.added", { output_index, item: { ...item, ...blank } }],
    ...inside,
    ["output_item.done", { output_index, item }],
  ];
}
