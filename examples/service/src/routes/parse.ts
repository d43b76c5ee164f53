import type { Where } from "@deep/runs";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import type { SignedIn } from "../tokens.js";

const threadName = z.string().regex(/^[\w-]{1,64}$/, "A thread's name has up to 64 letters, digits, - and _");

export function whereOf(context: Context<SignedIn>): Where {
  return { userId: context.var.userId, threadId: parse(threadName, context.req.param("name")) };
}

export function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new HTTPException(400, { message: z.prettifyError(error) });
  return data;
}
