import { getInteropZodObjectShape, isInteropZodObject, isZodSchemaV4 } from "@langchain/core/utils/types";
import {
  type BaseChannel,
  BinaryOperatorAggregate,
  type DeltaChannel,
  DeltaValue,
  getSchemaDefaultGetter,
  MessagesValue,
  ReducedValue,
  StateSchema,
  type StateSchemaField,
  UntrackedValue,
  UntrackedValueChannel,
} from "@langchain/langgraph";
import { LastValue } from "@langchain/langgraph/channels";
import { schemaMetaRegistry } from "@langchain/langgraph/zod";
import { z } from "zod";
import { DeepError } from "../errors.js";
import type { StateSchemaLike } from "../middleware/types.js";
import { addUsage, newRunRecord, noUsage } from "./built-in.js";
import { GrowingChannel } from "../langgraph/growing-channel.js";
import { isGrowingValue } from "./growing-value.js";
import { reduceMessages, toMessages } from "./messages.js";
import { usageByModelField } from "./usage-by-model.js";
import { fromLastOverwrite } from "../langgraph/serialization.js";

type Schema = ReducedValue["valueSchema"];

/** One key of the state, in the one form that the loop needs, however it was declared. */
export interface Field {
  declared: StateSchemaField;
  channel: BaseChannel;
  /** Checks an update before it is stored: a bad one would fail again at every load of the thread. */
  parse(update: unknown): unknown;
  /** Unset for a field that keeps its latest value. */
  reduce?(value: unknown, update: unknown): unknown;
  /** Whether input must supply it. */
  required?: boolean;
}

export type Fields = ReadonlyMap<string, Field>;

/** Keeps the last of a step's writes, where LangGraph's channel would fail the run over two parallel tools. */
class LatestValue extends LastValue<unknown> {
  override fromCheckpoint(checkpoint?: unknown): this {
    return Object.assign(new LatestValue(), super.fromCheckpoint(checkpoint));
  }

  override update(values: unknown[]): boolean {
    return super.update(values.slice(-1));
  }
}

/** Takes more than one `Overwrite` in a step. */
class ReducedChannel extends BinaryOperatorAggregate<unknown, unknown> {
  override fromCheckpoint(checkpoint?: unknown): this {
    return Object.assign(new ReducedChannel(this.operator), super.fromCheckpoint(checkpoint));
  }

  override update(values: unknown[]): boolean {
    const { overwrite, rest } = fromLastOverwrite(values);
    if (overwrite) super.update([overwrite]);
    super.update(rest);
    return values.length > 0;
  }
}

const usage = z.object({ inputTokens: z.number(), outputTokens: z.number(), totalTokens: z.number() });

/** What the loop owns. Input cannot set these, and no schema may declare them. */
export const LOOP_FIELDS = {
  usage: new ReducedValue(usage.default(noUsage), { reducer: addUsage }),
  stopReason: z.string().min(1).optional(),
  structuredResponse: z.unknown().optional(),
  _run: z.unknown().default(newRunRecord),
  /** What a run that was cut short had spent and not yet counted. The next run counts it. */
  _lateUsage: new ReducedValue(z.array(z.unknown()).optional(), {
    reducer: (all = [], more = []) => [...all, ...more],
  }),
};

export function isInputKey(key: string, fields: Fields): boolean {
  return !key.startsWith("_") && !(key in LOOP_FIELDS) && fields.get(key)?.declared !== usageByModelField;
}

/** Whether a key's value is saved. */
export function isTracked(key: string, fields: Fields): boolean {
  return !UntrackedValue.isInstance(fields.get(key)?.declared);
}

/** Merges the schemas, each given with its owner's name. Of two fields with one key, the first with a reducer wins. */
export function collectFields(
  schemas: [owner: string, schema: StateSchemaLike | undefined][],
  { wholeCheckpoints = false },
): Fields {
  // The casts widen typed reducers to the untyped channel; `parse` guards what reaches them.
  const fields = new Map<string, Field>();
  const toField = (key: string, declared: StateSchemaField): Field => fieldOf(key, declared, wholeCheckpoints);
  const reducer = reduceMessages as DeltaChannel["reducer"];
  const log = new GrowingChannel(reducer, () => [], wholeCheckpoints);
  fields.set("messages", growingField(MessagesValue as StateSchemaField, log, toMessages));
  for (const [key, declared] of Object.entries(LOOP_FIELDS))
    fields.set(key, toField(key, declared as StateSchemaField));

  for (const [owner, schema] of schemas) {
    for (const [key, declared] of Object.entries(schema ? declaredFields(owner, schema) : {})) {
      if (key in LOOP_FIELDS) {
        throw new DeepError("invalid_options", `${owner} declares "${key}", which the loop owns. Use another key.`);
      }
      const [known, field] = [fields.get(key), toField(key, declared)];
      if (!known || (field.reduce && !known.reduce)) fields.set(key, field);
    }
  }
  // A program may have a key of this name for itself, and then keeps it.
  if (!fields.has("usageByModel"))
    fields.set("usageByModel", toField("usageByModel", usageByModelField as StateSchemaField));
  return fields;
}

