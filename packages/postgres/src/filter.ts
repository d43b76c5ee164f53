import { DeepError } from "@deep/core";
import { escapeText, toJson } from "./encoding.js";

/** Adds a value to a query's parameters, and gives its placeholder. */
export type Bind = (value: unknown) => string;

type Condition = (field: string, operand: string) => string;

/** Numbers compare with numbers, and text with text. Anything else fits no range. */
const range =
  (operator: string): Condition =>
  (field, operand) =>
    `jsonb_typeof(${field}) = jsonb_typeof(${operand}) and case jsonb_typeof(${operand})
    when 'number' then ${field} ${operator} ${operand}
    when 'string' then (${field} #>> '{}') collate "C" ${operator} (${operand} #>> '{}') end`;

const isAmong: Condition = (field, operand) =>
  `exists (select from jsonb_path_query(${operand}, 'strict $[*]', silent => true) choice where choice = ${field})`;

const OPERATORS: Record<string, Condition> = {
  $eq: (field, operand) => `${field} is not distinct from ${operand}`,
  $ne: (field, operand) => `${field} is distinct from ${operand}`,
  $gt: range(">"),
  $gte: range(">="),
  $lt: range("<"),
  $lte: range("<="),
  $in: isAmong,
  $nin: (field, operand) => `not ${isAmong(field, operand)}`,
};

/** Turns a search's filter into conditions on a record's value. Throws `invalid_input` on an unknown operator. */
export function filterConditions(filter: Record<string, unknown>, bind: Bind): string[] {
  return Object.entries(filter).flatMap(([key, wanted]) => {
    const field = `(value -> ${bind(escapeText(key))}::text)`;
    const hasOperators = Object.keys(Object(wanted)).some((name) => name.startsWith("$"));
    return Object.entries(hasOperators ? Object(wanted) : { $eq: wanted }).map(([name, operand]) => {
      const condition = name.startsWith("$") && OPERATORS[name];
      if (condition) return `(${condition(field, `${bind(toJson(operand))}::jsonb`)})`;
      throw new DeepError(
        "invalid_input",
        `"${name}" is no filter operator. Use ${Object.keys(OPERATORS).join(", ")}.`,
      );
    });
  });
}
