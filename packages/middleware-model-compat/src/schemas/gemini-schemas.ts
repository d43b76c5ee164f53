import { fieldsOf, isRecord, mapSubschemas, type JsonSchema, withoutReferences } from "@deep/core/kit";
import type { Rule } from "../rule.js";
import { speaks } from "../target.js";
import { schemaRewriter, withTools } from "../tool-specs.js";

/** Gemini's schemas are not JSON Schema, and it refuses any other keyword. The tool still checks all of its own. */
const KEYWORDS = new Set(
  `type format title description nullable enum default example anyOf properties required propertyOrdering minProperties
  maxProperties items minItems maxItems minimum maximum minLength maxLength pattern`.split(/\s+/),
);

const rewrite = schemaRewriter((schema) => toGemini(withoutReferences(schema)));

export const geminiSchemas: Rule = {
  name: "gemini-schemas",
  appliesTo: speaks("google", "google-genai"),
  refusal: /function_declarations\[\d+\]\.parameters/,
  request: (request) => withTools(request, request.tools.map(rewrite)),
};

function toGemini(given: JsonSchema): JsonSchema {
  const { allOf, oneOf, prefixItems, ...rest } = given;
  const schema: JsonSchema = Array.isArray(allOf) ? allOf.map(fieldsOf).reduce(intersect, rest) : rest;
  if (oneOf) schema.anyOf ??= oneOf;
  if (schema.const !== undefined) schema.enum = [schema.const];
  if (schema.type === "array") schema.items = itemsOf(prefixItems ?? schema.items);
  if (Array.isArray(schema.enum) && !schema.enum.every((value) => typeof value === "string" && value !== "")) {
    const described = typeof schema.description === "string" ? `${schema.description} ` : "";
    schema.description = `${described}One of ${JSON.stringify(schema.enum)}.`;
    delete schema.enum;
  }
  if (Array.isArray(schema.required))
    schema.required = schema.required.filter((key) => key in fieldsOf(schema.properties));
  const known = Object.fromEntries(Object.entries(withOneType(schema)).filter(([key]) => KEYWORDS.has(key)));
  return mapSubschemas(known, toGemini);
}

function intersect(a: JsonSchema, b: JsonSchema): JsonSchema {
  const properties = { ...fieldsOf(a.properties), ...fieldsOf(b.properties) };
  const required = [a.required ?? [], b.required ?? []].flat();
  return { ...a, ...b, ...(Object.keys(properties).length > 0 && { properties, required }) };
}

/** An array needs `items`, and a tuple's are one schema. */
function itemsOf(items: unknown): JsonSchema {
  if (Array.isArray(items)) return { anyOf: items };
  return isRecord(items) ? items : {};
}

/** `null` is no type there, and a list of types is a union. */
function withOneType(schema: JsonSchema): JsonSchema {
  const { type, anyOf, ...rest } = schema;
  const choices: unknown = Array.isArray(type) ? type.map((each: unknown) => ({ type: each })) : anyOf;
  if (!Array.isArray(choices)) return type === "null" ? { ...rest, nullable: true } : schema;
  const others = choices.map(fieldsOf).filter((choice) => choice.type !== "null");
  if (others.length === choices.length && !Array.isArray(type)) return schema;
  const nullable = others.length < choices.length && { nullable: true };
  return others.length > 1 ? { ...rest, anyOf: others, ...nullable } : toGemini({ ...rest, ...others[0], ...nullable });
}
