import type { FunctionTool } from "./chat-completions.js";
import { findLoneSurrogate, MEGABYTE, walkSchema } from "./checks.js";
import { countImages } from "./images.js";
import type { Problems, Refusal, WireRequest } from "./wire.js";

// What OpenAI's two APIs check alike, and in the same words.

export const SERVER_ERROR = "The server had an error while processing your request. Sorry about that!";

export function openaiError({ status, message, code }: Refusal): { body: object } {
  const type = status >= 500 ? "server_error" : status === 429 ? "requests" : "invalid_request_error";
  return { body: { error: { message, type, param: null, code: code ?? null } } };
}

export function invalid(code: string, message: string): Refusal {
  return { status: 400, code, message };
}

export function missing(path: string): Refusal {
  return invalid("missing_required_parameter", `Missing required parameter: '${path}'.`);
}

export function unknown(path: string): Refusal {
  return invalid("unknown_parameter", `Unknown parameter: '${path}'.`);
}

export function notAmong(value: string, supported: string[]): Refusal {
  const list = new Intl.ListFormat("en").format(supported.map((name) => `'${name}'`));
  return invalid("invalid_value", `Invalid value: '${value}'. Supported values are: ${list}.`);
}

export function* checkLength(value: string | undefined, path: string, maxLength: number): Problems {
  if (value === undefined) return yield missing(path);
  if (value === "") {
    const expected = "Expected a string with minimum length 1, but got an empty string instead.";
    yield invalid("empty_string", `Invalid '${path}': empty string. ${expected}`);
  }
  if (value.length > maxLength) {
    const expected = `Expected a string with maximum length ${maxLength}, but got a string with length ${value.length} instead.`;
    yield invalid("string_above_max_length", `Invalid '${path}': string too long. ${expected}`);
  }
}

export function* checkName(name: string | undefined, path: string): Problems {
  yield* checkLength(name, path, 64);
  if (/^[\w-]+$/.test(name ?? "")) return;
  const expected = "Expected a string that matches the pattern '^[a-zA-Z0-9_-]+$'.";
  yield invalid("invalid_value", `Invalid '${path}': string does not match pattern. ${expected}`);
}

export function* checkTool({ name, parameters, strict }: FunctionTool, path: string): Problems {
  yield* checkName(name, `${path}.name`);
  if (!parameters || (!strict && Object.keys(parameters).length === 0)) return;
  const bad = (why: string): Refusal =>
    invalid("invalid_function_parameters", `Invalid schema for function '${name}': ${why}`);
  if (parameters.type !== "object") {
    yield bad(`schema must be a JSON Schema of 'type: "object"', got 'type: "${String(parameters.type ?? "None")}"'.`);
  }
  for (const [schema, keys] of walkSchema(parameters)) {
    const where = `In context=(${keys.map((key) => `'${key}'`).join(", ")}),`;
    if (schema.type === "array" && !schema.items) yield bad(`${where} array schema missing items.`);
    if (!strict) continue;
    for (const keyword of ["oneOf", "allOf", "propertyNames"]) {
      if (keyword in schema) yield bad(`${where} '${keyword}' is not permitted.`);
    }
    if (!(schema.type ?? schema.anyOf) && !("$ref" in schema)) yield bad(`${where} schema must have a 'type' key.`);
    if (![schema.type].flat().includes("object")) continue;
    if (schema.additionalProperties !== false) {
      yield bad(`${where} 'additionalProperties' is required to be supplied and to be false.`);
    }
    for (const key of Object.keys(schema.properties ?? {})) {
      if (schema.required?.includes(key)) continue;
      yield bad(
        `${where} 'required' is required to be supplied and to be an array including every key in properties. Missing '${key}'.`,
      );
    }
  }
}

export function* textIsWellFormed(request: WireRequest<object>): Problems {
  if (findLoneSurrogate(request) < 0) return;
  const message = "Invalid body: failed to parse JSON value. Please check the value to ensure it is valid JSON.";
  yield invalid("invalid_json", message);
}

export function* hasNoCacheMarkers({ raw }: WireRequest<object>): Problems {
  if (raw.includes('"cache_control":')) yield unknown("cache_control");
}

export function* requestIsSmall(request: WireRequest<object>): Problems {
  if (countImages(request) > 500) yield "Too many images in request. Max is 500.";
  if (request.raw.length <= 50 * MEGABYTE) return;
  const megabytes = (request.raw.length / MEGABYTE).toFixed(2);
  yield `Total image size is ${megabytes}MB, which exceeds the allowed limit of 50MB.`;
}
