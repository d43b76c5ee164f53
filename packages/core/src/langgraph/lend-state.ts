import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { getConfig, type LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Runtime } from "../middleware/types.js";
import { unwrapStore } from "./engine.js";

type StateAccess = Pick<Runtime, "readState" | "updateState" | "store">;

/** The state as an object whose keys are read when they are asked for. They cannot be listed. */
export function liveState({ readState }: Pick<Runtime, "readState">): Readonly<Record<string, unknown>> {
  return new Proxy({}, { get: (_, key) => (typeof key === "string" ? readState(key) : undefined) });
}

/**
 * Runs code that reads and writes LangGraph's channels by itself. It would miss what the hooks and calls of this step have
 * changed, and they would miss its writes. Inside `work`, both go through the runtime, and `getStore` gives the
 * store itself, since the wrapper of a run refuses `batch`.
 */
export function lendState<Result>({ readState, updateState, store }: StateAccess, work: () => Result): Result {
  const config: LangGraphRunnableConfig | undefined = getConfig();
  const configurable = {
    ...config?.configurable,
    __pregel_read: (keys: string | string[]): unknown =>
      Array.isArray(keys) ? Object.fromEntries(keys.map((key) => [key, readState(key)])) : readState(keys),
    __pregel_send(writes: [key: string, value: unknown][]): void {
      for (const [key, value] of writes) updateState({ [key]: value });
    },
  };
  return AsyncLocalStorageProviderSingleton.runWithConfig({ ...config, configurable, store: unwrapStore(store) }, work);
}
