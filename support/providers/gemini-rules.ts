import {
  findLoneSurrogate,
  isObject,
  MEGABYTE,
  overflows,
  repeatsIn,
  type Rule,
  type Schema,
  unknownKeys,
} from "./checks.js";
import { declarationsOf, type GeminiBody, type Part } from "./gemini-request.js";
import { countImages, imagesIn } from "./images.js";
import { verify } from "./signatures.js";
import type { Problems, WireRequest } from "./wire.js";

type Request = WireRequest<GeminiBody>;

export const GEMINI_RULES: Rule<GeminiBody>[] = [
  payloadIsReadable,
  toolsAreValid,
  partsAreValid,
  callsArePaired,
  signaturesAreGenuine,
  currentCallsAreSigned,
  userSpeaksLast,
  imagesAreAccepted,
  inputFits,
];

const DATA_FIELDS = [
  "text",
  "inlineData",
  "fileData",
  "functionCall",
  "functionResponse",
  "executableCode",
  "codeExecutionResult",
  "toolCall",
  "toolResponse",
];
const PART_FIELDS = [...DATA_FIELDS, "thought", "thoughtSignature", "partMetadata", "videoMetadata", "mediaResolution"];
const SCHEMA_FIELDS = [
  "type",
  "format",
  "title",
  "description",
  "nullable",
  "enum",
  "default",
  "example",
  "anyOf",
  "oneOf",
  "allOf",
  "properties",
  "required",
  "propertyOrdering",
  "minProperties",
  "maxProperties",
  "items",
  "minItems",
  "maxItems",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "pattern",
];
/** Google documents these for calls that Gemini did not make. */
const DUMMY_SIGNATURES = ["skip_thought_signature_validator", "context_engineering_is_the_way_to_go"];
/** `@langchain/google-genai` sends a signature that it once got from Gemini, for any call that has none. */
const BORROWED_SIGNATURE_START = "ErYCCrMCAdHtim9kOoOkrPiCNVsmlpMI";

function unknownName(name: string, path: string, why = "Cannot find field."): string {
  return `Invalid JSON payload received. Unknown name "${name}" at '${path}': ${why}`;
}

function* payloadIsReadable(request: Request): Problems {
  if (request.raw.length > 20 * MEGABYTE) yield "Request payload size exceeds the limit: 20971520 bytes.";
  if (findLoneSurrogate(request) >= 0) yield "Invalid JSON payload received. Missing low surrogate.";
}

function* toolsAreValid({ body }: Request): Problems {
  const declarations = declarationsOf(body);
  for (const [index, { name, parameters }] of declarations.entries()) {
    const path = `tools[0].function_declarations[${index}]`;
    if (parameters) yield* checkSchema(parameters, `${path}.parameters`);
    if (/^[a-zA-Z_][\w.:-]{0,127}$/.test(name)) continue;
    yield `* GenerateContentRequest.${path}.name: Invalid function name. Must start with a letter or an underscore. Must be alphameric (a-z, A-Z, 0-9), underscores (_), dots (.), colons (:), or dashes (-), with a maximum length of 128.\n`;
  }
  for (const name of repeatsIn(declarations.map((tool) => tool.name))) {
    yield `Duplicate function declaration found: ${name}`;
  }
}

/** `parameters` is a protobuf message, not JSON Schema. `parametersJsonSchema` takes anything. */
function* checkSchema(schema: Schema, path: string): Problems {
  const { type, items, properties = {}, required = [] } = schema;
  for (const key of unknownKeys(schema, SCHEMA_FIELDS)) yield unknownName(key, path);
  if (Array.isArray(type)) yield unknownName("type", path, "Proto field is not repeating, cannot start list.");
  if (Array.isArray(items)) yield unknownName("items", path, "Proto field is not repeating, cannot start list.");
  if (/^array$/i.test(String(type)) && !items) yield `* GenerateContentRequest.${path}.items: missing field.\n`;
  for (const [index, value] of (schema.enum ?? []).entries()) {
    if (typeof value !== "string") yield `Invalid value at '${path}.enum[${index}]' (TYPE_STRING), ${String(value)}`;
  }
  for (const [index, key] of required.entries()) {
    if (!(key in properties)) yield `* GenerateContentRequest.${path}.required[${index}]: property is not defined\n`;
  }

  if (items) yield* checkSchema(items, `${path}.items`);
  for (const [index, child] of Object.values(properties).entries()) {
    yield* checkSchema(child, `${path}.properties[${index}].value`);
  }
  for (const [name, options] of Object.entries({ any_of: schema.anyOf, one_of: schema.oneOf, all_of: schema.allOf })) {
    for (const [index, child] of (options ?? []).entries()) yield* checkSchema(child, `${path}.${name}[${index}]`);
  }
}

