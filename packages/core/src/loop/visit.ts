import type { BaseCheckpointSaver, LangGraphRunnableConfig } from "@langchain/langgraph";
import { runAsLoneTask } from "../langgraph/lone-task.js";
import type { Runtime } from "../middleware/types.js";
import type { LoopState } from "../state/built-in.js";
import type { Write } from "../state/updates.js";
import { Task } from "./task.js";

/** A thread, as `withThread` has opened it. */
export interface Visit {
  state: LoopState;
  config: Parameters<typeof runAsLoneTask>[0];
  checkpointer: BaseCheckpointSaver;
  save: (writes: Write[]) => Promise<unknown>;
}

/** Gives `use` the runtime of a task that belongs to no step, and saves what it writes. */
export function visit<Result>(
  { state, config, checkpointer, save }: Visit,
  use: (runtime: Runtime) => Result | Promise<Result>,
): Promise<Result> {
  return runAsLoneTask(config, async (inner: LangGraphRunnableConfig) => {
    const task = new Task(state, inner);
    const flush = async (): Promise<void> => {
      config.signal?.throwIfAborted();
      const writes = task.draft.takeWrites();
      if (writes.length > 0) await save(writes);
    };
    const saveState: Runtime["saveState"] = (update) => {
      task.update(update);
      return flush();
    };
    const runtime = Object.assign(task.runtime, { checkpointer, saveState });
    const work = async (): Promise<Result> => {
      const result = await task.withoutStreaming(async () => use(runtime));
      await flush();
      return result;
    };
    return task.run.supervisor.watch(work());
  });
}
