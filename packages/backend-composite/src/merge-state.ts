import { type Backend, DeepError } from "@deep/core";
import { getInteropZodObjectShape, isInteropZodObject, isZodSchemaV4 } from "@langchain/core/utils/types";
import { ReducedValue, StateSchema, type StateSchemaField } from "@langchain/langgraph";
import { schemaMetaRegistry } from "@langchain/langgraph/zod";
import { z } from "zod";

type Schema = NonNullable<Backend["stateSchema"]>;

/** One schema that declares all that the backends keep in state. */
export function mergeState(backends: readonly Backend[]): Schema | undefined {
  const schemas = [...new Set(backends.map(({ stateSchema }) => stateSchema))].filter((schema) => schema !== undefined);
  return schemas.length > 1 ? new StateSchema(Object.fromEntries(schemas.flatMap(fieldsOf))) : schemas[0];
}

function fieldsOf(schema: Schema): [string, StateSchemaField][] {
  if (StateSchema.isInstance(schema)) return Object.entries(schema.fields);
  if (!isInteropZodObject(schema)) {
    throw new DeepError("invalid_options", "A backend's stateSchema must be a Zod object or a StateSchema.");
  }
  return Object.entries(getInteropZodObjectShape(schema)).map(([key, field]) => {
    // A StateSchema does not look for the reducer that a Zod field may have registered.
    const { reducer, default: initial } = (isZodSchemaV4(field) && schemaMetaRegistry.get(field)) || {};
    // LangChain's interop type hides that these are whole Zod schemas.
    const [value, inputSchema] = [field, reducer?.schema ?? field] as [z.ZodType, z.ZodType];
    if (!reducer) return [key, value];
    const valueSchema = initial ? z.unknown().default(initial) : value;
    return [key, new ReducedValue(valueSchema, { inputSchema, reducer: reducer.fn })];
  });
}
