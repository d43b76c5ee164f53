import type { ToolCall } from "@langchain/core/messages";
import {
  DynamicStructuredTool,
  type StructuredToolInterface,
  ToolInputParsingException,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { patchConfig } from "@langchain/core/runnables";
import { isZodSchemaV4 } from "@langchain/core/utils/types";
import { z } from "zod";
import { DeepError, errorMessage } from "../errors.js";
import { runtimeOf } from "../middleware/runtime.js";
import type { Runtime, Tool } from "../middleware/types.js";
import { describeUnknownKeys } from "./bad-arguments.js";
import { mapSubschemas, withoutReferences } from "./json-schema.js";
import type { CallPreview } from "./preview.js";
import type { PathAccess } from "./schedule.js";

type Args = ToolCall["args"];
type JsonSchema = z.core.JSONSchema.BaseSchema;

/** What `defineTool` makes. `"~input"` types the tool's calls in streams, and has no value at run time. */
export type DefinedTool<Name extends string, Input> = StructuredToolInterface & { name: Name; "~input"?: Input };

export interface ToolDefinition<Name extends string, Schema extends z.ZodObject, Context> {
  name: Name;
  description: string;
  schema: Schema;
  /** Other names that models use for an argument, such as `{ path: "file_path" }`. */
  aliases?: Record<string, keyof Schema["shape"] & string>;
  /**
   * Refuses a call with an argument that the schema lacks, before anyone is asked to approve it, and lists the valid
   * ones. An optional argument that cannot be `0` or `""` counts as left out when it is. Default `false`.
   */
  strict?: boolean;
  /** The paths that a call touches. Calls that conflict run in the model's order; all others run in parallel. */
  access?: (args: z.output<Schema>) => PathAccess;
  /**
   * Says what a call would do, and must change nothing. Approval shows the diff, and asks nobody about a refusal, which
   * the model gets as the call's error. It runs before the guards. After a throw, the call is asked about as any other.
   */
  preview?: (
    args: z.output<Schema>,
    runtime: Runtime<Context>,
  ) => CallPreview | undefined | Promise<CallPreview | undefined>;
  /** Marks a tool that only puts a question to the user, so that approval's name patterns pass over it. Default `false`. */
  asksUser?: boolean;
  /**
   * Returns text, content blocks, JSON, a `ToolMessage` or a `Command`. A throw becomes an error result.
   * To type `runtime.context`, write `runtime: Runtime<YourContext>`. The agent's `contextSchema` is what checks it.
   */
  run: (
    args: z.output<Schema>,
    runtime: Runtime<Context>,
    call: { id: string; state: Record<string, unknown> },
  ) => unknown;
  /**
   * Runs when a call was cut short and will not go on: a new message came, or a guard refused it when it was resumed.
   * It may bring finished work into the state, and return a note for the model.
   * An agent that it starts is closed too, and runs no model and no tool.
   * The call may never have passed the guards, so this must not do the tool's work.
   */
  onAbandoned?: (...call: Parameters<this["run"]>) => Promise<string | undefined>;
}

/** What strict providers take. Other constraints are still checked when the tool is called. */
const PLAIN_KEYWORDS = new Set(["type", "description", "enum", "properties", "required", "items", "anyOf", "oneOf"]);

/**
 * Makes a LangChain tool that gets our runtime, offers a plain JSON Schema, and takes arguments as models write them:
 * numbers and booleans in quotes, and `null` for an optional one that is not nullable. Guards see the arguments after that tidying.
 */
export function defineTool<const Name extends string, Schema extends z.ZodObject, Context = unknown>({
  name,
  description,
  schema,
  aliases = {},
  strict = false,
  access,
  preview,
  asksUser = false,
  run,
  onAbandoned,
}: ToolDefinition<Name, Schema, Context>): DefinedTool<Name, z.input<Schema>> {
  const jsonSchema = offeredSchema(name, schema);

  function tidyArgs(args: Args): Args {
    const renamed = Object.entries(args).map(([key, value]) => {
      const target = Object.hasOwn(aliases, key) ? aliases[key] : undefined;
      const isFree = target !== undefined && (args[target] == null || (strict && args[target] === value));
      return [isFree ? target : key, value];
    });
    const tidied = tidyObject(renamed, jsonSchema);
    return strict ? withoutBlanks(tidied, schema) : tidied;
  }

  function unknownArguments(args: Args): string | undefined {
    return strict ? describeUnknownKeys(name, tidyArgs(args), Object.keys(schema.shape)) : undefined;
  }

  function parse(args: Args): z.output<Schema> {
    const refusal = unknownArguments(args);
    if (refusal) throw new ToolInputParsingException(refusal);
    const { data, error } = schema.safeParse(tidyArgs(args));
    if (error) throw new ToolInputParsingException(`Bad arguments for ${name}:\n${z.prettifyError(error)}`);
    return data;
  }

  async function previewCall(args: Args, runtime: Runtime<Context>): Promise<CallPreview | undefined> {
    try {
      return await preview?.(parse(args), runtime);
    } catch (error) {
      if (error instanceof ToolInputParsingException) return { refusal: error.message };
      throw error;
    }
  }

  const tool = new DynamicStructuredTool({
    name,
    description,
    schema: jsonSchema,
    func: async (args, runManager, config: ToolRunnableConfig & { state?: Record<string, unknown> } = {}) => {
      config.signal?.throwIfAborted();
      const call = { id: config.toolCall?.id ?? "", state: config.state ?? {} };
      const inner = patchConfig(config, { callbacks: runManager?.getChild() });
      // The JSON Schema has checked that `args` is an object. The type of the context is the tool's author's word.
      const runTool = (): unknown => run(parse(args as Args), runtimeOf(config) as Runtime<Context>, call);
      return AsyncLocalStorageProviderSingleton.runWithConfig(inner, runTool);
    },
  });
  const call = tool.call.bind(tool);
  return Object.assign(tool, {
    name,
    tidyArgs,
    unknownArguments,
    access: access && ((args: Args) => access(parse(args))),
    previewCall: preview && previewCall,
    asksUser,
    onAbandoned:
      onAbandoned &&
      (async (args: Args, ...rest: [Runtime<Context>, { id: string; state: Record<string, unknown> }]) => {
        // A call with bad arguments never ran.
        const { data } = schema.safeParse(tidyArgs(args));
        return data && onAbandoned(data, ...rest);
      }),
    async call(args: Args, config?: ToolRunnableConfig) {
      // Zod says what is wrong; the JSON Schema check that follows would only say that something is.
      parse(args);
      return call(tidyArgs(args), config);
    },
  });
}

/** The call with its arguments as a tool from `defineTool` will read them. */
export function tidyToolCall(call: ToolCall, tool: Tool | undefined): ToolCall {
  if (!tool || !("tidyArgs" in tool) || typeof tool.tidyArgs !== "function") return call;
  const args: Args = tool.tidyArgs(call.args);
  return JSON.stringify(args) === JSON.stringify(call.args) ? call : { ...call, args };
}

function offeredSchema(name: string, schema: z.ZodObject): JsonSchema {
  if (!isZodSchemaV4(schema)) {
    const fix = 'Import `z` from "zod" 4, or from "zod/v4". For other schemas, use LangChain\'s `tool`.';
    throw new DeepError("invalid_options", `The schema of the tool "${name}" must be a Zod 4 object. ${fix}`);
  }
  try {
    return plainSchema(withoutReferences(z.toJSONSchema(schema, { io: "input" })));
  } catch (cause) {
    throw new DeepError(
      "invalid_options",
      `The schema of the tool "${name}" cannot be offered to a model: ${errorMessage(cause)}`,
      { cause },
    );
  }
}

function plainSchema(schema: Record<string, unknown>): JsonSchema {
  const plain = Object.fromEntries(Object.entries(schema).filter(([key]) => PLAIN_KEYWORDS.has(key)));
  if (schema.const !== undefined) plain.enum = [schema.const];
  return mapSubschemas(plain, plainSchema);
}

function takesNull(schema: JsonSchema["items"]): boolean {
  if (typeof schema !== "object" || Array.isArray(schema)) return false;
  const choices = schema.anyOf ?? schema.oneOf;
  return choices
    ? choices.some(takesNull)
    : [schema.type ?? schema.enum ?? "null"].flat().some((type) => type === "null" || type === null);
}

/** Some models fill in every argument, and write `0` or `""` for those that they have no use for. */
function withoutBlanks(args: Args, { shape }: z.ZodObject): Args {
  const isBlank = ([key, value]: [string, unknown]): boolean => {
    if ((value !== 0 && value !== "") || !Object.hasOwn(shape, key)) return false;
    return !z.safeParse(shape[key], value).success && z.safeParse(shape[key], undefined).success;
  };
  return Object.fromEntries(Object.entries(args).filter((entry) => !isBlank(entry)));
}

function tidyObject(entries: unknown[][], { properties = {}, required = [] }: JsonSchema): Args {
  const isLeftOut = (key: string, value: unknown): boolean =>
    value === null && !required.includes(key) && !takesNull(properties[key]);
  const given = entries.filter(([key, value]) => !isLeftOut(String(key), value));
  return Object.fromEntries(given.map(([key, value]) => [key, tidy(value, properties[String(key)])]));
}

function tidy(value: unknown, schema: JsonSchema["items"]): unknown {
  if (typeof schema !== "object" || Array.isArray(schema)) return value;
  if (Array.isArray(value)) return value.map((item) => tidy(item, schema.items));
  if (typeof value === "object" && value !== null && schema.properties)
    return tidyObject(Object.entries(value), schema);
  if (typeof value !== "string") return value;
  // With more than 15 digits, a number might not be the one that was written.
  const isNumber = /^\s*-?\d+(\.\d+)?\s*$/.test(value) && value.replace(/\D/g, "").length <= 15;
  if (isNumber && (schema.type === "number" || schema.type === "integer")) return Number(value);
  return schema.type === "boolean" && /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : value;
}
