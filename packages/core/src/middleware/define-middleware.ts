import type { InferInteropZodOutput, InteropZodType } from "@langchain/core/utils/types";
import type { BuiltInState } from "../state/built-in.js";
import { errorResult } from "../tools/results.js";
import { copyMiddleware } from "./copy-middleware.js";
import { adoptRuntime } from "./runtime.js";
import type {
  ContextSchemaLike,
  Hooks,
  JumpTarget,
  Middleware,
  MiddlewareWithHooks,
  Runtime,
  StateOf,
  StateSchemaLike,
  StreamTransformers,
  Tool,
  UpdateOf,
} from "./types.js";

export const PHASES = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"] as const;
export const JUMP_TARGETS: JumpTarget[] = ["model", "tools", "end"];

type ContextOf<Schema> = Schema extends InteropZodType ? InferInteropZodOutput<Schema> : unknown;

/**
 * Makes a middleware. Its hooks get typed state and context, and so do the input and result of an agent that uses it.
 * It also runs in LangChain's `createAgent`, which ignores `onError`, `inherit`, `requires`, `wrapBackend` and the `on…` hooks.
 */
export function defineMiddleware<
  Schema extends StateSchemaLike | undefined = undefined,
  ContextSchema extends ContextSchemaLike | undefined = undefined,
  const Tools extends readonly Tool[] = [],
  const Transformers extends StreamTransformers = [],
>(
  definition: Middleware<Schema, ContextSchema, Tools, Transformers> &
    NoInfer<Hooks<StateOf<Schema> & BuiltInState, UpdateOf<Schema>, ContextOf<ContextSchema>>>,
): Middleware<Schema, ContextSchema, Tools, Transformers> {
  // The hooks are wrapped, not changed, so their types still hold.
  return portable(withGuard(definition)) as unknown as typeof definition;
}

/** Turns `beforeToolCall` into the `wrapToolCall` that it stands for. */
export function withGuard(given: Middleware): MiddlewareWithHooks {
  const { beforeToolCall, ...middleware } = copyMiddleware(given);
  if (!beforeToolCall) return middleware;
  const { wrapToolCall = (request, handler) => handler(request) } = middleware;
  return {
    ...middleware,
    async wrapToolCall(request, handler) {
      const verdict = await beforeToolCall(request);
      if (verdict !== false && typeof verdict !== "string") return wrapToolCall(request, handler);
      return errorResult(request.toolCall, verdict || `This call to ${request.toolCall.name} was refused.`);
    },
  };
}

/** Gives each hook our runtime and the right to jump, neither of which LangChain's `createAgent` would. */
function portable(middleware: MiddlewareWithHooks): MiddlewareWithHooks {
  const result = { ...middleware };
  for (const phase of PHASES) {
    const declared = middleware[phase];
    if (!declared) continue;
    const { hook, canJumpTo = JUMP_TARGETS } = typeof declared === "function" ? { hook: declared } : declared;
    result[phase] = { canJumpTo, hook: (state, runtime) => hook(state, adoptRuntime(runtime)) };
  }
  const { wrapModelCall, wrapProviderCall, wrapToolCall } = middleware;
  if (wrapModelCall || wrapProviderCall) {
    result.wrapModelCall = (given, handler) => {
      const { model, tools } = given;
      const request = withRuntime(given, adoptRuntime(given.runtime, { model, tools }));
      // LangChain's loop has no `wrapProviderCall`, so there it runs at this middleware's place in the list.
      const isFolded = wrapProviderCall && request.runtime.agent.loop === "langchain";
      const next: typeof handler = isFolded ? async (each) => wrapProviderCall(each, handler) : handler;
      return wrapModelCall ? wrapModelCall(request, next) : next(request);
    };
  }
  if (wrapToolCall) {
    result.wrapToolCall = (request, handler) =>
      wrapToolCall(withRuntime(request, adoptRuntime(request.runtime, { toolCallId: request.toolCall.id })), handler);
  }
  return result;
}

function withRuntime<Request extends { runtime: Runtime }>(request: Request, runtime: Runtime): Request {
  return request.runtime === runtime ? request : { ...request, runtime };
}