/** Whether `usageByModel` is the loop's to count in. */
export function countsByModel(fields: Fields): boolean {
  return fields.get("usageByModel")?.declared === usageByModelField;
}

function declaredFields(owner: string, schema: StateSchemaLike): Record<string, StateSchemaField> {
  if (StateSchema.isInstance(schema)) return schema.fields;
  if (!isInteropZodObject(schema)) {
    throw new DeepError("invalid_options", `The stateSchema of ${owner} must be a Zod object or a StateSchema.`);
  }
  const entries = Object.entries(getInteropZodObjectShape(schema)).map(([key, field]) => {
    const reducer = isZodSchemaV4(field) ? schemaMetaRegistry.get(field)?.reducer : undefined;
    if (!reducer) return [key, field];
    // Zod schemas are Standard Schemas; LangChain's interop type hides that.
    const [valueSchema, inputSchema] = [field, reducer.schema ?? field] as [Schema, Schema];
    const initial = schemaMetaRegistry.get(field)?.default;
    const withDefault = initial ? z.unknown().default(initial) : valueSchema;
    return [key, new ReducedValue(withDefault, { inputSchema, reducer: reducer.fn })];
  });
  return Object.fromEntries(entries);
}

function fieldOf(key: string, declared: StateSchemaField, isAlwaysWhole: boolean): Field {
  if (UntrackedValue.isInstance(declared)) {
    const initialValueFactory = defaultOf(declared.schema);
    const channel = new UntrackedValueChannel({ guard: false, initialValueFactory });
    return { declared, channel, parse: parserOf(declared.schema) };
  }
  if (!DeltaValue.isInstance(declared) && !ReducedValue.isInstance(declared)) {
    const required = !key.startsWith("_") && !getSchemaDefaultGetter(declared);
    const parse = parserOf(declared);
    const initial = defaultOf(declared);
    // A value that is cleared has its default again, as it has when the thread is loaded.
    const parseUnlessCleared = (update: unknown): unknown => (update === undefined ? initial?.() : parse(update));
    return { declared, channel: new LatestValue(initial), parse: parseUnlessCleared, required };
  }
  const initial = defaultOf(declared.valueSchema);
  const parse = parserOf(declared.inputSchema);
  if (DeltaValue.isInstance(declared)) {
    return growingField(declared, new GrowingChannel(declared.reducer, initial ?? (() => []), isAlwaysWhole), parse);
  }
  const { reducer } = declared;
  if (isGrowingValue(declared)) {
    if (!initial) throw new DeepError("invalid_options", `The growing value "${key}" needs a schema with a default.`);
    const reduceAll = (value: unknown, updates: unknown[]): unknown => updates.reduce((a, b) => reducer(a, b), value);
    return growingField(declared, new GrowingChannel(reduceAll, initial, isAlwaysWhole), parse);
  }
  const reduce = (value: unknown, update: unknown): unknown => (value === undefined ? update : reducer(value, update));
  return { declared, channel: new ReducedChannel(reducer, initial), parse, reduce };
}

function growingField(declared: StateSchemaField, channel: GrowingChannel, parse: Field["parse"]): Field {
  return { declared, channel, parse, reduce: (value, update) => channel.reducer(value, [update]) };
}

/** Asks the schema each time, so that no two threads hold the same default object. */
function defaultOf(schema: Schema | undefined): (() => unknown) | undefined {
  return getSchemaDefaultGetter(schema)?.() === undefined ? undefined : () => getSchemaDefaultGetter(schema)?.();
}

export function parserOf(
  schema: { "~standard": Pick<Schema["~standard"], "validate"> } | undefined,
): (value: unknown) => unknown {
  return (value) => {
    const result = schema?.["~standard"].validate(value) ?? { value };
    if (result instanceof Promise) throw new Error("its schema must not be asynchronous");
    if (!("issues" in result) || !result.issues) return "value" in result ? result.value : value;
    throw new Error(z.prettifyError({ issues: result.issues }));
  };
}

/** Hands LangGraph our channels for some of the fields, and their JSON Schemas to the LangGraph server. */
export function graphSchema(fields: Fields, includes: (key: string) => boolean): StateSchema<{}> {
  const entries = [...fields].filter(([key]) => includes(key));
  return Object.assign(new StateSchema(Object.fromEntries(entries.map(([key, field]) => [key, field.declared]))), {
    getChannels: () => Object.fromEntries(entries.map(([key, field]) => [key, field.channel])),
    // Every update has been through `Field.parse` by then.
    getChannelKeys: () => [],
  });
}
