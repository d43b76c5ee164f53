import { isDeepStrictEqual } from "node:util";
import { DeepError } from "@deep/core";

type Test = (field: unknown, operand: unknown) => boolean;

const isAmong: Test = (field, operand) =>
  Array.isArray(operand) && operand.some((each) => isDeepStrictEqual(field, each));

const OPERATORS: Record<string, Test> = {
  $eq: (field, operand) => isDeepStrictEqual(field, operand),
  $ne: (field, operand) => !isDeepStrictEqual(field, operand),
  $gt: (field, operand) => compare(field, operand) > 0,
  $gte: (field, operand) => compare(field, operand) >= 0,
  $lt: (field, operand) => compare(field, operand) < 0,
  $lte: (field, operand) => compare(field, operand) <= 0,
  $in: isAmong,
  $nin: (field, operand) => !isAmong(field, operand),
};

/** Turns a search's filter into a test of a record's value. Throws `invalid_input` on an unknown operator. */
export function compileFilter(filter: Record<string, unknown>): (value: Record<string, unknown>) => boolean {
  const tests = Object.entries(filter).flatMap(([key, wanted]) => {
    const hasOperators = Object.keys(Object(wanted)).some((name) => name.startsWith("$"));
    return Object.entries(hasOperators ? Object(wanted) : { $eq: wanted }).map(([name, operand]) => {
      const test = name.startsWith("$") && OPERATORS[name];
      if (test) return (value: Record<string, unknown>) => test(value[key], operand);
      throw new DeepError(
        "invalid_input",
        `"${name}" is no filter operator. Use ${Object.keys(OPERATORS).join(", ")}.`,
      );
    });
  });
  return (value) => tests.every((test) => test(value));
}

/** Numbers compare with numbers, and text with text. Anything else fits no range. */
function compare(field: unknown, operand: unknown): number {
  if (typeof field === "number" && typeof operand === "number") return field - operand;
  if (typeof field !== "string" || typeof operand !== "string") return NaN;
  return Buffer.compare(Buffer.from(field), Buffer.from(operand));
}
