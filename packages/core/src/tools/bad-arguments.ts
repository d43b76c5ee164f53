import type { ToolCall } from "@langchain/core/messages";
import { Validator } from "@langchain/core/utils/json_schema";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import { fieldsOf, isRecord } from "../fields-of.js";
import { clip } from "../kit/text.js";
import type { Tool } from "../middleware/types.js";

const MAX_PROBLEMS_SHOWN = 10;
const MAX_KEY_LENGTH = 60;
const MAX_PROBLEM_LENGTH = 300;

/** Why a `strict` tool will refuse this call, if it has an argument that the tool does not know. */
export function unknownArgumentsError({ args }: Pick<ToolCall, "args">, tool: Tool | undefined): string | undefined {
  const { unknownArguments } = fieldsOf(tool);
  return typeof unknownArguments === "function" ? unknownArguments(args) : undefined;
}

export function describeUnknownKeys(name: string, args: ToolCall["args"], valid: string[]): string | undefined {
  const unknown = Object.keys(args).filter((key) => !valid.includes(key));
  if (unknown.length === 0) return undefined;
  const shown = unknown.slice(0, MAX_PROBLEMS_SHOWN).map((key) => JSON.stringify(clip(key, MAX_KEY_LENGTH)));
  return `${name} has no argument ${shown.join(" or ")}, so it did not run. It takes: ${valid.join(", ") || "nothing"}.`;
}

/** LangChain says only that a call does not fit a JSON Schema. This adds which fields are wrong to its error. */
export function withFieldsAtFault(error: Error, { args }: ToolCall, tool: Tool): Error {
  const { schema, verboseParsingErrors, tidyArgs } = fieldsOf(tool);
  const namesThemItself = verboseParsingErrors || tidyArgs || isInteropZodSchema(schema);
  if (namesThemItself || !isRecord(schema)) return error;
  const { errors } = new Validator(schema, "2019-09", false).validate(args);
  // A wrong field also fails each object around it, and a forbidden one also fails the schema `false`.
  const causes = errors.filter(
    ({ keyword, keywordLocation }) =>
      keyword !== "false" && !errors.some((other) => other.keywordLocation.startsWith(`${keywordLocation}/`)),
  );
  const lines = causes.map(({ instanceLocation, error: problem }) => {
    const field = decodeURI(instanceLocation).split("/").slice(1).join(".");
    return clip(`✖ ${field && `${field}: `}${problem}`, MAX_PROBLEM_LENGTH);
  });
  error.message = [error.message, ...[...new Set(lines)].slice(0, MAX_PROBLEMS_SHOWN)].join("\n");
  return error;
}
