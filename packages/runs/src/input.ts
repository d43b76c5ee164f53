import { DeepError, encodeName, errorMessage } from "@deep/core";
import { whyNotPlain } from "@deep/core/kit";
import { z } from "zod";
import type { Where } from "./types.js";

const id = z
  .string()
  .min(1)
  .max(256)
  .regex(/^[^\0\p{Surrogate}]*$/u, "Expected text with no NUL and no half of a character");
const where = z.object({ userId: id, threadId: id });
const block = z
  .looseObject({ type: z.string() })
  .refine((given) => given.type !== "text" || typeof given.text === "string", "A text block needs its `text`");
const text = z.string().regex(/\S/, "The text is blank");

export const INPUTS = {
  userId: id,
  where,
  message: z.union([text, z.array(block).min(1)], "Expected text or content blocks, and not none"),
  send: z.strictObject({ id: id.optional(), when: z.enum(["next", "end"]).optional() }),
  watch: z.strictObject({ after: z.int().nonnegative().optional(), signal: z.instanceof(AbortSignal).optional() }),
  list: z.strictObject({
    userId: id,
    limit: z.int().positive().max(1000).default(100),
    offset: z.int().nonnegative().default(0),
  }),
  usage: z.strictObject({ userId: id, threadId: id.optional(), since: z.date().optional() }),
};

/** Throws `invalid_input`, naming the argument by `what`, unless the value fits. */
export function parseInput<Value>(what: string, schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new DeepError("invalid_input", `The ${what} is not valid:\n${z.prettifyError(error)}`);
  return data;
}

/** A message or an answer, as it is stored. One that the agent could not take would fail each later run of its thread. */
export function toStoredJson(what: string, value: unknown, maxBytes: number): string {
  let json: string | undefined;
  try {
    json = JSON.stringify(value);
  } catch (error) {
    throw new DeepError("invalid_input", `The ${what} must be JSON: ${errorMessage(error)}`);
  }
  if (json === undefined) throw new DeepError("invalid_input", `The ${what} must be JSON, and is ${typeof value}.`);
  if (Buffer.byteLength(json) > maxBytes) {
    throw new DeepError("message_too_large", `The ${what} is over ${maxBytes} bytes, and was not sent.`);
  }
  const reason = whyNotPlain(JSON.parse(json));
  if (reason) throw new DeepError("invalid_input", `The ${what} must be plain data, but ${reason}.`);
  return json;
}

/** A thread's id in the checkpointer. No encoded name holds a slash, so no user can spell another's. */
export function keyOf({ userId, threadId }: Where): string {
  return `${encodeName(userId)}/${threadId}`;
}
