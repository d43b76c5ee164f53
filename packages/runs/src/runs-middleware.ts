import { type Agent, type AgentOptions, createAgent, DeepError, defineMiddleware, type Runtime } from "@deep/core";
import type { WorkerDatabase } from "@deep/core/kit";
import { keyOf } from "./input.js";
import type { RunsOptions, ThreadConfig, Where } from "./types.js";
import type { UsageMeter } from "./usage.js";
import type { SideWork } from "./worker/side-work.js";

const NAME = "runs";

const ADD_TASK = `insert into run_tasks select id, $2 from run_threads where key = $1 and status <> 'deleting'
  on conflict (thread, task_key) do update set task_key = excluded.task_key returning task_key`;

/** A background task has a `thread_id` of its own, and is handed the rest. */
export function configurableOf(where: Where, meter: UsageMeter, sideWork: SideWork): ThreadConfig["configurable"] {
  return {
    thread_id: keyOf(where),
    user_id: where.userId,
    user_thread_id: where.threadId,
    user_usage: async (since?: Date) => (await meter.read({ userId: where.userId, since })).byModel,
    join_worker: sideWork.join,
  };
}

/**
 * The agent, built again with one more middleware. Only a middleware is inherited by subagents and background tasks, so
 * only one can count all that they spend, and learn of the threads that they make.
 */
export function withRunsMiddleware(agent: RunsOptions["agent"], database: WorkerDatabase, meter: UsageMeter): Agent {
  const middleware = defineMiddleware({
    name: NAME,
    onUsage(reply, runtime) {
      const where = whereOf(runtime);
      if (where) meter.count(where, reply);
    },
    async beforeAgent(_state, runtime) {
      const { threadId, checkpointer } = runtime;
      const where = whereOf(runtime);
      if (!where || threadId === undefined || threadId === keyOf(where)) return;
      if ((await database.query(ADD_TASK, [keyOf(where), threadId])).length > 0) return;
      await checkpointer?.deleteThread(threadId);
      throw new DeepError("thread_deleted", "The thread that started this task was deleted.");
    },
  });
  const others = agent.options.middleware?.filter(({ name }) => name !== NAME) ?? [];
  const built: Agent = createAgent<AgentOptions>({ ...agent.options, middleware: [middleware, ...others] });
  return agent.config ? built.withConfig(agent.config) : built;
}

function whereOf({ userId, configurable: { user_thread_id: threadId } }: Runtime): Where | undefined {
  return userId !== undefined && typeof threadId === "string" ? { userId, threadId } : undefined;
}
