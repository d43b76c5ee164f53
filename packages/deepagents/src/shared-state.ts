import { isDeepStrictEqual } from "node:util";
import { defineMiddleware, type Middleware, type Runtime } from "@deep/core";
import { getInteropZodObjectShape, isInteropZodObject } from "@langchain/core/utils/types";
import { getSchemaDefaultGetter, Overwrite, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

export type Values = Record<string, unknown>;

/** The keys that deepagents keeps from a subagent, and `files`, which is shared already. */
const UNSHARED = new Set([
  ..."messages files todos structuredResponse skillsMetadata pinnedSkills memoryContents".split(" "),
  ..."threadModelCallCount runModelCallCount threadToolCallCount runToolCallCount".split(" "),
]);

/** The fields of these schemas that are copied into a subagent and back. */
export function sharedFields(schemas: Middleware["stateSchema"][]): Map<string, unknown> {
  const fields = schemas.flatMap((schema): [string, unknown][] => {
    if (StateSchema.isInstance(schema)) return Object.entries(schema.fields);
    return isInteropZodObject(schema) ? Object.entries(getInteropZodObjectShape(schema)) : [];
  });
  return new Map(fields.filter(([key]) => !key.startsWith("_") && !UNSHARED.has(key)));
}

export function valuesOf(keys: readonly string[], parent: Runtime | undefined): Values {
  return Object.fromEntries(
    keys.map((key) => [key, parent?.readState(key)]).filter(([, value]) => value !== undefined),
  );
}

/** What the subagent left alone is not written, so it cannot undo the work of one that ran beside it. */
export function copyBack(
  keys: readonly string[],
  { before, after }: Record<"before" | "after", Values>,
  parent: Runtime,
): void {
  const changed = keys.filter((key) => after[key] !== undefined && !isDeepStrictEqual(before[key], after[key]));
  parent.updateState(Object.fromEntries(changed.map((key) => [key, after[key]])));
}

/** For a role: copies in, and back, the keys that both its own middleware and its parent declare. */
export function createStateCopier(parentKeys: readonly string[], own: readonly Middleware[]): Middleware[] {
  const fields = [...sharedFields(own.map(({ stateSchema }) => stateSchema))].filter(([key]) =>
    parentKeys.includes(key),
  );
  if (fields.length === 0) return [];
  const keys = fields.map(([key]) => key);
  // A required key is checked before any hook can fill it. This is declared first, and so stands for it.
  const required = fields.filter(([, field]) => !getSchemaDefaultGetter(field));
  const optional = Object.fromEntries(required.map(([key]) => [key, z.unknown().optional()]));

  return [
    defineMiddleware({
      name: "parent-state",
      stateSchema: z.object({ ...optional, _parentState: z.record(z.string(), z.unknown()).optional() }),
      beforeAgent(_, { parent }) {
        const values = valuesOf(keys, parent);
        const copies = Object.entries(values).map(([key, value]) => [key, new Overwrite(value)]);
        return { ...Object.fromEntries(copies), _parentState: values };
      },
      afterAgent({ _parentState: before = {} }, runtime) {
        if (runtime.parent) copyBack(keys, { before, after: valuesOf(keys, runtime) }, runtime.parent);
      },
    }),
  ];
}
