import { DeepError, errorMessage, isControlFlow, mergeBack, type Runtime } from "@deep/core";
import { unwrapStore } from "@deep/core/kit";
import { type BaseCheckpointSaver, MemorySaver } from "@langchain/langgraph";
import { unknownTask } from "./prompt.js";
import type { Owner, Progress, Runner, Values } from "./runner.js";
import { type AsyncTask, isLive, type Tracking } from "./state.js";
import { isTaskOf, taskIdFor } from "./task-id.js";
import { beyond, NOTHING } from "./spending.js";

export type Runners = ReadonlyMap<string, Runner>;

type Spent = Parameters<Runtime["addUsage"]>[0];

export interface Look {
  task: AsyncTask;
  progress: Progress;
  /** Whether the task has ended or begun to wait since the last look. */
  isNews: boolean;
  /** On clashes between the task's changes to shared state and the parent's. */
  notes: string[];
}

/** Stands in for the checkpointer of an agent that has none, and goes with its run. */
const scratchSavers = new WeakMap<object, BaseCheckpointSaver>();

/** The thread's own tasks among the records, oldest first. */
export function ownTasks(threadId: string | undefined, records: unknown): AsyncTask[] {
  const tasks: AsyncTask[] = Object.values(Object(records));
  const own = tasks.filter(({ taskId }) => isTaskOf(threadId, taskId));
  return own.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
}

export function findTask(tasks: AsyncTask[], taskId: string): AsyncTask {
  const task = tasks.find((each) => each.taskId === taskId.trim());
  if (task) return task;
  throw new DeepError("unknown_task", unknownTask(taskId));
}

export function runnerOf(runners: Runners, agentName: string): Runner {
  const runner = runners.get(agentName);
  if (runner) return runner;
  throw new DeepError("unknown_task", `The subagent "${agentName}" is no longer configured.`);
}

/** A thread's tasks, as one hook or tool sees them. Whatever it learns of them goes into the state. */
export class TaskBoard {
  readonly #runners: Runners;
  readonly #runtime: Runtime;
  readonly #owner: Owner;

