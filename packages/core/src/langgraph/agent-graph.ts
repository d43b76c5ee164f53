import type { BaseMessage } from "@langchain/core/messages";
import { mergeConfigs } from "@langchain/core/runnables";
import {
  type BaseCheckpointSaver,
  CompiledStateGraph,
  getConfig,
  isCommand,
  type LangGraphRunnableConfig,
  RunControl,
  type StateSnapshot,
} from "@langchain/langgraph";
import { admitInput, hasOwnIds, pendingInterrupts, withoutDisplacedResults } from "../agent/admit-input.js";
import { admitUpdates } from "../agent/admit-updates.js";
import { checkInput, checkUpdate } from "../agent/check-input.js";
import { Hold } from "../agent/hold.js";
import { openRun } from "../agent/open-run.js";
import { lockThread, type Thread } from "../agent/thread-lock.js";
import type { Agent, AgentOptions } from "../agent/types.js";
import type { Lease } from "../lock.js";
import type { Plan } from "../loop/run.js";
import { inheritedSignal, isInTask, savingThrough, withoutTaskKeys } from "./engine.js";
import { GuardedSaver, unguarded } from "./guarded-saver.js";
import { outsideAnyTask } from "./lone-task.js";
import { warnOfIgnoredLimit } from "./recursion-limit.js";
import { optionsOfRun } from "./run-options.js";
import { finishedTaskIds, isUnfinished } from "./saved-tasks.js";
import { checkpointerOf, threadOf } from "./threads.js";
import { withWholeRecords } from "./whole-records.js";

type Compiled = CompiledStateGraph<unknown, unknown, string>;
type Input = Parameters<Compiled["stream"]>[0];
type StreamOptions = NonNullable<Parameters<Compiled["_streamIterator"]>[1]>;
type SnapshotRequest = Parameters<Compiled["_prepareStateSnapshot"]>[0];

const DEFAULT_BUSY_TIMEOUT_MS = 600_000;
const DEFAULT_SAVE_TIMEOUT_MS = 150_000;

const BRAND = Symbol.for("deep.agent");

/** Whether a value is an agent that `createAgent` built, also by another installed copy of core. */
export function isDeepAgent(value: unknown): value is Agent {
  return typeof value === "object" && value !== null && BRAND in value;
}

/** The compiled graph, with what must surround a whole run: checks on its input, our defaults and the thread's lock. */
export class AgentGraph extends CompiledStateGraph<unknown, unknown, string> {
  readonly [BRAND] = true;
  readonly plan: Plan;
  readonly options: AgentOptions;

  /** `withConfig` calls this too, with a copy of the instance. */
  constructor({ plan, options, ...compiled }: object & Pick<AgentGraph, "plan" | "options">) {
    // A compiled graph holds all of its own constructor's fields.
    super(compiled as ConstructorParameters<typeof CompiledStateGraph<unknown, unknown, string>>[0]);
    this.plan = plan;
    this.options = options;
  }

  // These two only adjust the options, so they take the types of the methods that they override.
  override stream = ((input: Input, given: StreamOptions = {}) => {
    const { signal, timeout } = mergeConfigs({ signal: this.config?.signal, timeout: this.config?.timeout }, given);
    const options = { ...given, signal, timeout };
    const outer: LangGraphRunnableConfig | undefined = getConfig();
    const threadId = (given.configurable ?? this.config?.configurable)?.thread_id;
    const isOwnThread =
      typeof this.checkpointer === "object" && threadId !== undefined && threadId !== outer?.configurable?.thread_id;
    if (!isOwnThread || !isInTask(outer)) return super.stream(input, options);
    // Called inside a task, with a checkpointer and a thread of its own: it is no part of that task's run.
    const configurable = withoutTaskKeys(given.configurable ?? {});
    return outsideAnyTask(() => super.stream(input, { ...options, configurable }));
  }) as Compiled["stream"];

  override streamEvents = ((input: Input, options: StreamOptions & { version: string }, filters?: object) => {
    if (options.version !== "v3") {
      const events = super.streamEvents(input, { ...options, version: options.version as "v2" }, filters);
      // A reader who leaves aborts the run. If the run ends quickly, LangChain 1.5 throws that abort back at the reader.
      const leave = events.return.bind(events);
      return Object.assign(events, { return: () => leave().catch(() => ({ done: true, value: undefined })) });
    }
    // LangGraph's `run.abort()` ends the stream and leaves the run going.
    const stop = new AbortController();
    const { signal } = mergeConfigs({ signal: stop.signal }, { signal: options.signal });
    return super.streamEvents(input, { ...options, version: "v3", signal } as { version: "v3" }).then((run) => {
      run.signal.addEventListener("abort", () => stop.abort(run.signal.reason), { once: true });
      return run;
    });
  }) as Compiled["streamEvents"];

