import type { AIMessage } from "@langchain/core/messages";
import { mergeConfigs } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { bindBackend } from "../backend/bind.js";
import type { Backend } from "../backend/protocol.js";
import { DeepError, errorMessage, isControlFlow, isFinalError } from "../errors.js";
import type { EmittedEvent } from "../events.js";
import { engineOf } from "../langgraph/engine.js";
import { noteStep } from "../langgraph/growing-channel.js";
import { usesRecursionLimit } from "../langgraph/recursion-limit.js";
import { recordsOf } from "../langgraph/thread-records.js";
import { runtimeBase } from "../middleware/runtime.js";
import type { MiddlewareWithHooks, Runtime } from "../middleware/types.js";
import { ReplyListener } from "../model/reply-listener.js";
import type { LoopState, RunRecord } from "../state/built-in.js";
import { Draft } from "../state/draft.js";
import type { SharedStep } from "../state/shared-step.js";
import { parseWrites, toWrites, type Update, type Write } from "../state/updates.js";
import { callModelAside } from "./call-provider.js";
import { deliver, notify } from "./emit.js";
import { InnerCalls } from "./inner-calls.js";
import { isOffered } from "./offered-tools.js";
import type { Plan, Run } from "./run.js";
import { Meter } from "./meter.js";
import { addSpending, type Spending, spentBy, spentOn, sumOf } from "./spending.js";
import { TaskJournal } from "./task-journal.js";
import { isTracked } from "../state/fields.js";

/** The loop lifts LangGraph's limit for itself. A graph that a tool runs must not inherit that. */
const NESTED_RECURSION_LIMIT = 10_000;

/** In a model call's metadata: the nearest task around it, which alone counts it. */
const COUNTED_BY = "deep_task_id";

export function runOf(config: LangGraphRunnableConfig): Run {
  return config.configurable?.__deep_run();
}

/** One execution of one node: its view of the state, its runtime, and what it has spent. */
export class Task {
  /** LangGraph's id for it. */
  readonly id: string;
  readonly run: Run;
  readonly plan: Plan;
  readonly config: LangGraphRunnableConfig;
  readonly draft: Draft;
  readonly runtime: Runtime;
  readonly innerCalls = new InnerCalls(this);
  /** How many calls of `runtime.callTool` it is inside. */
  readonly callDepth: number;
  readonly journal: TaskJournal;
  readonly meter: Meter;
  /** Whether an agent that starts under it is only closed. */
  closesSubagents = false;
  /** Tokens that hooks and tools have added to the totals. */
  readonly #addedUsage: Spending[];
  readonly #toolCallId: string | undefined;
  readonly #callerKey: string | undefined;
  #innerConfig: LangGraphRunnableConfig | undefined;
  #isCounting = false;

  /** With `outer`, it is no task of its own, but the view of a call that `outer` makes with `runtime.callTool`. */
  constructor(
    state: LoopState,
    config: LangGraphRunnableConfig,
    call?: { id: string; step?: SharedStep; outer?: Task },
  ) {
    const outer = call?.outer;
    this.id = engineOf(config).taskId;
    this.run = runOf(config);
    this.plan = this.run.plan;
    this.config = config;
    this.draft = outer?.draft ?? new Draft(this.plan.fields, state, call?.step);
    this.callDepth = outer ? outer.callDepth + 1 : 0;
    this.journal = outer?.journal ?? new TaskJournal(this.run.saver?.journal, this.id, config);
    this.meter = outer?.meter ?? new Meter(this.journal, this.run.parent?.meter);
    this.#addedUsage = outer ? outer.#addedUsage : [];
    this.#toolCallId = call?.id;
    this.#callerKey = outer?.runtime.idempotencyKey;
    this.runtime = this.#createRuntime();
    const step = { index: Number(config.metadata?.langgraph_step), replaysQuickly: this.run.saver?.replaysQuickly };
    for (const value of Object.values(state)) noteStep(value, step);
    if (!outer) this.draft.apply(this.journal.earlier.flatMap(({ writes = [] }) => writes));
  }

  forInnerCall(id: string): Task {
    return new Task(this.state, this.config, { id, outer: this });
  }

  get state(): LoopState {
    return this.draft.state;
  }

