import { DeepError } from "../errors.js";
import type { MiddlewareWithHooks, Runtime } from "../middleware/types.js";
import { callFactory } from "./factory.js";
import type { Backend, BackendOption } from "./protocol.js";

export function bindBackend(option: BackendOption, runtime: Runtime): Backend {
  const backend = typeof option === "function" ? callFactory(option, runtime) : option;
  const { threadId, userId, toolCallId, configurable, store, readState, updateState, emit } = runtime;
  const scope = { threadId, userId, toolCallId, configurable, store, readState, updateState, emit, mount: "/" };
  const stack: readonly MiddlewareWithHooks[] = runtime.agent.middleware;
  return stack.reduceRight(
    (inner, middleware) => overlayBackend(inner, middleware.wrapBackend?.(inner, { runtime, option })),
    backend.forRun?.(scope) ?? backend,
  );
}

/** The backend with some members replaced. It may be of any class, with private fields, so a spread would not do. */
export function overlayBackend(backend: Backend, given: Partial<Backend> | undefined): Backend {
  if (!given) return backend;
  const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const lookAlike: Backend = Object.setPrototypeOf({ ...backend, ...changes }, Object.getPrototypeOf(backend));
  return new Proxy(lookAlike, {
    get(_, key) {
      const owner = Object.hasOwn(changes, key) ? changes : backend;
      const value: unknown = Reflect.get(owner, key);
      return typeof value === "function" ? value.bind(owner) : value;
    },
  });
}

/** A middleware's own `backend` option, or else the agent's, ready for this run. Throws if there is neither. */
export function backendFor(runtime: Runtime, own?: BackendOption): Backend {
  const backend = own ? bindBackend(own, runtime) : runtime.backend;
  if (backend) return backend;
  throw new DeepError("invalid_options", "There is no backend. Pass `backend` to the agent or to the middleware.");
}

/** What the backend states as `isFlat`, or the default. */
export function isFlatBackend(backend: Backend): boolean {
  return backend.isFlat ?? (!backend.realPath && !backend.execute);
}
