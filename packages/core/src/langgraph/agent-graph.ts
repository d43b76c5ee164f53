import { mergeConfigs } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { Command, CompiledStateGraph, getConfig, isCommand, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { printIfWarning } from "../events.js";
import type { Lease } from "../lock.js";
import type { Plan } from "../loop/run.js";
import { isInputKey } from "../state/fields.js";
import { parseWrites, toWrites, type Write } from "../state/updates.js";
import { admitInput, hasOwnIds, pendingInterrupts, refuseUnderSubagent } from "../agent/admit-input.js";
import { openRun } from "../agent/open-run.js";
import { lockThread, type Thread } from "../agent/thread-lock.js";
import type { Agent, AgentOptions } from "../agent/types.js";
import { checkpointerIn, isInTask, STRICT_RESUME, withoutTaskKeys } from "./engine.js";

type Compiled = CompiledStateGraph<unknown, unknown, string>;
type Input = Parameters<Compiled["stream"]>[0];
type StreamOptions = NonNullable<Parameters<Compiled["_streamIterator"]>[1]>;

const DEFAULT_BUSY_TIMEOUT_MS = 600_000;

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
    return AsyncLocalStorageProviderSingleton.getInstance().run(undefined, () =>
      super.stream(input, { ...options, configurable }),
    );
  }) as Compiled["stream"];

  override streamEvents = ((input: Input, options: StreamOptions & { version: string }, filters?: object) => {
    if (options.version !== "v3")
      return super.streamEvents(input, { ...options, version: options.version as "v2" }, filters);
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
    const { signal } = options;
    const configurable = { ...this.config?.configurable, ...options.configurable };
    const isNested = isInTask({ configurable });
    const input = this.#checkInput(given, isNested);
    const { run, context, end } = await openRun(this.plan, {
      // A subagent is always handed its parent's context, which must not displace all that `withConfig` gave it.
      context: isNested ? { ...this.config?.context, ...options.context } : (options.context ?? this.config?.context),
      contextSchema: this.options.contextSchema,
      parent: isNested ? configurable.__deep_task?.() : undefined,
      streamsEvents: [options.streamMode].flat().includes("custom") && !("version" in options),
    });

    const thread = isNested ? undefined : this.#threadOf(configurable);
    const waitedOn = thread && isCommand(input) && input.resume != null ? await pendingInterrupts(thread) : undefined;
    const lease = thread && (await this.#lock(thread, signal));

    let steps: AsyncGenerator | undefined;
    let closing: Promise<void> | undefined;
    const close = async (error: unknown): Promise<void> => {
      await steps?.return(undefined).catch(() => {});
      await end(error === undefined ? {} : { error, ...(signal?.aborted && { aborted: true }) });
      await lease?.release();
    };
    // After an abort nobody asks for the next step, so the `finally` below might never run.
    const onAbort = (): void => void (closing ??= close(signal?.reason));
    signal?.addEventListener("abort", onAbort, { once: true });
    try {
      const admitted =
        thread &&
        (await admitInput({
          thread,
          input,
          waitedOn,
          checkpointId: configurable.checkpoint_ns ? undefined : configurable.checkpoint_id,
          hasOwnIds: hasOwnIds(given),
          fields: this.plan.fields,
          loadLog: async () => (await this.getState({ configurable })).values.messages ?? [],
        }));
      run.isFork = admitted?.isFork;
      run.isSaved = thread !== undefined;
      signal?.throwIfAborted();
      steps = super._streamIterator(admitted ? admitted.input : input, {
        outputKeys: this.outputChannels,
        ...this.#durability(options),
        ...options,
        context,
        // A subagent would otherwise carry its parent's name.
        metadata: { ...options.metadata, lc_agent_name: run.agent.name },
        // `maxTurns` bounds the run.
        recursionLimit: Number.MAX_SAFE_INTEGER,
        signal: AbortSignal.any([signal, lease?.signal].filter((each) => each !== undefined)),
        // A function, so that nothing which copies or serialises the config takes the run along.
        configurable: { ...STRICT_RESUME, ...configurable, __deep_run: () => run },
      });
      yield* steps;
    } catch (thrown) {
      const error = lease?.signal.aborted ? lockLost(thread, lease) : thrown;
      closing ??= close(error);
      throw error;
    } finally {
      signal?.removeEventListener("abort", onAbort);
      await (closing ??= close(undefined));
    }
  }

  /** `updateState` comes through here. It waits for a run on the thread, unless that very run is the caller. */
  override async bulkUpdateState(
    ...[config, supersteps]: Parameters<Compiled["bulkUpdateState"]>
  ): ReturnType<Compiled["bulkUpdateState"]> {
    const checked = supersteps.map(({ updates }) => ({
      updates: updates.map((update) => {
        const { values } = update;
        const isPlain = typeof values === "object" && values !== null && !Array.isArray(values) && !isCommand(values);
        return isPlain ? { ...update, values: Object.fromEntries(this.#parse(Object.entries(values))) } : update;
      }),
    }));
    const thread = this.#threadOf({ ...this.config?.configurable, ...config.configurable });
    const caller: LangGraphRunnableConfig | undefined = getConfig();
    const isOwnRun = caller?.configurable?.__deep_run && String(caller.configurable.thread_id) === thread?.id;
    const lease = thread && !isOwnRun ? await this.#lock(thread, config.signal) : undefined;
    try {
      const goesOn = checked.some(({ updates }) => updates.some(({ values, asNode }) => values && asNode !== "finish"));
      if (thread && lease && goesOn && !config.configurable?.checkpoint_id) await refuseUnderSubagent(thread);
      return await super.bulkUpdateState(config, checked);
    } finally {
      await lease?.release();
    }
  }

  /** `#checkInput` has done this. LangGraph's own check would keep only the last of a `Command`'s writes to a key. */
  protected override async _validateInput<Value>(input: Value): Promise<Value> {
    return input;
  }

  /** `openRun` has parsed the context, and parsing it twice would repeat its transforms. */
  protected override async _validateContext<Context>(context: Context): Promise<Context> {
    return context;
  }

  #checkInput(input: unknown, isNested: boolean): unknown {
    if (input == null) return input;
    if (isCommand(input)) {
      const { update, resume, goto, graph } = input;
      const writes = toWrites(update).filter(([key]) => isInputKey(key, this.plan.fields));
      return update ? new Command({ update: this.#parse(writes), resume, goto, graph }) : input;
    }
    if (typeof input !== "object" || Array.isArray(input)) {
      throw new DeepError("invalid_input", 'The input must be an object, such as { messages: "Hello" }.');
    }
    // A graph that has this one as a node passes all of its own state.
    const writes = Object.entries(input).filter(
      ([key]) => isInputKey(key, this.plan.fields) && (!isNested || this.plan.fields.has(key)),
    );
    return Object.fromEntries(this.#parse(writes.filter(([, value]) => value !== undefined)));
  }

  #parse(writes: Write[]): Write[] {
    const { fields, onEvent = printIfWarning, info } = this.plan;
    return parseWrites(fields, writes, (key) => {
      onEvent({
        type: "warning",
        source: "input",
        message: `No schema declares "${key}", so it was ignored.`,
        agent: info.name,
      });
    });
  }

  /** Saving each step before the next means that a crash repeats no call but the one in flight. */
  #durability({ checkpointDuring }: StreamOptions): StreamOptions {
    return checkpointDuring === undefined && !(this.config && "durability" in this.config)
      ? { durability: "sync" }
      : {};
  }

  #threadOf(configurable: Record<string, unknown>): Thread | undefined {
    const checkpointer = this.checkpointer !== false && (checkpointerIn({ configurable }) ?? this.checkpointer);
    if (typeof checkpointer !== "object") return undefined;
    const id = configurable.thread_id;
    if ((typeof id === "string" && id !== "") || typeof id === "number") return { id: String(id), checkpointer };
    const example = '{ configurable: { thread_id: "…" } }';
    throw new DeepError(
      "invalid_input",
      `An agent with a checkpointer needs a thread. Pass ${example} after the input.`,
    );
  }

  #lock(thread: Thread, signal: AbortSignal | undefined): Promise<Lease> {
    return lockThread(thread, { timeoutMs: this.options.busyTimeoutMs ?? DEFAULT_BUSY_TIMEOUT_MS, signal });
  }
}

function lockLost(thread: Thread | undefined, { signal }: Lease): DeepError {
  const message = `The run lost its lock on thread "${thread?.id}", and stopped. Resume it with invoke(null, config).`;
  return new DeepError("lock_lost", message, { cause: signal.reason });
}
