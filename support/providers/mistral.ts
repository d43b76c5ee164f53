import {
  type ChatBody,
  type ChatPart,
  completionOf,
  DONE,
  readChat,
  startChunks,
  usageOf,
} from "./chat-completions.js";
import { applyRules, findLoneSurrogate, MEGABYTE, overflows, repeatsIn, type Rule, unknownKeys } from "./checks.js";
import { countImages, imagesIn } from "./images.js";
import {
  blocksOf,
  callsOf,
  halves,
  newId,
  parseOr,
  type Problems,
  type Refusal,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

type Request = WireRequest<ChatBody>;

const CODES: Record<string, string> = {
  invalid_request_invalid_args: "3051",
  invalid_request_message_order: "3230",
  invalid_request_assistant_message: "3240",
  invalid_function_call: "3280",
  invalid_request_file: "3310",
};
/** Fields that OpenAI's client can send, and that Mistral does not have. */
const FOREIGN_FIELDS = ["max_completion_tokens", "store", "user", "seed", "logit_bias", "cache_control"];
const MESSAGE_FIELDS: Record<string, string[]> = {
  assistant: ["tool_calls", "prefix"],
  tool: ["tool_call_id", "name"],
};
const CHUNK_FIELDS: Record<string, string[]> = {
  text: ["text"],
  image_url: ["image_url"],
  document_url: ["document_url", "document_name"],
  file: ["file_id"],
  input_audio: ["input_audio"],
  reference: ["reference_ids"],
  thinking: ["thinking", "signature", "closed"],
};
const NEXT_ROLES: Record<string, string[]> = {
  system: ["system", "user", "assistant"],
  user: ["system", "user", "assistant"],
  assistant: ["user", "assistant", "tool"],
  tool: ["assistant", "tool"],
};
const RULES: Rule<ChatBody>[] = [
  textIsWellFormed,
  fieldsAreKnown,
  assistantSaysSomething,
  namesAndIdsAreValid,
  rolesAreInOrder,
  callsArePaired,
  imagesAreAccepted,
  promptFits,
];

/** Mistral's chat completions, which look like OpenAI's and are checked more strictly. */
export const mistral: WireFormat<ChatBody> = {
  endings: ["window", "error"],
  isStreamed: ({ body }) => body.stream === true,
  read: readChat,
  problemsWith: (request) => applyRules(RULES, request),

  error({ status, message, code: type = status === 429 ? "rate_limited" : "invalid_request_error" }) {
    // A request that does not fit the schema gets an object for a message.
    const said = status === 422 ? parseOr(message, message) : message;
    return { body: { object: "error", message: said, type, param: null, code: CODES[type] ?? null } };
  },

  whole(reply, { body }) {
    const { thinking, text = "" } = reply;
    const content = thinking ? [thinkingChunk(thinking), ...(text ? blocksOf(text) : [])] : text;
    return completionOf(body.model, reply, { content, tool_calls: toolCallsOf(reply) ?? null }, finishReason(reply));
  },

  events(reply, { body }) {
    const chunk = startChunks(body.model);
    const thinking = halves(reply.thinking ?? "").map((half) => chunk({ content: [thinkingChunk(half)] }));
    const text = halves(reply.text ?? "").map((content) => chunk({ content }));
    // Calls come whole, in the last chunk.
    const last = chunk({ content: "", tool_calls: toolCallsOf(reply) }, finishReason(reply), { usage: usageOf(reply) });
    return { content: [chunk({ role: "assistant", content: "" }), ...thinking, ...text], ending: [last, DONE] };
  },
};

function thinkingChunk(text: string): object {
  return { type: "thinking", thinking: [{ type: "text", text }] };
}

function toolCallsOf(reply: Reply): object[] | undefined {
  const calls = callsOf(reply, () => newId("", 9));
  if (calls.length === 0) return undefined;
  return calls.map(({ id, name, text }, index) => ({ id, function: { name, arguments: text }, index }));
}

function finishReason({ ending, cutOff, calls }: Reply): string {
  if (ending) return ending === "window" ? "model_length" : "error";
  return cutOff ? "length" : calls?.length ? "tool_calls" : "stop";
}

function refusal(code: string, message: string): Refusal {
  return { status: 400, code, message };
}

function misfit(type: string, msg: string, ...path: (string | number)[]): Refusal {
  return { status: 422, message: JSON.stringify({ detail: [{ type, loc: ["body", ...path], msg }] }) };
}

function* textIsWellFormed(request: Request): Problems {
  if (findLoneSurrogate(request) >= 0) yield "There was an error parsing the body";
}

function* fieldsAreKnown({ body }: Request): Problems {
  const extra = (...path: (string | number)[]): Refusal =>
    misfit("extra_forbidden", "Extra inputs are not permitted", ...path);
  const badTag = (tag: string, key: string, known: object): string =>
    `Input tag '${tag}' found using '${key}' does not match any of the expected tags: '${Object.keys(known).join("', '")}'`;

  for (const key of FOREIGN_FIELDS) if (key in body) yield extra(key);
  for (const [index, message] of body.messages.entries()) {
    const { role } = message;
    const path = ["messages", index, role];
    if (!NEXT_ROLES[role]) yield misfit("union_tag_invalid", badTag(role, "role", NEXT_ROLES), "messages", index);
    for (const key of unknownKeys(message, ["role", "content", ...(MESSAGE_FIELDS[role] ?? [])])) {
      yield extra(...path, key);
    }
    const parts: ChatPart[] = blocksOf(message.content);
    for (const [position, part] of parts.entries()) {
      const fields = CHUNK_FIELDS[part.type];
      const at = [...path, "content", position];
      if (!fields) yield misfit("union_tag_invalid", badTag(part.type, "type", CHUNK_FIELDS), ...at);
      for (const key of unknownKeys(part, ["type", ...(fields ?? [])])) yield extra(...at, part.type, key);
      if (part.type === "thinking" && !Array.isArray(part.thinking)) {
        yield misfit("list_type", "Input should be a valid list", ...at, "thinking", "thinking");
      }
    }
  }
}

function* assistantSaysSomething({ body }: Request): Problems {
  for (const { role, content, tool_calls } of body.messages) {
    if (role !== "assistant" || content?.length || tool_calls?.length) continue;
    const message = "Assistant message must have either content or tool_calls, but not none.";
    yield refusal("invalid_request_assistant_message", message);
  }
}

function* namesAndIdsAreValid({ body, pieces }: Request): Problems {
  for (const piece of pieces) {
    if (!("name" in piece) || /^[\w-]{1,64}$/.test(piece.name)) continue;
    const message = `Function name was ${piece.name} but must be a-z, A-Z, 0-9, or contain underscores and dashes, with a maximum length of 64.`;
    yield refusal("invalid_function_call", message);
  }
  for (const { tool_calls, tool_call_id } of body.messages) {
    const ids = tool_calls?.map(({ id }) => id) ?? [];
    for (const id of tool_call_id === undefined ? ids : [tool_call_id]) {
      if (/^[a-zA-Z0-9]{9}$/.test(id ?? "")) continue;
      yield refusal("invalid_function_call", `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`);
    }
    if (repeatsIn(ids).length > 0) {
      yield refusal("invalid_request_message_order", "Duplicate tool call id in assistant message");
    }
  }
}

function* rolesAreInOrder({ body: { messages } }: Request): Problems {
  const last = messages.at(-1);
  const isPrefix = last !== undefined && "prefix" in last && last.prefix === true;
  if (last?.role !== "user" && last?.role !== "tool" && !isPrefix) {
    const message = `Expected last role User or Tool (or Assistant with prefix True) for serving but got ${last?.role}`;
    yield refusal("invalid_request_message_order", message);
  }
  for (const [index, { role }] of messages.entries()) {
    const previous = messages[index - 1]?.role;
    if (!previous || NEXT_ROLES[previous]?.includes(role)) continue;
    yield refusal("invalid_request_message_order", `Unexpected role '${role}' after role '${previous}'`);
  }
}

function* callsArePaired({ body }: Request): Problems {
  let open: string[] = [];
  for (const { role, tool_calls, tool_call_id = "" } of body.messages) {
    if (role === "tool") {
      if (!open.includes(tool_call_id)) {
        yield refusal("invalid_request_message_order", `Unexpected tool call id ${tool_call_id} in tool results`);
      }
      open = open.filter((id) => id !== tool_call_id);
      continue;
    }
    if (open.length > 0) break;
    open = tool_calls?.map(({ id }) => id) ?? [];
  }
  if (open.length === 0) return;
  yield refusal("invalid_request_message_order", "Not the same number of function calls and responses");
}

function* imagesAreAccepted(request: Request): Problems {
  const count = countImages(request);
  if (request.options.blind && count > 0) {
    yield refusal("invalid_request_invalid_args", "Image input is not enabled for this model");
  }
  if (count > 8) {
    yield refusal("invalid_request_invalid_args", "Total number of images exceeds the maximum allowed of 8.");
  }
  for (const { data, mediaType, actualType, bytes } of imagesIn(request)) {
    const image = `Image 'data:${mediaType};base64,${data.slice(0, 20)}...'`;
    if (!actualType) yield refusal("invalid_request_file", `${image} could not be loaded as a valid image.`);
    if (bytes > 10 * MEGABYTE) yield refusal("invalid_request_file", `${image} exceeds the maximum size of 10MB.`);
  }
}

function* promptFits(request: Request): Problems {
  if (!overflows(request)) return;
  const message = `Prompt contains ${request.tokens} tokens and 0 draft tokens, too large for model with ${request.options.windowTokens} maximum context length`;
  yield refusal("invalid_request_invalid_args", message);
}
