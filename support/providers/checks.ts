import type { Problems, WireRequest } from "./wire.js";

export const MEGABYTE = 1024 * 1024;

export type Rule<Body> = (request: WireRequest<Body>) => Problems;

/** Lazily, so a rule may count on those before it having passed. */
export function* applyRules<Body>(rules: Rule<Body>[], request: WireRequest<Body>): Problems {
  for (const rule of rules) yield* rule(request);
}

/** Where the body has half of a character, or -1. `JSON.stringify` escapes a surrogate only when it is alone. */
export function findLoneSurrogate({ raw }: WireRequest<object>): number {
  return raw.replaceAll("\\\\", "__").search(/\\ud[89a-f]/i);
}

export function overflows({ tokens, options }: WireRequest<object>): boolean {
  return tokens > (options.windowTokens ?? Infinity);
}

export function unknownKeys(value: object, known: readonly string[]): string[] {
  return Object.keys(value).filter((key) => !known.includes(key));
}

export function repeatsIn<Value>(values: Value[]): Value[] {
  return values.filter((value, index) => values.indexOf(value) < index);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: Schema;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  $defs?: Record<string, Schema>;
}

/** A schema and every schema inside it, each with the keys that lead to it. */
export function* walkSchema(schema: Schema, path: string[] = []): Iterable<[Schema, string[]]> {
  yield [schema, path];
  if (schema.items) yield* walkSchema(schema.items, [...path, "items"]);
  for (const keyword of ["properties", "$defs", "anyOf", "oneOf", "allOf"] as const) {
    const children = Object.entries(schema[keyword] ?? {});
    for (const [key, child] of children) yield* walkSchema(child, [...path, keyword, key]);
  }
}
