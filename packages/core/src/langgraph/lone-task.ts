import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { type BaseStore, entrypoint, type LangGraphRunnableConfig } from "@langchain/langgraph";

/** Runs `work` as the only task of a graph that is not saved, so that it has all that LangGraph gives a task. */
export async function runAsLoneTask<Result>(
  { store, ...config }: LangGraphRunnableConfig & { store: BaseStore | undefined },
  work: (config: LangGraphRunnableConfig) => Promise<Result>,
): Promise<Result> {
  // In a list, since LangGraph would take some results for instructions to itself.
  const graph = entrypoint({ name: "with_thread", store }, async (_: true, inner) => [await work(inner)] as const);
  const [result] = await outsideAnyTask(() => graph.invoke(true, config));
  return result;
}

/** A graph that is started inside a task would otherwise become a part of that task's run. */
export function outsideAnyTask<Result>(start: () => Result): Result {
  return AsyncLocalStorageProviderSingleton.getInstance().run(undefined, start);
}
