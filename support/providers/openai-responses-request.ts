import type { FunctionTool } from "./chat-completions.js";
import { overflows, repeatsIn, type Rule, unknownKeys } from "./checks.js";
import { countImages, imageAt, imagesIn } from "./images.js";
import {
  checkLength,
  checkName,
  checkTool,
  hasNoCacheMarkers,
  invalid,
  missing,
  notAmong,
  requestIsSmall,
  textIsWellFormed,
  unknown,
} from "./openai-checks.js";
import { verify } from "./signatures.js";
import { blocksOf, parseOr, type Piece, type Problems, type WireRequest } from "./wire.js";

export interface ResponsesBody {
  model: string;
  stream?: boolean;
  store?: boolean;
  include?: string[];
  instructions?: string;
  input: string | Item[];
  tools?: (FunctionTool & { type: string })[];
}

export interface Item {
  type?: string;
  id?: string;
  status?: string;
  role?: string;
  content?: string | Part[];
  summary?: Part[];
  encrypted_content?: string | null;
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: string | Part[];
}

export interface Part {
  type: string;
  text?: string;
  refusal?: string;
  annotations?: unknown[];
  image_url?: string;
}

type Request = WireRequest<ResponsesBody>;

/** The id of each reasoning item that was sent, with that of the item after it. Like OpenAI's store, it outlives a server. */
export const followers = new Map<string, string | undefined>();

export const RESPONSES_RULES: Rule<ResponsesBody>[] = [
  textIsWellFormed,
  requestIsSmall,
  hasNoCacheMarkers,
  toolsAreValid,
  itemsAreValid,
  partsSuitTheirRole,
  reasoningIsGenuine,
  reasoningKeepsItsFollower,
  callsArePaired,
  imagesAreReadable,
  inputFits,
];

const KINDS: Record<string, { idPrefix: string; fields: string[] }> = {
  message: { idPrefix: "msg", fields: ["role", "content", "phase"] },
  reasoning: { idPrefix: "rs", fields: ["summary", "content", "encrypted_content"] },
  function_call: { idPrefix: "fc", fields: ["call_id", "name", "arguments", "namespace", "caller", "async"] },
  function_call_output: { idPrefix: "fc", fields: ["call_id", "output", "name", "namespace", "caller"] },
};

function itemsOf({ input }: ResponsesBody): (Item & { type: string })[] {
  const items = typeof input === "string" ? [{ role: "user", content: input }] : input;
  return items.map((item) => ({ type: "message", ...item }));
}

export function* readResponses(body: ResponsesBody): Iterable<Piece> {
  if (body.instructions) yield { kind: "system", text: body.instructions };
  for (const tool of body.tools ?? []) yield { kind: "tool", name: tool.name ?? tool.type, definition: tool };
  for (const [index, item] of itemsOf(body).entries()) {
    const { type, role, name = "", arguments: args = "" } = item;
    const parts: Part[] = blocksOf(item.summary ?? item.content ?? item.output);
    const text = parts.flatMap((part) => part.text ?? part.refusal ?? []).join("\n");
    if (type === "message") yield { kind: role === "system" || role === "developer" ? "system" : "text", text };
    if (type === "reasoning") yield { kind: "thinking", text };
    if (type === "function_call") yield { kind: "call", name, args: parseOr(args, args) };
    if (type === "function_call_output") yield { kind: "result", text };
    for (const part of parts) {
      if (part.type === "input_image") yield imageAt(`input[${index}]`, part.image_url);
      if (part.type === "input_file") yield { kind: "document" };
    }
  }
}

function* toolsAreValid({ body: { tools = [] } }: Request): Problems {
  for (const [index, tool] of tools.entries()) if (tool.type === "function") yield* checkTool(tool, `tools[${index}]`);
}