  constructor(runners: Runners, runtime: Runtime) {
    const { agent, threadId, userId, configurable, context, signal, store, invocation } = runtime;
    const checkpointer = checkpointerOf(runtime);
    this.#runners = runners;
    this.#runtime = runtime;
    this.#owner = {
      agent,
      threadId,
      userId,
      configurable,
      context,
      signal,
      checkpointer,
      invocation,
      store: unwrapStore(store),
    };
  }

  get tasks(): AsyncTask[] {
    return ownTasks(this.#runtime.threadId, this.#runtime.readState("asyncTasks"));
  }

  async start(agentName: string, description: string): Promise<AsyncTask> {
    const { threadId, idempotencyKey: id, readState } = this.#runtime;
    const taskId = taskIdFor(threadId, id);
    const shared = this.#sharedIn(readState);
    await this.#keepBase(taskId, async () => shared);
    const runId = await runnerOf(this.#runners, agentName).send(taskId, { id, text: description, shared }, this.#owner);
    return this.#saveNew({ taskId, agentName, runId, description });
  }

  /** Takes on the task that a call had started before it was cut short, if it had. */
  async adopt(agentName: string, description: string): Promise<AsyncTask | undefined> {
    const { threadId, idempotencyKey: id } = this.#runtime;
    const taskId = taskIdFor(threadId, id);
    const runId = await runnerOf(this.#runners, agentName).runFor(taskId, id, this.#owner);
    return runId === undefined ? undefined : this.#saveNew({ taskId, agentName, runId, description });
  }

  async update(task: AsyncTask, text: string): Promise<void> {
    const message = { id: this.#runtime.idempotencyKey, text };
    const runner = runnerOf(this.#runners, task.agentName);
    await this.#keepBase(task.taskId, async () => {
      const { after = {} } = (await runner.changes?.(task.taskId, undefined, this.#owner)) ?? {};
      return this.#sharedIn((key) => after[key]);
    });
    this.#saveRun(task, await runner.send(task.taskId, message, this.#owner));
  }

  /** Follows the run that a call had started before it was cut short, if it had. */
  async adoptUpdate(task: AsyncTask): Promise<AsyncTask | undefined> {
    const runner = runnerOf(this.#runners, task.agentName);
    const runId = await runner.runFor(task.taskId, this.#runtime.idempotencyKey, this.#owner);
    return runId === undefined ? undefined : this.#saveRun(task, runId);
  }

  cancel({ taskId, agentName }: AsyncTask): Promise<void> {
    return runnerOf(this.#runners, agentName).cancel(taskId, this.#owner);
  }

  /** Asks how the task is doing. The caller must pass on to the model what it finds. */
  async look(known: AsyncTask): Promise<Look> {
    const { taskId, agentName, runId } = known;
    const runner = this.#runners.get(agentName);
    const gone: Progress = { status: "error", error: `The subagent "${agentName}" is no longer configured.` };
    const progress = runner ? await runner.inspect(taskId, this.#owner) : gone;
    const { status, interrupts = [] } = progress;
    const since = this.#trackingOf(taskId).mergedUpTo;
    const found = isLive(status) ? undefined : await runner?.changes?.(taskId, since, this.#owner);

    // Nothing below waits, so a parallel look at this task cannot bring the same changes back twice.
    const tracking = this.#trackingOf(taskId);
    const changes = tracking.mergedUpTo === since ? found : undefined;
    const notes = changes ? mergeBack(this.#runtime, { ...changes, before: tracking.base ?? changes.before }) : [];
    // The counts are the task's own, whose keys core has checked.
    if (changes) this.#runtime.addUsage(beyond(changes.spent, tracking.counted ?? NOTHING) as unknown as Spent);
    const heard = [runId, status, ...interrupts.map(({ id }) => id)].join(" ");
    const isNews = heard !== tracking.heard && status !== "running" && status !== "pending";
    if (isNews || changes) {
      const merged = changes && { mergedUpTo: changes.checkpointId, counted: changes.spent, base: undefined };
      this.#runtime.updateState({ _asyncTaskTracking: { [taskId]: { ...tracking, heard, ...merged } } });
    }
    const task = this.tasks.find((each) => each.taskId === taskId) ?? known;
    // A parallel call has sent the task a message, so this status is out of date.
    if (task.runId !== runId || task.status === status) return { task, progress, isNews, notes };
    const now = new Date().toISOString();
    return { task: this.#save({ ...task, status, updatedAt: now, checkedAt: now }), progress, isNews, notes };
  }

  /** Looks at every task that has not ended. One that cannot be reached keeps its status, with a warning. */
  async lookAround(): Promise<Look[]> {
    const { signal, emit } = this.#runtime;
    const looks = this.tasks
      .filter(({ status }) => isLive(status))
      .map(async (task) => {
        try {
          return [await this.look(task)];
        } catch (error) {
          if (isControlFlow(error, signal)) throw error;
          const message = `The task ${task.taskId} could not be checked: ${errorMessage(error)}`;
          emit({ type: "warning", source: "async-subagents", message });
          return [];
        }
      });
    return (await Promise.all(looks)).flat();
  }

  #sharedIn(read: (key: string) => unknown): Values {
    return Object.fromEntries(Object.keys(this.#runtime.agent.sharedState).map((key) => [key, read(key)]));
  }

  async #keepBase(taskId: string, load: () => Promise<Values>): Promise<void> {
    if (!this.#runtime.agent.wholeCheckpoints || this.#trackingOf(taskId).base) return;
    const base = await load();
    await this.#runtime.saveState({ _asyncTaskTracking: { [taskId]: { ...this.#trackingOf(taskId), base } } });
  }

  #trackingOf(taskId: string): Tracking {
    return Reflect.get(Object(this.#runtime.readState("_asyncTaskTracking")), taskId) ?? { heard: "" };
  }

  #saveNew(task: Pick<AsyncTask, "taskId" | "agentName" | "runId" | "description">): AsyncTask {
    return this.#save({ ...task, threadId: task.taskId, status: "running", createdAt: new Date().toISOString() });
  }

  #saveRun(task: AsyncTask, runId: string): AsyncTask {
    return this.#save({ ...task, runId, status: "running", updatedAt: new Date().toISOString() });
  }

  #save(task: AsyncTask): AsyncTask {
    this.#runtime.updateState({ asyncTasks: { [task.taskId]: task } });
    return task;
  }
}

function checkpointerOf({ checkpointer, invocation }: Runtime): BaseCheckpointSaver {
  if (checkpointer) return checkpointer;
  const scratch = scratchSavers.get(invocation) ?? new MemorySaver();
  scratchSavers.set(invocation, scratch);
  return scratch;
}
