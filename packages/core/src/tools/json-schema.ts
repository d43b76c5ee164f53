import { fieldsOf, isRecord } from "../fields-of.js";

export type JsonSchema = Record<string, unknown>;

/** The schema with `change` applied to each schema directly inside it. */
export function mapSubschemas(schema: JsonSchema, change: (child: JsonSchema) => JsonSchema): JsonSchema {
  const result = { ...schema };
  for (const key of ["properties", "$defs", "definitions"]) {
    const children = schema[key];
    if (!isRecord(children)) continue;
    result[key] = Object.fromEntries(Object.entries(children).map(([name, child]) => [name, change(fieldsOf(child))]));
  }
  for (const key of ["items", "anyOf", "oneOf", "allOf"]) {
    const children = schema[key];
    if (Array.isArray(children)) result[key] = children.map(fieldsOf).map((child) => change(child));
    else if (isRecord(children)) result[key] = change(children);
  }
  return result;
}

/** The schema with each `$ref` written out. Where one leads back to itself, anything of that type may stand. */
export function withoutReferences(root: JsonSchema): JsonSchema {
  const inline = (
    { $ref, $defs: _defs, definitions: _definitions, ...schema }: JsonSchema,
    open: unknown[],
  ): JsonSchema => {
    if (typeof $ref !== "string") return mapSubschemas(schema, (child) => inline(child, open));
    const keys = $ref.split("/").slice(1);
    const found = keys.reduce((parent, key) => fieldsOf(parent[key]), root);
    if (open.includes($ref)) return { ...(found.type !== undefined && { type: found.type }), ...schema };
    return inline({ ...found, ...schema }, [...open, $ref]);
  };
  return inline(root, []);
}
