import { type JSONSchema, toJsonSchema, Validator } from "@langchain/core/utils/json_schema";
import { isStandardSchema } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { parserOf } from "../state/fields.js";

/** The tool through which a model gives a structured answer. It never reaches the tool hooks. */
export interface AnswerTool {
  name: string;
  definition: Record<string, unknown>;
  /** Throws what is wrong with the answer. */
  parse(value: unknown): unknown;
}

const DEFAULT_NAME = "final_answer";
const DEFAULT_DESCRIPTION = "Give your final answer by calling this, on its own, once all other work is done.";

const cache = new WeakMap<object, AnswerTool[]>();

/** Takes a Zod or JSON Schema, what LangChain's `toolStrategy` or `providerStrategy` returns, or a list of these. */
export function answerTools(format: object | undefined): AnswerTool[] {
  if (!format) return [];
  const tools = cache.get(format) ?? [format].flat().map(toAnswerTool);
  cache.set(format, tools);
  return tools;
}

function toAnswerTool(format: object, index: number): AnswerTool {
  const { schema: source = format, name: givenName }: { schema?: object; name?: unknown } = isStandardSchema(format)
    ? {}
    : format;
  // `toJsonSchema` hands back what it does not know, and the check below refuses that.
  const parameters: Record<string, unknown> = toJsonSchema(source as JSONSchema);
  if (parameters?.type !== "object") {
    const example = "z.object({ answer: … })";
    throw new DeepError("invalid_options", `responseFormat must be the schema of an object, such as ${example}.`);
  }
  const { title = givenName, description = DEFAULT_DESCRIPTION } = parameters;
  const fallbackName = index === 0 ? DEFAULT_NAME : `${DEFAULT_NAME}_${index + 1}`;
  const name = typeof title === "string" && /^[\w-]{1,64}$/.test(title) ? title : fallbackName;
  return {
    name,
    definition: { type: "function", function: { name, description, parameters } },
    parse: isStandardSchema(source) ? parserOf(source) : jsonParserOf(parameters),
  };
}

function jsonParserOf(schema: Record<string, unknown>): AnswerTool["parse"] {
  const validator = new Validator(structuredClone(schema));
  return (value) => {
    const { valid, errors } = validator.validate(value);
    if (!valid) throw new Error(errors.map(({ error }) => error).join("\n"));
    return value;
  };
}
