import type { Hooks, Middleware, MiddlewareWithHooks } from "./types.js";

/** Every field that the loop reads. A class keeps its methods and getters on its prototype, where no spread finds them. */
const FIELDS = Object.keys({
  name: true,
  stateSchema: true,
  contextSchema: true,
  tools: true,
  streamTransformers: true,
  ownBackend: true,
  onError: true,
  inherit: true,
  replaceable: true,
  isDefault: true,
  requires: true,
  tracePolicy: true,
  onBuild: true,
  beforeAgent: true,
  beforeModel: true,
  wrapModelCall: true,
  wrapProviderCall: true,
  afterModel: true,
  beforeToolCall: true,
  wrapToolCall: true,
  wrapBackend: true,
  afterAgent: true,
  keepInView: true,
  onEvent: true,
  onUsage: true,
  onErase: true,
} satisfies Record<keyof MiddlewareWithHooks, true>);

/**
 * A middleware as a plain object, with `changes`. Use it in place of a spread, which would drop the hooks of one that is
 * written as a class, and so let calls past its guard. Each hook keeps the original as its `this`.
 */
export function copyMiddleware(middleware: Middleware, changes: Partial<Middleware & Hooks> = {}): Middleware & Hooks {
  const fields = FIELDS.filter((key) => key in middleware).map((key) => {
    const value: unknown = Reflect.get(middleware, key);
    // A function that picks a backend is no hook, and is known by its identity.
    return [key, typeof value === "function" && key !== "ownBackend" ? value.bind(middleware) : value];
  });
  return { ...middleware, ...Object.fromEntries(fields), ...changes };
}