  /** Every way of running the graph comes through here. */
  override async *_streamIterator(given: unknown, options: StreamOptions = {}): AsyncGenerator {
    const configurable = { ...this.config?.configurable, ...options.configurable };
    const isNested = isInTask({ configurable });
    const checkpointer = checkpointerOf(this, configurable);
    const input = checkInput(given, { plan: this.plan, isNested, isSaved: checkpointer !== undefined });
    const opened = await openRun(this.plan, {
      // A subagent is always handed its parent's context, which must not displace all that `withConfig` gave it.
      context: isNested ? { ...this.config?.context, ...options.context } : (options.context ?? this.config?.context),
      contextSchema: this.options.contextSchema,
      parent: isNested ? configurable.__deep_task?.() : undefined,
      origin: configurable.origin_invocation,
      streamsEvents: [options.streamMode].flat().includes("custom") && !("version" in options),
    });
    const { run, context } = opened;
    if (!isNested) warnOfIgnoredLimit(run, options.recursionLimit);

    const thread = isNested ? undefined : threadOf(this, configurable);
    const waitedOn = thread && isCommand(input) && input.resume != null ? await pendingInterrupts(thread) : undefined;
    const hold = new Hold(opened, {
      lease: thread && (await this.lock(thread, options.signal)),
      threadId: configurable.thread_id,
      checkpointer,
      saveTimeoutMs: this.saveTimeoutMs,
      signals: [options.signal, isNested ? inheritedSignal({ configurable }) : undefined],
    });
    const control = options.control ?? new RunControl();
    // At 1, LangGraph 1.7 ends the run in silence after the first of several tasks. So the loop takes turns by itself.
    if ((options.maxConcurrency ?? this.config?.maxConcurrency) === 1) run.latestTask = Promise.resolve();
    const setting = { context, configurable, signal: hold.signal, control };

    // The checkpoint that the caller named may have been the newest, and closing makes a newer one.
    const newest = { checkpoint_id: undefined };
    const loadLog = async (): Promise<BaseMessage[]> =>
      (await this.getState({ configurable: { ...configurable, ...newest } })).values.messages ?? [];

    try {
      const admitted =
        thread &&
        (await admitInput({
          thread,
          input,
          waitedOn,
          newest: await run.saver?.peek({ configurable, control }),
          checkpointId: configurable.checkpoint_ns ? undefined : configurable.checkpoint_id,
          hasOwnIds: hasOwnIds(given),
          serverRunId: options.metadata?.run_id ?? configurable.run_id,
          fields: this.plan.fields,
          loadLog,
        }));
      hold.signal.throwIfAborted();
      const { configurable: own, ...fixed } = optionsOfRun(run, setting);
      if (admitted?.closesLastRun) {
        await this.closeLastRun(optionsOfRun({ ...run, isClosing: true }, setting), hold);
        admitted.input = await withoutDisplacedResults(input, loadLog);
      }
      run.isFork = admitted?.isFork;
      yield* hold.follow(
        super._streamIterator(admitted ? admitted.input : input, {
          outputKeys: this.outputChannels,
          ...this.#durability(options),
          ...options,
          ...fixed,
          // A subagent would otherwise carry its parent's name.
          metadata: { ...options.metadata, lc_agent_name: run.agent.name },
          configurable: admitted?.closesLastRun ? { ...own, ...newest } : own,
        }),
      );
      // A run that fails while its reader is busy has its steps ended, which would look like success.
      run.supervisor.signal.throwIfAborted();
    } catch (thrown) {
      throw hold.fail(thrown);
    } finally {
      await hold.release();
    }
  }

  /** Takes a run that was cut short to its end, unseen by the caller's streams and callbacks. */
  closeLastRun(options: StreamOptions, hold: Hold): Promise<void> {
    // LangGraph resumes a checkpoint that bears the id of the server's run, and would drop the new input.
    const metadata = { run_id: undefined };
    const unbroken = { metadata, durability: "sync", interruptBefore: [], interruptAfter: [] } satisfies StreamOptions;
    return outsideAnyTask(async () => {
      for await (const _ of hold.follow(super._streamIterator(null, { ...options, ...unbroken })));
    });
  }

