import { type AgentOptions, DeepError } from "@deep/core";
import type { LangGraphRunnableConfig, StateSnapshot } from "@langchain/langgraph";
import { RUNNERS } from "./async-subagent-middleware.js";
import type { Owner, Progress } from "./runner.js";
import { type AsyncTask, isLive } from "./state.js";
import { findTask, ownTasks, runnerOf, type Runners } from "./task-board.js";

/** A thread's background tasks, for your program. None of this runs the parent, which hears at its next turn. */
export interface AsyncTasks {
  /** Each task as it is now, oldest first. A task that a restart cut short is resumed. */
  list(): Promise<(AsyncTask & Progress)[]>;
  /** Answers one of a waiting task's `interrupts`. Throws `nothing_to_resume` if the task does not wait on it. */
  resume(answer: { taskId: string; interruptId: string; value: unknown }): Promise<void>;
  /** Does nothing to a task that has ended. */
  cancel(taskId: string): Promise<void>;
}

interface ParentAgent {
  options: AgentOptions;
  checkpointer?: AgentOptions["checkpointer"];
  store?: AgentOptions["store"];
  getState(config: LangGraphRunnableConfig): Promise<StateSnapshot>;
}

/** `config` is what you pass to `invoke` for that thread. A task that is resumed gets its user and context from it. */
export function asyncTasksOf(agent: ParentAgent, config: LangGraphRunnableConfig): AsyncTasks {
  const { model, backend, tools = [], middleware = [], wholeCheckpoints, saveTimeoutMs } = agent.options;
  const { checkpointer, store } = agent;
  const { configurable = {}, context, signal } = config;
  const runners: Runners | undefined = middleware.map((each) => Reflect.get(each, RUNNERS)).find(Boolean);
  if (!runners || typeof checkpointer !== "object") {
    throw new DeepError("invalid_options", 'asyncTasksOf needs an agent with "async-subagents" and a checkpointer.');
  }
  if (configurable.thread_id == null) {
    throw new DeepError("invalid_input", 'asyncTasksOf needs a thread. Pass { configurable: { thread_id: "…" } }.');
  }
  const threadId = String(configurable.thread_id);
  const userId = configurable.user_id == null ? undefined : String(configurable.user_id);
  const parent = { model, backend, tools, middleware, wholeCheckpoints, saveTimeoutMs };
  const invocation = { id: crypto.randomUUID(), onEnd: () => {} };
  const owner: Owner = {
    agent: parent,
    invocation,
    threadId,
    userId,
    configurable,
    context,
    signal,
    checkpointer,
    store,
  };

  const tasks = async (): Promise<AsyncTask[]> => ownTasks(threadId, (await agent.getState(config)).values.asyncTasks);

  return {
    async list() {
      const current = (await tasks()).map(async (task) => ({
        ...task,
        ...(await runners.get(task.agentName)?.inspect(task.taskId, owner)),
      }));
      return Promise.all(current);
    },
    async resume({ taskId: id, interruptId, value }) {
      const { taskId, agentName } = findTask(await tasks(), id);
      const runner = runnerOf(runners, agentName);
      const { interrupts = [] } = await runner.inspect(taskId, owner);
      if (!interrupts.some((each) => each.id === interruptId)) {
        const message = `The task ${taskId} is not waiting for this answer. It may have been given already.`;
        throw new DeepError("nothing_to_resume", message);
      }
      await runner.resume(taskId, { [interruptId]: value }, owner);
    },
    async cancel(id) {
      const { taskId, agentName } = findTask(await tasks(), id);
      const runner = runnerOf(runners, agentName);
      if (isLive((await runner.inspect(taskId, owner)).status)) await runner.cancel(taskId, owner);
    },
  };
}
