import { type Agent, type ChildOptions, DeepError, deriveAgent, errorMessage } from "@deep/core";
import { copyMiddleware, isCheckpointerFault } from "@deep/core/kit";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import {
  Command,
  isGraphDrained,
  isInvalidResume,
  Overwrite,
  RunControl,
  type StateSnapshot,
  UnknownInterruptError,
} from "@langchain/langgraph";
import { z } from "zod";
import type { LiveRuns } from "./live-runs.js";
import type { InProcessSubAgent } from "./options.js";
import { TASK_PROMPT } from "./prompt.js";
import { type Changes, type Owner, type Progress, type Runner, succeeded, type Values, waitingIn } from "./runner.js";
import { add, NOTHING, type Spending, spending } from "./spending.js";
import { taskIdFor } from "./task-id.js";

/** Enough for a run that was just stopped to let go of its thread, and little enough not to hold up a turn. */
const BUSY_TIMEOUT_MS = 2000;

/** The keys of `configurable` that belong to the parent's run, and not to its caller. */
const RUN_KEY = /^(__|checkpoint_|(thread|run)_id$)/;

/** An ending that the loop's own state cannot tell from a run that a restart cut short. */
const ending = z.object({ status: z.enum(["error", "cancelled"]), error: z.string().optional() });
const stateSchema = z.object({
  taskEnding: ending.nullable().default(null),
  /** Each message starts a run, whose `usage` starts from nothing. */
  spentInEarlierRuns: spending.optional(),
});

type Input = Parameters<Agent["stream"]>[0];

/** Runs each task in this process, as a thread of its own in the parent's checkpointer. */
export class InProcessRunner implements Runner {
  readonly #subagent: InProcessSubAgent;
  readonly #live: LiveRuns;

  constructor(subagent: InProcessSubAgent, live: LiveRuns) {
    this.#subagent = subagent;
    this.#live = live;
  }

  /** Throws if the subagent cannot work under this parent. */
  build(
    { agent: parent, checkpointer, store }: Pick<Owner, "agent"> & Partial<Owner>,
    trial?: ChildOptions["trial"],
  ): Agent {
    const { systemPrompt = TASK_PROMPT, ...rest } = this.#subagent;
    return deriveAgent(parent, {
      ...rest,
      systemPrompt,
      startedBy: parent.middleware.flatMap(({ tools = [] }) => tools).find(({ name }) => name === "start_async_task"),
      // It is built again for each look at a task. The parent's build has run these hooks, on the same backend.
      adaptInherited: (inherited) => inherited.map((each) => copyMiddleware(each, { onBuild: undefined })),
      trial,
      stateSchema,
      checkpointer,
      store,
      busyTimeoutMs: BUSY_TIMEOUT_MS,
    });
  }

  async send(taskId: string, message: { id: string; text: string; shared?: Values }, owner: Owner): Promise<string> {
    const { id, text, shared = {} } = message;
    if (await this.runFor(taskId, id, owner)) return id;

    const agent = this.build(owner);
    await this.#live.stop(taskId);
    const messages = [new HumanMessage({ id, content: text })];
    const copies = Object.fromEntries(Object.entries(shared).map(([key, value]) => [key, new Overwrite(value)]));
    const input = { ...copies, messages, taskEnding: null, spentInEarlierRuns: spentIn(await stateOf(agent, taskId)) };
    await this.#launch(agent, taskId, input, owner);
    return id;
  }

  async runFor(taskId: string, messageId: string, owner: Owner): Promise<string | undefined> {
    const { values, tasks } = await stateOf(this.build(owner), taskId);
    const log: BaseMessage[] = values.messages ?? [];
    // The first message is saved one step before it reaches the log.
    const isArriving = tasks.length > 0 && taskId === taskIdFor(owner.threadId, messageId);
    return isArriving || log.some(({ id }) => id === messageId) ? messageId : undefined;
  }

