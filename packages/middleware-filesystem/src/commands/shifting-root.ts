import { backendFor, type BackendOption } from "@deep/core";
import type { Workspace } from "../workspace.js";

const WARNING =
  "The `backend` function gave a backend on another root when it was called again, so later commands cannot reach a " +
  "background job or its files. Make the backend once, and let the function return that same one.";

const warned = new WeakSet<BackendOption>();

/** Warns, once for each `backend` function, if it makes a new place for commands each time. */
export function warnIfRootShifts({ backend, runtime }: Workspace, own: BackendOption | undefined): void {
  const option = own ?? runtime.agent.backend;
  if (typeof option !== "function" || warned.has(option)) return;
  if (backendFor(runtime, option).shell?.root === backend.shell?.root) return;
  warned.add(option);
  runtime.emit({ type: "warning", source: "filesystem", message: WARNING });
}
