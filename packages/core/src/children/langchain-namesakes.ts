import { getInteropZodObjectShape, interopParse, isInteropZodObject } from "@langchain/core/utils/types";
import { z } from "zod";
import { fieldsOf } from "../fields-of.js";
import { PHASES } from "../middleware/define-middleware.js";
import type { Middleware, MiddlewareWithHooks } from "../middleware/types.js";

// LangChain's middleware cannot say what should happen when a subagent and its parent both have one, so it is said here.

const TODO_LIST = "todoListMiddleware";

/** A middleware's name, or ours for the same thing. */
export function kindOf({ name }: Middleware): string {
  return name === TODO_LIST ? "todo" : name;
}

export function isReplaceable({ name, replaceable }: Middleware): boolean {
  return replaceable ?? name === TODO_LIST;
}

export function isCallLimit({ name }: Middleware): boolean {
  return /^(Model|Tool)CallLimitMiddleware\b/.test(name);
}

/** Two call limits would add to the same keys, and so count each call twice. This one counts under a private key. */
export function withOwnCounts(limit: MiddlewareWithHooks): Middleware {
  const { name, stateSchema: schema } = limit;
  if (!isInteropZodObject(schema)) return limit;
  const key = `_${name}`;
  const countKeys = Object.keys(getInteropZodObjectShape(schema));
  const result: MiddlewareWithHooks = { ...limit, stateSchema: z.object({ [key]: z.unknown().optional() }) };
  for (const phase of PHASES) {
    const declared = limit[phase];
    if (!declared) continue;
    const { hook, canJumpTo } = typeof declared === "function" ? { hook: declared, canJumpTo: undefined } : declared;
    result[phase] = {
      canJumpTo,
      async hook(state, runtime) {
        const counts = interopParse(schema, fieldsOf(state)[key] ?? {});
        const seen = { ...state, ...counts };
        const update = await hook(seen, runtime);
        // The model call limit hands back the state when it has nothing to say.
        if (!update || update === seen) return undefined;
        const others = Object.entries(update).filter(([each]) => !countKeys.includes(each));
        return { ...Object.fromEntries(others), [key]: interopParse(schema, { ...counts, ...update }) };
      },
    };
  }
  return result;
}
