import { type Backend, backendFor, type BackendOption, defineMiddleware } from "@deep/core";
import { InMemoryStore } from "@langchain/langgraph";
import { runMiddleware, type RunMiddlewareOptions } from "./run-middleware.js";

/**
 * Calls `use` inside a real run, with the backend as a hook would get it. The run has an in-memory store and the user
 * "test-user" unless `options` gives others.
 */
export async function withBackend<Result>(
  backend: BackendOption,
  use: (backend: Backend) => Promise<Result>,
  { store = new InMemoryStore(), configurable }: Pick<RunMiddlewareOptions<never>, "store" | "configurable"> = {},
): Promise<Result> {
  // Kept out of the hook, so that a failed assertion is not reported as the middleware's failure.
  let outcome: Promise<Result> | undefined;
  const probe = defineMiddleware({
    name: "with-backend",
    async beforeAgent(_state, runtime) {
      outcome = (async () => use(backendFor(runtime)))();
      await outcome.catch(() => {});
    },
  });
  await runMiddleware(probe, { backend, store, configurable: { user_id: "test-user", ...configurable } });
  return outcome ?? Promise.reject(new Error("The run never started."));
}
