import type { Runtime } from "@deep/core";
import { readOwn } from "../state.js";

/** If the run is stopped during `work`, saves `soFar()` with the thread, for `stoppedOutput` to find. */
export async function saveIfStopped<Result>(
  runtime: Runtime,
  soFar: () => string,
  work: () => Promise<Result>,
): Promise<Result> {
  // Only the model's own calls are closed, and only by our loop.
  if (runtime.callerKey || runtime.agent.loop === "langchain") return work();
  let saving: Promise<void> | undefined;
  const save = (): void => {
    // The run is ending with its own error, and the call gets a result without this.
    saving = runtime.saveState({ _stoppedOutput: { [runtime.idempotencyKey]: soFar() } }).catch(() => {});
  };
  // At once, since a stopped run may not wait as long as the command takes to die.
  runtime.signal?.addEventListener("abort", save);
  try {
    return await work();
  } finally {
    runtime.signal?.removeEventListener("abort", save);
    await saving;
  }
}

export function stoppedOutput(runtime: Runtime): string | undefined {
  return readOwn(runtime, "_stoppedOutput")?.[runtime.idempotencyKey];
}

/** For the model's turn. By then each stopped call has a result, whether it was closed, run again or refused. */
export function forgetStoppedOutput(runtime: Runtime): void {
  const keys = Object.keys(readOwn(runtime, "_stoppedOutput") ?? {});
  if (keys.length > 0) runtime.updateState({ _stoppedOutput: Object.fromEntries(keys.map((key) => [key, null])) });
}
