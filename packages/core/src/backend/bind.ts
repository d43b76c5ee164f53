import { DeepError } from "../errors.js";
import type { Runtime } from "../middleware/types.js";
import type { Backend, BackendOption } from "./protocol.js";

export function bindBackend(option: BackendOption, runtime: Runtime): Backend {
  const backend = typeof option === "function" ? option(runtime) : option;
  const { threadId, userId, toolCallId, configurable, store, readState, updateState, emit } = runtime;
  return (
    backend.forRun?.({ threadId, userId, toolCallId, configurable, store, readState, updateState, emit, mount: "/" }) ??
    backend
  );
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
