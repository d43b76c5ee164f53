import type { z } from "zod";
import { parseLeniently } from "./lenient-json.js";

export type JsonSchema = z.core.JSONSchema.BaseSchema;
type Subschema = z.core.JSONSchema._JSONSchema;

const MAX_DEPTH = 32;
const MAX_REFERENCE_DEPTH = 8;
const ANYTHING: JsonSchema = {};

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Decodes each string that stands where the schema can take no string, if it holds a type that the schema can take.
 * What is not understood of a schema counts as taking anything. A value that needs nothing is returned, not copied.
 */
export function fitToSchema(args: unknown, root: JsonSchema): unknown {
  function fit(given: unknown, schemas: Subschema[], depth: number): unknown {
    if (depth > MAX_DEPTH) return given;
    const choices = schemas.flatMap((schema) => choicesOf(schema, root));
    const value = typeof given === "string" ? decode(given, choices) : given;
    if (typeof value !== "object" || value === null) return value;

    const fitting = choices.filter((choice) => takesTypeOf(value, choice) && hasTagsOf(value, choice));
    const entries: [string, unknown][] = Object.entries(value);
    const fitted = entries.map(([key, item]) => {
      const inner = fitting.map((choice) => (Array.isArray(value) ? itemOf(choice, key) : propertyOf(choice, key)));
      return fit(item, [...new Set(inner)], depth + 1);
    });
    if (entries.every(([, item], index) => item === fitted[index])) return value;
    return Array.isArray(value) ? fitted : Object.fromEntries(entries.map(([key], index) => [key, fitted[index]]));
  }
  return fit(args, [root], 0);
}

function decode(text: string, choices: JsonSchema[]): unknown {
  const isTaken = (value: unknown): boolean => choices.some((choice) => takesTypeOf(value, choice));
  if (isTaken(text)) return text;
  const value = parseLeniently(/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
  return value !== undefined && isTaken(value) ? value : text;
}

/** The branches of a schema, with its unions and references unfolded. */
function choicesOf(schema: Subschema, root: JsonSchema, depth = 0): JsonSchema[] {
  if (schema === false) return [];
  if (!isObject(schema) || depth > MAX_REFERENCE_DEPTH) return [ANYTHING];
  const { $ref, type, anyOf, oneOf, allOf } = schema;
  if ($ref !== undefined) return choicesOf(resolve($ref, root), root, depth + 1);
  const branches = type === undefined ? (anyOf ?? oneOf ?? allOf) : undefined;
  return branches?.flatMap((branch) => choicesOf(branch, root, depth + 1)) ?? [schema];
}

function resolve(reference: string, root: JsonSchema): Subschema {
  const [document, ...keys] = reference.split("/");
  const found = keys.reduce<unknown>((parent, key) => (isObject(parent) ? parent[key] : undefined), root);
  return document === "#" && isObject(found) ? found : ANYTHING;
}

function takesTypeOf(value: unknown, schema: JsonSchema): boolean {
  const types: unknown[] | undefined = schema.type ? [schema.type].flat() : schema.enum?.map(typeOf);
  return !types || types.includes(typeOf(value)) || (Number.isInteger(value) && types.includes("integer"));
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Tells the branches of a discriminated union apart. */
function hasTagsOf(value: object, { properties = {} }: JsonSchema): boolean {
  return Object.entries(value).every(([key, item]) => {
    const property = properties[key];
    return !isObject(property) || typeof property.const !== "string" || property.const === item;
  });
}

function propertyOf({ properties = {}, patternProperties, additionalProperties }: JsonSchema, key: string): Subschema {
  if (Object.hasOwn(properties, key)) return properties[key] ?? ANYTHING;
  return patternProperties ? ANYTHING : (additionalProperties ?? ANYTHING);
}

function itemOf({ prefixItems, items }: JsonSchema, key: string): Subschema {
  return prefixItems?.[Number(key)] ?? (Array.isArray(items) ? items[Number(key)] : items) ?? ANYTHING;
}
