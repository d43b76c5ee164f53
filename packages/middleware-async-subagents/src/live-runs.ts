import { DeepError } from "@deep/core";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { AsyncSubAgentOptions } from "./options.js";

interface LiveRun {
  threadId: string | undefined;
  controller: AbortController;
  ended: Promise<void>;
}

/** The runs that are going on in this process. A restart loses nothing but the means to stop them. */
export class LiveRuns {
  readonly #runs = new Map<string, LiveRun>();
  readonly #maxInAll: number;
  readonly #maxPerThread: number;

  constructor({ maxRunningTasks = 64, maxRunningTasksPerThread = 8 }: AsyncSubAgentOptions) {
    this.#maxInAll = maxRunningTasks;
    this.#maxPerThread = maxRunningTasksPerThread;
  }

  has(taskId: string): boolean {
    return this.#runs.has(taskId);
  }

  /** The limit that one more run for this thread would break. */
  limitReached(threadId: string | undefined): number | undefined {
    const ofThread = threadId === undefined ? [] : [...this.#runs.values()].filter((run) => run.threadId === threadId);
    if (ofThread.length >= this.#maxPerThread) return this.#maxPerThread;
    return this.#runs.size >= this.#maxInAll ? this.#maxInAll : undefined;
  }

  /** Starts `work`, which must not reject, apart from the run of the caller. */
  start(taskId: string, threadId: string | undefined, work: (signal: AbortSignal) => Promise<void>): void {
    if (this.has(taskId)) throw new DeepError("thread_busy", `The task ${taskId} is running already.`);
    const limit = this.limitReached(threadId);
    if (limit !== undefined) {
      throw new DeepError("too_many_tasks", `The limit of ${limit} running tasks is reached. Try again when one ends.`);
    }
    const controller = new AbortController();
    // Under the caller's context, LangGraph would take the task for a subgraph, and end it with the caller's run.
    const detached: Promise<void> = AsyncLocalStorageProviderSingleton.getInstance().run(undefined, () =>
      work(controller.signal),
    );
    const ended = detached.finally(() => this.#runs.delete(taskId));
    this.#runs.set(taskId, { threadId, controller, ended });
  }

  async stop(taskId: string): Promise<void> {
    const run = this.#runs.get(taskId);
    run?.controller.abort();
    await run?.ended;
  }
}
