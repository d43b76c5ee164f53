import {
  type ChatBody,
  type ChatPart,
  completionOf,
  DONE,
  readChat,
  startChunks,
  usageOf,
} from "./chat-completions.js";
import { applyRules, isObject, overflows, repeatsIn, type Rule } from "./checks.js";
import { countImages, imagesIn } from "./images.js";
import {
  checkLength,
  checkName,
  checkTool,
  hasNoCacheMarkers,
  invalid,
  missing,
  notAmong,
  openaiError,
  requestIsSmall,
  SERVER_ERROR,
  textIsWellFormed,
} from "./openai-checks.js";
import {
  blocksOf,
  callsOf,
  dataEvent,
  halves,
  newId,
  type Problems,
  type Reply,
  type WireFormat,
  type WireRequest,
} from "./wire.js";

type Request = WireRequest<ChatBody>;

const PART_TYPES: Record<string, string[]> = {
  user: ["text", "image_url", "input_audio", "file"],
  assistant: ["text", "refusal"],
};
const RULES: Rule<ChatBody>[] = [
  textIsWellFormed,
  requestIsSmall,
  hasNoCacheMarkers,
  toolsAreValid,
  messagesHaveContent,
  partsSuitTheirRole,
  callsAreValid,
  callsArePaired,
  imagesAreReadable,
  promptFits,
];

/** The Chat Completions API. */
export const openai: WireFormat<ChatBody> = {
  endings: ["refusal", "filter", "error"],
  failuresWhenWhole: { error: { status: 500, message: SERVER_ERROR } },
  isStreamed: ({ body }) => body.stream === true,
  read: readChat,
  problemsWith: (request) => applyRules(RULES, request),
  error: openaiError,

  whole(reply, { body }) {
    const calls = callsOf(reply, () => newId("call_")).map(({ id, name, text }) => ({
      id,
      type: "function",
      function: { name, arguments: text },
    }));
    const [field, text] = speechOf(reply);
    const message = { content: null, refusal: null, [field]: text, ...(calls.length > 0 && { tool_calls: calls }) };
    return completionOf(body.model, reply, message, finishReason(reply));
  },

  events(reply, { body }) {
    const chunk = startChunks(body.model);
    const calls = callsOf(reply, () => newId("call_")).flatMap(({ id, name, text }, index) => [
      chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(text).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
    ]);
    const [field, text] = speechOf(reply);
    const speech = halves(text ?? "").map((half) => chunk({ [field]: half }));
    const ending =
      reply.ending === "error"
        ? [dataEvent(openaiError({ status: 500, message: SERVER_ERROR }).body)]
        : [chunk({}, finishReason(reply)), chunk(undefined, undefined, { usage: usageOf(reply) }), DONE];
    return { content: [chunk({ role: "assistant", content: "" }), ...speech, ...calls], ending };
  },
};

function speechOf({ ending, text, calls }: Reply): [field: string, text: string | null] {
  if (ending === "refusal") return ["refusal", text ?? "I'm sorry, I can't help with that."];
  return ["content", text ?? (calls?.length ? null : "")];
}

function finishReason({ ending, cutOff, calls }: Reply): string {
  if (ending === "filter") return "content_filter";
  return cutOff ? "length" : calls?.length && !ending ? "tool_calls" : "stop";
}

function* toolsAreValid({ body: { tools = [] } }: Request): Problems {
  if (tools.length > 128) {
    yield `Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length ${tools.length} instead.`;
  }
  for (const [index, tool] of tools.entries()) {
    if (tool.function) yield* checkTool(tool.function, `tools[${index}].function`);
    else if (tool.type !== "custom") yield missing(`tools[${index}].function`);
  }
}

function* messagesHaveContent({ body }: Request): Problems {
  const empty = "empty array. Expected an array with minimum length 1, but got an empty array instead.";
  for (const [index, { content, tool_calls }] of body.messages.entries()) {
    if (tool_calls?.length === 0) yield invalid("empty_array", `Invalid 'messages[${index}].tool_calls': ${empty}`);
    if (tool_calls) continue;
    if (content == null) yield "Invalid value for 'content': expected a string, got null.";
    if (Array.isArray(content) && content.length === 0) {
      yield invalid("empty_array", `Invalid 'messages[${index}].content': ${empty}`);
    }
  }
}

function* partsSuitTheirRole({ body }: Request): Problems {
  for (const [index, { role, content }] of body.messages.entries()) {
    const parts: ChatPart[] = blocksOf(content);
    const allowed = PART_TYPES[role] ?? ["text"];
    for (const [position, { type, image_url, file }] of parts.entries()) {
      const path = `messages[${index}].content[${position}]`;
      if (type === "image_url" && role !== "user") {
        yield `Invalid 'messages[${index}]'. Image URLs are only allowed for messages with role 'user', but this message with role '${role}' contains an image URL.`;
      }
      if (!allowed.includes(type)) yield notAmong(type, allowed);
      if (type === "image_url" && !isObject(image_url)) {
        yield `Invalid type for '${path}.image_url': expected an object, but got a string instead.`;
      }
      if (type === "file" && !(file?.file_id ?? file?.filename)) yield missing(`${path}.file.file_id`);
    }
  }
}

function* callsAreValid({ body }: Request): Problems {
  for (const [index, { tool_calls = [] }] of body.messages.entries()) {
    for (const [position, call] of tool_calls.entries()) {
      const path = `messages[${index}].tool_calls[${position}]`;
      yield* checkLength(call.id, `${path}.id`, 40);
      yield* checkName(call.function.name, `${path}.function.name`);
    }
    for (const id of repeatsIn(tool_calls.map((call) => call.id))) {
      yield `Invalid parameter: Duplicate value for 'tool_call_id' of '${id}', in messages[${index}].`;
    }
  }
}

function* callsArePaired({ body }: Request): Problems {
  let open: string[] = [];
  for (const { role, tool_calls = [], tool_call_id } of body.messages) {
    if (role !== "tool") {
      if (open.length > 0) break;
      open = tool_calls.map(({ id }) => id);
    } else if (open.length === 0) {
      // The misspelling is OpenAI's.
      yield "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.";
    } else if (!open.some((id) => id === tool_call_id)) {
      yield `Invalid parameter: 'tool_call_id' of '${tool_call_id}' not found in 'tool_calls' of previous message.`;
    } else {
      open = open.filter((id) => id !== tool_call_id);
    }
  }
  if (open.length === 0) return;
  yield `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${open.join(", ")}`;
}

function* imagesAreReadable(request: Request): Problems {
  if (request.options.blind && countImages(request) > 0) {
    yield "Invalid content type. image_url is only supported by certain models.";
  }
  if (imagesIn(request).every(({ actualType }) => actualType)) return;
  yield invalid(
    "invalid_image_format",
    "You uploaded an unsupported image. Please make sure your image has of one the following formats: ['png', 'jpeg', 'gif', 'webp'].",
  );
}

function* promptFits(request: Request): Problems {
  if (!overflows(request)) return;
  yield invalid(
    "context_length_exceeded",
    `This model's maximum context length is ${request.options.windowTokens} tokens. However, your messages resulted in ${request.tokens} tokens. Please reduce the length of the messages.`,
  );
}