  /** `getState` and `getStateHistory` come through here. */
  protected override async _prepareStateSnapshot(request: SnapshotRequest): Promise<StateSnapshot> {
    const saver = this.#guard(request.saver);
    const source = { fields: this.plan.fields, saver, config: request.config };
    const saved = request.saved && (await withWholeRecords(request.saved, source));
    const state = await super._prepareStateSnapshot({ ...request, saved, saver });
    if (!request.applyPendingWrites) return state;
    // LangGraph 1.7 still lists an interrupt that has had its answer, until the whole step is over.
    const finished = finishedTaskIds(request.saved);
    return { ...state, tasks: state.tasks.map((task) => (finished.has(task.id) ? { ...task, interrupts: [] } : task)) };
  }

  /** `updateState` comes through here. It waits for a run on the thread, unless that very run is the caller. */
  override async bulkUpdateState(
    ...[config, supersteps]: Parameters<Compiled["bulkUpdateState"]>
  ): ReturnType<Compiled["bulkUpdateState"]> {
    const thread = threadOf(this, { ...this.config?.configurable, ...config.configurable });
    const checked = supersteps.map(({ updates }) => ({
      updates: updates.map((update) => ({ ...update, values: checkUpdate(update.values, this.plan) })),
    }));
    const caller: LangGraphRunnableConfig | undefined = getConfig();
    const isOwnRun = caller?.configurable?.__deep_run && String(caller.configurable.thread_id) === thread?.id;
    if (!thread) return super.bulkUpdateState(config, checked);
    if (isOwnRun) return super.bulkUpdateState(savedThrough(this.#guard(thread.checkpointer), config), checked);
    const lease = await this.lock(thread, config.signal);
    try {
      return await this.updateHeld(thread, config, checked);
    } finally {
      await lease.release();
    }
  }

  /** Saves updates that have been parsed, for a caller that has the thread's lock. */
  async updateHeld(
    thread: Thread,
    ...[config, steps]: Parameters<Compiled["bulkUpdateState"]>
  ): ReturnType<Compiled["bulkUpdateState"]> {
    const guard = this.#guard(thread.checkpointer);
    const guarded = savedThrough(guard, config);
    if (config.configurable?.checkpoint_id) return super.bulkUpdateState(guarded, steps);

    const newest = await guard.peek({ configurable: { ...this.config?.configurable, ...config.configurable } });
    const state = newest && isUnfinished(newest) ? await this.getState(config) : undefined;
    const open = state && { newest, state, journal: guard.journal };
    return super.bulkUpdateState(
      guarded,
      open ? await admitUpdates(steps, { ...open, thread, plan: this.plan }) : steps,
    );
  }

  /** `checkInput` has done this. LangGraph's own check would keep only the last of a `Command`'s writes to a key. */
  protected override async _validateInput<Value>(input: Value): Promise<Value> {
    return input;
  }

  /** `openRun` has parsed the context, and parsing it twice would repeat its transforms. */
  protected override async _validateContext<Context>(context: Context): Promise<Context> {
    return context;
  }

  /** Saving each step before the next means that a crash repeats no call but the one in flight. */
  #durability({ checkpointDuring }: StreamOptions): StreamOptions {
    return checkpointDuring === undefined && !(this.config && "durability" in this.config)
      ? { durability: "sync" }
      : {};
  }

  get saveTimeoutMs(): number {
    return this.options.saveTimeoutMs ?? DEFAULT_SAVE_TIMEOUT_MS;
  }

  #guard(checkpointer: BaseCheckpointSaver): GuardedSaver {
    return new GuardedSaver(unguarded(checkpointer), { timeoutMs: this.saveTimeoutMs });
  }

  lock(thread: Thread, signal: AbortSignal | undefined): Promise<Lease> {
    return lockThread(thread, { timeoutMs: this.options.busyTimeoutMs ?? DEFAULT_BUSY_TIMEOUT_MS, signal });
  }
}

function savedThrough(guard: GuardedSaver, config: LangGraphRunnableConfig): LangGraphRunnableConfig {
  return { ...config, configurable: { ...config.configurable, ...savingThrough(guard) } };
}