  async inspect(taskId: string, owner: Owner): Promise<Progress> {
    if (this.#live.has(taskId)) return { status: "running" };
    const agent = this.build(owner);
    const state = await stateOf(agent, taskId);
    if (this.#live.has(taskId)) return { status: "running" };
    if (!state.createdAt) return { status: "error", error: "The checkpointer no longer has this task." };
    const settled = ending.safeParse(state.values.taskEnding).data ?? waitingIn(state.tasks);
    if (settled) return settled;
    if (state.tasks.length === 0) return succeeded(state.values);

    // It was cut short, or it runs in another process. Then that process has the thread's lock, and this run gives up.
    if (this.#live.limitReached(owner.threadId) !== undefined) return { status: "pending" };
    this.#launch(agent, taskId, null, owner).catch(() => {});
    return { status: "running" };
  }

  resume(taskId: string, answers: Values, owner: Owner): Promise<void> {
    return this.#launch(this.build(owner), taskId, new Command({ resume: answers }), owner);
  }

  async cancel(taskId: string, owner: Owner): Promise<void> {
    await this.#live.stop(taskId);
    await end(this.build(owner), taskId, { status: "cancelled" });
  }

  async changes(taskId: string, since: string | undefined, owner: Owner): Promise<Changes | undefined> {
    const agent = this.build(owner);
    const now = await stateOf(agent, taskId);
    const checkpointId: string | undefined = now.config.configurable?.checkpoint_id;
    if (checkpointId === undefined || checkpointId === since) return undefined;
    const start = since ?? (await firstCheckpointOf(taskId, owner));
    const { values } = start === undefined ? { values: {} } : await stateOf(agent, taskId, start);
    // Where that checkpoint was pruned, all that the task has counts as new. That may give a conflict, and loses nothing.
    const empty = Object.entries(now.values).map(([key, value]) => [key, Array.isArray(value) ? [] : {}]);
    return {
      before: { ...Object.fromEntries(empty), ...values },
      after: now.values,
      checkpointId,
      spent: spentIn(now),
    };
  }

  /** Resolves once the run has saved its input and taken a step. Rejects if the input is refused, or cannot be saved. */
  #launch(agent: Agent, taskId: string, input: Input, owner: Owner): Promise<void> {
    const callers = Object.entries(owner.configurable).filter(([key]) => !RUN_KEY.test(key));
    const configurable = { ...Object.fromEntries(callers), thread_id: taskId, origin_invocation: owner.invocation };
    const context: Values = Object(owner.context);

    return new Promise((resolve, reject) => {
      this.#live.start(taskId, owner.threadId, async (signal) => {
        const control = new RunControl();
        let leave: (() => void) | undefined;
        try {
          const steps = await agent.stream(input, { configurable, context, signal, control, streamMode: "updates" });
          for await (const step of steps) {
            // A resumed run first replays what it had saved, which says nothing about the input.
            if ("__metadata__" in step) continue;
            leave ??= joinWorker(owner, control);
            resolve();
          }
        } catch (error) {
          // After a fault of the database, or if its ending cannot be saved, the task reads as cut short and is resumed.
          if (isInvalidResume(error) || isThreadTaken(error) || isCheckpointerFault(error)) reject(error);
          else if (!signal.aborted && !isGraphDrained(error))
            await end(agent, taskId, { status: "error", error: errorMessage(error) }).catch(() => {});
        }
        leave?.();
        resolve();
      });
    });
  }
}

/** A worker of `@deep/runs` that closes then lets the task's step in flight finish, and waits until the task leaves. */
function joinWorker({ configurable: { join_worker: join } }: Owner, control: RunControl): (() => void) | undefined {
  return typeof join === "function" ? join(() => control.requestDrain()) : undefined;
}

function stateOf(agent: Agent, taskId: string, checkpointId?: string): Promise<StateSnapshot> {
  return agent.getState({ configurable: { thread_id: taskId, checkpoint_ns: "", checkpoint_id: checkpointId } });
}

/** The checkpoint of step 0 has taken in the input. Reading it by its id leaves out the writes that follow it. */
async function firstCheckpointOf(taskId: string, { checkpointer }: Owner): Promise<string | undefined> {
  const thread = { configurable: { thread_id: taskId, checkpoint_ns: "" } };
  for await (const first of checkpointer.list(thread, { filter: { step: 0 }, limit: 1 })) return first.checkpoint.id;
  return undefined;
}

function spentIn({ values, next }: StateSnapshot): Spending {
  const earlier = spending.safeParse(values.spentInEarlierRuns).data ?? NOTHING;
  // Until a run has started, `usage` is still that of the run before it.
  const latest = spending.safeParse(values).data ?? spending.safeParse({ ...NOTHING, usage: values.usage }).data;
  return latest && !next.includes("start") ? add(earlier, latest) : earlier;
}

async function end(agent: Agent, taskId: string, taskEnding: z.infer<typeof ending>): Promise<void> {
  await agent.updateState({ configurable: { thread_id: taskId, checkpoint_ns: "" } }, { taskEnding }, "finish");
}

function isThreadTaken(error: unknown): boolean {
  if (error instanceof UnknownInterruptError) return true;
  // Saving the ending of a task that was deleted would bring its thread back.
  const codes = ["thread_busy", "lock_lost", "nothing_to_resume", "thread_deleted"];
  return error instanceof DeepError && codes.includes(error.code);
}
