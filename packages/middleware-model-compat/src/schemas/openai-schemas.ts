import { type ModelRequest, withToolCalls } from "@deep/core";
import { fieldsOf, isRecord, mapSubschemas, type JsonSchema, withoutReferences } from "@deep/core/kit";
import type { ToolCall } from "@langchain/core/messages";
import type { Rule } from "../rule.js";
import { speaks, type Target } from "../target.js";
import { schemaRewriter, specOf, withTools } from "../tool-specs.js";

/** Strict mode refuses these. The tool still checks them. */
const REFUSED_KEYWORDS = new Set(
  `not if then else dependentRequired dependentSchemas propertyNames uniqueItems contains minProperties maxProperties
  default`.split(/\s+/),
);

const rewrite = schemaRewriter(toStrict);

/**
 * In strict mode every object is closed and every field required, so an optional one becomes nullable, and the model's
 * `null` is taken out again. The client makes all tools strict or none, so one with an open object turns the mode off.
 */
export const strictSchemas: Rule = {
  name: "strict-schemas",
  appliesTo: speaks("openai-chat", "openai-responses"),
  request(request, target) {
    if (strictnessOf(request, target) !== true) return request;
    return schemasOf(request).every(canBeStrict)
      ? withTools(request, request.tools.map(rewrite))
      : withoutStrictMode(request);
  },
  reply(reply, request, target) {
    if (strictnessOf(request, target) !== true) return reply;
    const mend = (call: ToolCall): ToolCall => {
      const { parameters = {} } = request.tools.map(specOf).find((spec) => spec?.name === call.name) ?? {};
      return { ...call, args: fieldsOf(withoutFillers(call.args, [withoutReferences(parameters)])) };
    };
    const calls = reply.tool_calls?.map(mend) ?? [];
    const isSame = JSON.stringify(calls) === JSON.stringify(reply.tool_calls ?? []);
    return isSame ? reply : withToolCalls(reply, calls, reply.invalid_tool_calls);
  },
};

/** Unless told otherwise, Responses makes optional fields required, and models then fill them with `0` and `""`. */
export const optionalArguments: Rule = {
  name: "optional-arguments",
  appliesTo: speaks("openai-responses"),
  request: (request, target) =>
    strictnessOf(request, target) === undefined && schemasOf(request).some(hasOptionalField)
      ? withoutStrictMode(request)
      : request,
};

function strictnessOf({ modelSettings }: ModelRequest, { client }: Target): unknown {
  const { defaultOptions, supportsStrictToolCalling } = fieldsOf(client);
  return modelSettings?.strict ?? fieldsOf(defaultOptions).strict ?? supportsStrictToolCalling;
}

function withoutStrictMode(request: ModelRequest): ModelRequest {
  return { ...request, modelSettings: { ...request.modelSettings, strict: false } };
}

function schemasOf({ tools }: ModelRequest): JsonSchema[] {
  return tools.map((tool) => specOf(tool)?.parameters).filter((schema) => schema !== undefined);
}

function childrenOf(schema: JsonSchema): JsonSchema[] {
  const children: JsonSchema[] = [];
  mapSubschemas(schema, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

function optionalFields({ properties, required }: JsonSchema): string[] {
  return Object.keys(fieldsOf(properties)).filter((key) => !Array.isArray(required) || !required.includes(key));
}

function hasOptionalField(schema: JsonSchema): boolean {
  return optionalFields(schema).length > 0 || childrenOf(schema).some(hasOptionalField);
}

function canBeStrict(schema: JsonSchema): boolean {
  const { type, anyOf, oneOf, allOf, $ref, properties, items, additionalProperties = false } = schema;
  const isOpen = type === "object" && (!properties || additionalProperties !== false);
  const isShapeless = !(type ?? anyOf ?? oneOf ?? $ref) || (type === "array" && !isRecord(items));
  return !isOpen && !isShapeless && !allOf && childrenOf(schema).every(canBeStrict);
}

function toStrict(given: JsonSchema): JsonSchema {
  const { oneOf, ...rest } = mapSubschemas(given, toStrict);
  const schema = Object.fromEntries(Object.entries(rest).filter(([key]) => !REFUSED_KEYWORDS.has(key)));
  if (oneOf) schema.anyOf = oneOf;
  if (!isRecord(schema.properties)) return schema;
  const properties = { ...schema.properties };
  for (const key of optionalFields(schema)) {
    if (!takesNull(fieldsOf(properties[key]))) properties[key] = { anyOf: [properties[key], { type: "null" }] };
  }
  return { ...schema, properties, required: Object.keys(properties), additionalProperties: false };
}

function choicesOf(schema: JsonSchema): JsonSchema[] {
  const choices = schema.anyOf ?? schema.oneOf;
  return Array.isArray(choices) ? choices.map(fieldsOf).flatMap(choicesOf) : [schema];
}

function takesNull(schema: JsonSchema): boolean {
  return choicesOf(schema).some(({ type }) => [type].flat().includes("null"));
}

/** The value without each `null` that none of its own schemas takes. */
function withoutFillers(value: unknown, schemas: JsonSchema[]): unknown {
  const choices = schemas.flatMap(choicesOf);
  if (Array.isArray(value))
    return value.map((item) =>
      withoutFillers(
        item,
        choices.map(({ items }) => fieldsOf(items)),
      ),
    );
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const own = choices.map(({ properties }) => fieldsOf(fieldsOf(properties)[key]));
    return item === null && !own.some(takesNull) ? [] : [[key, withoutFillers(item, own)]];
  });
  return Object.fromEntries(entries);
}