  /** Throws, and changes nothing, if any part of the update does not fit its field. A kept one outlasts a failed task. */
  update(update: Update | undefined, { isKept = this.#isCounting } = {}): void {
    const { fields } = this.plan;
    const onUnknown = (key: string): void => this.warn("state", `No schema declares "${key}", so it was not stored.`);
    const writes = parseWrites(toWrites(update), { fields, isSaved: this.run.saver !== undefined, onUnknown });
    this.draft.apply(writes);
    this.#addedUsage.push(...spentBy(writes, fields));
    if (isKept) this.journal.add({ writes: writes.filter(([key]) => isTracked(key, fields)) });
  }

  updateRun(changes: Partial<RunRecord>): void {
    this.update({ _run: { ...this.state._run, ...changes } });
  }

  runtimeFor({ name }: MiddlewareWithHooks): Runtime {
    const context = this.run.contexts.get(name);
    return context === undefined ? this.runtime : this.#createRuntime(context);
  }

  emit(emitted: EmittedEvent): void {
    const event = { ...emitted, agent: this.run.agent.name, threadId: this.runtime.threadId };
    this.config.writer?.(event);
    deliver(event, this.run);
    for (const middleware of this.plan.middleware) {
      if (middleware.onEvent) notify(middleware.name, () => middleware.onEvent?.(event, this.runtimeFor(middleware)));
    }
  }

  warn(source: string, message: string): void {
    this.emit({ type: "warning", source, message });
  }

  /** Applies a middleware's `onError` to what its hook threw. Returns if the run is to go on without the hook. */
  hookFailed({ name, onError }: MiddlewareWithHooks, hook: string, cause: unknown): void {
    if (isControlFlow(cause, this.config.signal)) throw cause;
    if (onError === "warn") return this.warn(name, `${hook} failed, and was skipped: ${errorMessage(cause)}`);
    if (isFinalError(cause)) throw cause;
    throw new DeepError("middleware_failed", `"${name}" failed in ${hook}: ${errorMessage(cause)}`, { cause });
  }

  countReply(reply: AIMessage): void {
    const spent = spentOn(reply);
    this.draft.apply(addSpending(spent, this.plan.fields));
    this.meter.countOwn(spent);
    this.#isCounting = true;
    for (const middleware of this.plan.middleware) {
      try {
        middleware.onUsage?.(reply, this.runtimeFor(middleware));
      } catch (error) {
        this.warn(middleware.name, `onUsage failed: ${errorMessage(error)}`);
      }
    }
    this.#isCounting = false;
    // A tool may go on for long after the reply.
    if (this.#toolCallId !== undefined) void this.journal.save();
  }

  /** The config for what runs inside this task. Model calls under it are counted, and agents find their parent. */
  get innerConfig(): LangGraphRunnableConfig {
    const taskId = this.runtime.idempotencyKey;
    this.#innerConfig ??= mergeConfigs<LangGraphRunnableConfig>(this.config, {
      callbacks: [new ReplyListener((reply, metadata) => metadata[COUNTED_BY] === taskId && this.countReply(reply))],
      metadata: { [COUNTED_BY]: taskId },
      configurable: { __deep_task: () => this },
      recursionLimit: usesRecursionLimit(this.run) ? this.config.recursionLimit : NESTED_RECURSION_LIMIT,
    });
    return this.#innerConfig;
  }

  /** The config for the task's own model call. It sets aside what the hooks around that call run under. */
  get modelConfig(): LangGraphRunnableConfig {
    const { config } = this;
    return { ...config, callbacks: config.callbacks ?? [], metadata: { ...config.metadata, [COUNTED_BY]: undefined } };
  }

  /** Runs hooks so that the model calls which they make for themselves are counted and never streamed. */
  withoutStreaming<Result>(hooks: () => Promise<Result>): Promise<Result> {
    const { callbacks, tags = [] } = this.innerConfig;
    // On the manager, the tag also reaches a call that passes tags of its own.
    const quiet = Array.isArray(callbacks) ? undefined : callbacks?.copy();
    quiet?.addTags(["nostream"]);
    const config = { ...this.innerConfig, callbacks: quiet ?? callbacks, tags: [...tags, "nostream"] };
    return AsyncLocalStorageProviderSingleton.runWithConfig(config, hooks);
  }

  /** Ends the task, and gives all that it wrote. */
  async commit(): Promise<Write[]> {
    const { parent, saver, isClosing } = this.run;
    const outstanding = sumOf(this.meter.outstanding);
    if (!isClosing) this.draft.apply(addSpending(outstanding, this.plan.fields));
    // Nobody will see the result of a run that is being closed.
    else if (!parent && outstanding.usage.totalTokens > 0) this.update({ _lateUsage: [outstanding] });
    if (this.#addedUsage.length > 0) parent?.meter.countBelow(sumOf(this.#addedUsage));
    // If this step were saved before the counts above it, a crash would lose them for good.
    if (parent) await saver?.journal.saved;
    return this.draft.writes;
  }

  get #idempotencyKey(): string {
    const callId = this.#toolCallId;
    if (callId === undefined) return this.id;
    const { callKeys = {} } = this.state._run;
    return this.callDepth > 0 ? callId : ((Object.hasOwn(callKeys, callId) ? callKeys[callId] : undefined) ?? this.id);
  }

  #createRuntime(context?: unknown): Runtime {
    const { agent, invocation, parent, saver } = this.run;
    const { draft } = this;
    let backend: Backend | undefined;
    const runtime: Runtime = {
      ...runtimeBase(this.config),
      ...(context !== undefined && { context }),
      idempotencyKey: this.#idempotencyKey,
      // The first task of a run sets the id, before any hook runs.
      get runId() {
        return draft.state._run.id;
      },
      parentRunId: parent?.runtime.runId,
      parent: parent?.runtime,
      records: saver && recordsOf(saver, this.config),
      toolCallId: this.#toolCallId,
      callerKey: this.#callerKey,
      agent,
      invocation,
      backend,
      emit: (event) => this.emit(event),
      callModel: (call) => callModelAside(this, call),
      callTool: (name, args) => this.innerCalls.call(name, args),
      isOffered: (name) => isOffered(name, this.state._run, this.plan),
      readState: (key) => this.draft.read(key),
      updateState: (update) => this.update(update),
      saveState: async (update) => {
        this.update(update, { isKept: true });
        await this.journal.save();
      },
      addUsage: (spent) => this.update(addSpending(spent, this.plan.fields)),
    };
    // Bound on first use, and left out of copies: a backend's factory may itself spread the runtime.
    const get = (): Backend | undefined => (backend ??= agent.backend && bindBackend(agent.backend, runtime));
    return Object.defineProperty(runtime, "backend", { get, enumerable: false });
  }
}
