import { z } from "zod";
import { DeepError } from "./errors.js";

/** Throws `invalid_options`, naming `owner` and each bad option, unless `options` fits `schema`. */
export function checkOptions(owner: string, schema: z.ZodType, options: unknown): void {
  const { error } = schema.safeParse(options);
  if (error) throw new DeepError("invalid_options", `${owner} got bad options:\n${z.prettifyError(error)}`);
}

function hasMethod(value: unknown, method: string): boolean {
  return typeof Reflect.get(Object(value), method) === "function";
}

const isBackend = (value: unknown): boolean => hasMethod(value, "stat") && hasMethod(value, "list");
const ADAPT = "Wrap one that was written for deepagents in DeepAgentsBackend, from @deep/backend-deepagents.";

/** Schemas for the kinds of option that many packages take. */
export const optionKinds = {
  /** Anything with that method. `expected` names it in the error, as in "a store". */
  having: (method: string, expected: string): z.ZodType =>
    z.custom((value) => hasMethod(value, method), `Expected ${expected}`),
  object: z.custom((value) => typeof value === "object" && value !== null, "Expected an object"),
  /** A backend, or a function that gives one. */
  backend: z.custom(
    (value) => typeof value === "function" || isBackend(value),
    `Expected a Deep backend, with stat, list and read, or a function that gives one. ${ADAPT}`,
  ),
  /** A backend itself, for a place that takes no function, such as a composite's route. */
  backendInstance: z.custom(isBackend, `Expected a Deep backend, with stat, list and read. ${ADAPT}`),
  /** Milliseconds. A timer that is set for longer than this fires at once. */
  durationMs: z
    .number()
    .nonnegative()
    .max(2 ** 31 - 1),
};