function* partsAreValid({ body: { contents = [] } }: Request): Problems {
  if (contents.length === 0) yield "* GenerateContentRequest.contents: contents is not specified\n";
  for (const [index, { role = "user", parts = [] }] of contents.entries()) {
    if (!["user", "model", "function"].includes(role)) yield "Please use a valid role: user, model.";
    if (parts.length === 0) {
      yield `* GenerateContentRequest.contents[${index}].parts: contents.parts must not be empty.\n`;
    }
    for (const [position, part] of parts.entries()) yield* checkPart(part, `contents[${index}].parts[${position}]`);
  }
}

function* checkPart(part: Part, path: string): Problems {
  const { functionCall: call, functionResponse: response } = part;
  const field = `* GenerateContentRequest.${path}`;
  for (const key of unknownKeys(part, PART_FIELDS)) yield unknownName(key, path);
  for (const key of unknownKeys(call ?? {}, ["id", "name", "args"])) yield unknownName(key, `${path}.function_call`);
  if (!DATA_FIELDS.some((key) => key in part)) {
    yield `${field}.data: required oneof field 'data' must have one initialized field\n`;
  }
  if (call && !call.name) yield `${field}.function_call.name: Name cannot be empty.\n`;
  if (response && !response.name) yield `${field}.function_response.name: Name cannot be empty.\n`;
  if (call && !isObject(call.args ?? {})) {
    yield `Invalid value at '${path}.function_call.args' (type.googleapis.com/google.protobuf.Struct), ${JSON.stringify(call.args)}`;
  }
}

function* callsArePaired({ body: { contents = [] } }: Request): Problems {
  const turns: { role?: string; calls: number; responses: number }[] = [];
  for (const { role, parts = [] } of contents) {
    const calls = parts.filter((part) => part.functionCall).length;
    const responses = parts.filter((part) => part.functionResponse).length;
    const last = turns.at(-1);
    // `@langchain/google-genai` sends each response as a turn of its own. Vertex refuses that, but reports about
    // the Gemini API differ, so they count as one here.
    if (responses > 0 && last?.responses) last.responses += responses;
    else turns.push({ role, calls, responses });
  }
  for (const [index, { calls, responses }] of turns.entries()) {
    const [previous, next] = [turns[index - 1], turns[index + 1]];
    if (calls > 0 && (!previous || previous.role === "model")) {
      yield "Please ensure that function call turn comes immediately after a user turn or after a function response turn.";
    }
    if (responses > 0 && !previous?.calls) {
      yield "Please ensure that function response turn comes immediately after a function call turn.";
    }
    if (calls > 0 && next?.responses !== calls) {
      yield "Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.";
    }
  }
}

function* signaturesAreGenuine({ body: { contents = [] } }: Request): Problems {
  for (const { thoughtSignature: signature } of contents.flatMap(({ parts = [] }) => parts)) {
    if (!signature || verify("gemini", signature) || signature.startsWith(BORROWED_SIGNATURE_START)) continue;
    if (DUMMY_SIGNATURES.some((dummy) => signature === dummy || signature === btoa(dummy))) continue;
    yield "Corrupted thought signature.";
  }
}

/** The current turn began at the last message from the user that is not a function's response. */
function* currentCallsAreSigned({ body: { contents = [] }, options }: Request): Problems {
  if (!options.thinking) return;
  const start = contents.findLastIndex(
    ({ role, parts = [] }) => role !== "model" && !parts.some((part) => part.functionResponse),
  );
  for (const [index, { parts = [] }] of contents.entries()) {
    const first = parts.find((part) => part.functionCall);
    if (index < start || !first || first.thoughtSignature) continue;
    yield `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${first.functionCall?.name}\` , position ${index + 1}. Please refer to https://ai.google.dev/gemini-api/docs/thought-signatures for more details.`;
  }
}

function* userSpeaksLast({ body, options }: Request): Problems {
  if (!options.thinking || body.contents?.at(-1)?.role !== "model") return;
  yield "Requests ending with a model turn are not supported.";
}

function* imagesAreAccepted(request: Request): Problems {
  const model = /models\/[^:]+/.exec(request.url)?.[0];
  if (request.options.blind && countImages(request) > 0) yield `Image input modality is not enabled for ${model}`;
  if (imagesIn(request).every(({ actualType }) => actualType)) return;
  yield "Unable to process input image. Please retry or report in https://developers.generativeai.google/guide/troubleshooting";
}

function* inputFits(request: Request): Problems {
  if (!overflows(request)) return;
  yield `The input token count (${request.tokens}) exceeds the maximum number of tokens allowed (${request.options.windowTokens}).`;
}
