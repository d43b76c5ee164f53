import { DeepError, isControlFlow } from "../errors.js";
import { forOuterWrappers } from "../langgraph/agent-errors.js";
import type { MiddlewareWithHooks, ModelRequest } from "../middleware/types.js";
import type { Task } from "./task.js";

export type Handler<Request, Result> = (request: Request) => Promise<Result>;

export interface Chain<Request, Result> {
  hook: "wrapModelCall" | "wrapProviderCall" | "wrapToolCall";
  /** What the innermost wrapper's `handler` does. */
  innermost: Handler<Request, Result>;
  /** Gives the result for what a wrapper returned. Throws if it is nothing that this hook may return. */
  accept: (returned: unknown) => Result;
  /** Sees each request that a wrapper hands on, beside the one that the wrapper got. */
  handOn?: (changed: Request, received: Request) => Request;
  /** Gives a result in place of a wrapper that threw. Without it, the middleware's `onError` decides. */
  refuse?: (middleware: MiddlewareWithHooks, error: unknown) => Result;
}

/** Nests one hook of every middleware that has it, the first outermost. */
export function compose<Request extends Pick<ModelRequest, "state" | "runtime">, Result>(
  task: Task,
  { hook, innermost, accept, handOn = (changed) => changed, refuse }: Chain<Request, Result>,
): Handler<Request, Result> {
  /** For each error that stands for a wrapper's failure inside the chain, the one that leaves it. */
  const failures = new Map<unknown, DeepError>();

  function failOrWarn(middleware: MiddlewareWithHooks, error: unknown): void {
    try {
      task.hookFailed(middleware, hook, error);
    } catch (failure) {
      if (failure === error || !(failure instanceof DeepError)) throw failure;
      const passedOn = forOuterWrappers(failure);
      failures.set(passedOn, failure);
      throw passedOn;
    }
  }

  function wrap(next: Handler<Request, Result>, middleware: MiddlewareWithHooks): Handler<Request, Result> {
    // The three hooks have this one shape, each with the request that its own chain passes.
    const wrapper = middleware[hook] as unknown as (request: Request, handler: Handler<Request, Result>) => unknown;

    return async (received) => {
      let inner: Promise<Result> | undefined;
      const innerErrors: unknown[] = [];
      // Not `async`, which would cost each wrapper three more promises.
      const handler: Handler<Request, Result> = (changed) => {
        try {
          inner = next(handOn(changed, received));
        } catch (error) {
          return Promise.reject(error);
        }
        inner.catch((error: unknown) => innerErrors.push(error));
        return inner;
      };
      try {
        return accept(await wrapper({ ...received, state: task.state, runtime: task.runtimeFor(middleware) }, handler));
      } catch (error) {
        // What the wrapper only passed on is not its failure.
        if (innerErrors.includes(error)) throw error;
        if (refuse && middleware.onError !== "warn" && !isControlFlow(error, task.config.signal)) {
          // An interrupt or a failure further in outranks this one.
          await inner;
          return refuse(middleware, error);
        }
        failOrWarn(middleware, error);
        return inner ?? next(received);
      }
    };
  }
  const outermost = task.plan.middleware.filter((middleware) => middleware[hook]).reduceRight(wrap, innermost);
  return (request) => outermost(request).catch((error: unknown) => Promise.reject(failures.get(error) ?? error));
}