function* itemsAreValid({ body }: Request): Problems {
  const items = itemsOf(body);
  for (const [index, item] of items.entries()) {
    const { type, id } = item;
    const path = `input[${index}]`;
    const kind = KINDS[type];
    if (!kind) continue;
    for (const key of unknownKeys(item, ["type", "id", "status", ...kind.fields])) yield unknown(`${path}.${key}`);
    if (id != null) yield* checkLength(id, `${path}.id`, 64);
    if (id != null && !id.startsWith(kind.idPrefix)) {
      yield invalid(
        "invalid_value",
        `Invalid '${path}.id': '${id}'. Expected an ID that begins with '${kind.idPrefix}'.`,
      );
    }
    if (type === "reasoning" && !item.summary) yield missing(`${path}.summary`);
    if (type.startsWith("function_call")) yield* checkLength(item.call_id, `${path}.call_id`, 64);
    if (type === "function_call") yield* checkName(item.name, `${path}.name`);
  }
  for (const id of repeatsIn(items.flatMap((item) => item.id ?? []))) {
    yield `Duplicate item found with id ${id}. Remove duplicate items from your input and try again.`;
  }
}

function* partsSuitTheirRole({ body }: Request): Problems {
  for (const { type, role, content, output } of itemsOf(body)) {
    const parts = type === "message" ? content : type === "function_call_output" ? output : undefined;
    const allowed = role === "assistant" ? ["output_text", "refusal"] : ["input_text", "input_image", "input_file"];
    for (const part of Array.isArray(parts) ? parts : []) {
      if (!allowed.includes(part.type)) yield notAmong(part.type, allowed);
    }
  }
}

function* reasoningIsGenuine({ body }: Request): Problems {
  for (const [index, { type, id, encrypted_content }] of itemsOf(body).entries()) {
    if (type !== "reasoning") continue;
    if (encrypted_content) {
      const claims = verify("openai", encrypted_content);
      if (claims && (!id || claims.id === id)) continue;
      yield invalid("invalid_encrypted_content", `The encrypted content for item ${id} could not be verified.`);
    } else if (!id) {
      yield missing(`input[${index}].id`);
    } else if (body.store === false) {
      const message = `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`;
      yield { status: 404, message };
    } else if (!followers.has(id)) {
      yield { status: 404, message: `Item with id '${id}' not found.` };
    }
  }
}

function* reasoningKeepsItsFollower({ body }: Request): Problems {
  const items = itemsOf(body);
  for (const [index, { type, id }] of items.entries()) {
    if (!id) continue;
    if (type === "reasoning") {
      const next = items[index + 1];
      // With `store: false` no item is looked up, so the follower need not have its id.
      const isFollowed =
        body.store === false
          ? next?.role === "assistant" || next?.type === "function_call"
          : next?.id !== undefined && next.id === followers.get(id);
      if (!isFollowed) yield `Item '${id}' of type 'reasoning' was provided without its required following item.`;
    }
    const [leader] = [...followers].find(([, follower]) => follower === id) ?? [];
    if (!leader || body.store === false || items[index - 1]?.id === leader) continue;
    yield `Item '${id}' of type '${type}' was provided without its required 'reasoning' item: '${leader}'.`;
  }
}

function* callsArePaired({ body }: Request): Problems {
  const items = itemsOf(body);
  const has = (among: Item[], type: string, callId?: string): boolean =>
    among.some((item) => item.type === type && item.call_id === callId);
  for (const [index, { type, call_id }] of items.entries()) {
    if (type === "function_call" && !has(items.slice(index), "function_call_output", call_id)) {
      yield `No tool output found for function call ${call_id}.`;
    }
    if (type === "function_call_output" && !has(items.slice(0, index), "function_call", call_id)) {
      yield `No tool call found for function call output with call_id ${call_id}.`;
    }
  }
}

function* imagesAreReadable(request: Request): Problems {
  if (request.options.blind && countImages(request) > 0) yield "Image inputs are not supported for this model.";
  if (imagesIn(request).every(({ actualType }) => actualType)) return;
  yield invalid(
    "invalid_value",
    "The image data you provided does not represent a valid image. Please check your input and try again with one of the supported image formats: ['image/jpeg', 'image/png', 'image/gif', 'image/webp'].",
  );
}

function* inputFits(request: Request): Problems {
  if (!overflows(request)) return;
  yield invalid(
    "context_length_exceeded",
    "Your input exceeds the context window of this model. Please adjust your input and try again.",
  );
}
