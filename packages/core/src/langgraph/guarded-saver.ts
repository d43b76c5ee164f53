import type { RunnableConfig } from "@langchain/core/runnables";
import { BaseCheckpointSaver, type CheckpointTuple, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { withTimeLimit } from "../kit/time.js";
import { storedFormOf } from "../state/compact-writes.js";
import { sizeOf, whyUnstorable } from "../state/storable.js";
import { noteQuickReplay } from "./growing-channel.js";
import { checkHistory, type Histories } from "./history.js";
import { Journal } from "./journal.js";
import { isOutput, withoutUsedAnswer } from "./saved-tasks.js";
import { withWholeRecords } from "./whole-records.js";

type Saver = BaseCheckpointSaver & { storesLargeValuesOnce?: boolean; replaysQuickly?: boolean };

/** A saver turns a value into one string, and Postgres's driver doubles it. Neither can be longer than 512 MB. */
const MAX_SAVED_BYTES = 200_000_000;

const GUARDS = Symbol.for("deep.saver.guards");

const faults = new WeakSet<object>();

export interface GuardOptions {
  timeoutMs: number;
  threadId?: unknown;
  /** Aborts when the run is stopped. */
  signal?: AbortSignal;
  /** Hears of a call that failed, before its caller does. */
  onFailure?: (error: unknown) => void;
}

/**
 * The checkpointer as one run and its subagents see it. Every call has a time limit, no failure can be caught and
 * hidden on its way up, and nothing is saved once the run has ended.
 */
export class GuardedSaver extends BaseCheckpointSaver {
  readonly [GUARDS]: Saver;
  readonly journal = new Journal(this);
  readonly #options: GuardOptions;
  readonly #shut = new AbortController();
  readonly #saves = new Set<Promise<unknown>>();
  #peeked: { tuple: CheckpointTuple | undefined } | undefined;
  #hasSkippedTask = false;
  #isClosed = false;

  constructor(saver: Saver, options: GuardOptions) {
    super(saver.serde);
    this[GUARDS] = saver;
    this.#options = options;
  }

  /** The thread's newest checkpoint. The run that starts next gets it without another read. */
  async peek({ configurable, control }: LangGraphRunnableConfig): Promise<CheckpointTuple | undefined> {
    const newest = { control, configurable: { ...configurable, checkpoint_ns: "", checkpoint_id: undefined } };
    const tuple = await this.getTuple(newest);
    this.#peeked = { tuple };
    return tuple;
  }

  /** Whether the run has gone past this guard to the checkpointer, as it would if LangGraph no longer took ours. */
  get isBypassed(): boolean {
    return this.#peeked !== undefined;
  }

  /** Whether the checkpointer says that it reads many steps' writes at little cost, as ours do. */
  get replaysQuickly(): boolean {
    return this[GUARDS].replaysQuickly === true;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const tuple = await this.#load(config);
    // Only a run that loads its own checkpoint shows the writes beside it.
    const fields = config.configurable?.__deep_run?.().plan.fields;
    return tuple && fields ? withWholeRecords(tuple, { fields, saver: this, config }) : tuple;
  }

  async #load(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const { checkpoint_ns: namespace, checkpoint_id: id } = config.configurable ?? {};
    const peeked = this.#peeked;
    if (peeked && !namespace && !id) {
      this.#peeked = undefined;
      return peeked.tuple;
    }
    const tuple = await this.#call(() => this[GUARDS].getTuple(config));
    // A saver that keeps one checkpoint may give it for any id.
    if (!tuple || (id && tuple.checkpoint.id !== id)) return undefined;
    this.journal.load(tuple);
    return withoutUsedAnswer(tuple);
  }

  override async getDeltaChannelHistory(query: { config: RunnableConfig; channels: string[] }): Promise<Histories> {
    const saver = this[GUARDS];
    const histories = await (saver.getDeltaChannelHistory === BaseCheckpointSaver.prototype.getDeltaChannelHistory
      ? super.getDeltaChannelHistory(query)
      : this.#call(() => saver.getDeltaChannelHistory(query)));
    await checkHistory(histories, { saver: this, config: query.config }).catch((error: unknown) => this.#fail(error));
    if (this.replaysQuickly) for (const { writes } of Object.values(histories)) noteQuickReplay(writes);
    return histories;
  }

  async put(...[config, checkpoint, metadata, newVersions]: Parameters<Saver["put"]>): Promise<RunnableConfig> {
    if (this.#isTooLate(config)) return config;
    return this.#save((signal) => {
      if (this.#hasSkippedTask) throw this.#options.signal?.reason;
      for (const key of Object.keys(newVersions)) this.#checkSize(key, checkpoint.channel_values[key]);
      this.journal.checkpointSaved(config.configurable?.checkpoint_ns, checkpoint.id);
      return this[GUARDS].put({ ...config, signal }, checkpoint, metadata, newVersions);
    });
  }

  async putWrites(...[config, writes, taskId, ...rest]: Parameters<Saver["putWrites"]>): Promise<void> {
    if (this.#isTooLate(config)) return;
    // After an abort, LangGraph 1.7 skips a task that had to wait its turn, and then saves it as finished.
    if (this.#options.signal?.aborted && writes.some(([key]) => key === "__no_writes__")) {
      this.#hasSkippedTask = true;
      return;
    }
    await this.#save((signal) => {
      for (const [key, value] of writes) this.#checkWrite(key, value);
      const stored = writes.map(([key, value]): [string, unknown] => [key, storedFormOf(value)]);
      return this[GUARDS].putWrites({ ...config, signal }, stored, taskId, ...rest);
    });
    if (writes.some(([key]) => isOutput(key))) this.journal.taskEnded(taskId);
  }

  list(...query: Parameters<Saver["list"]>): ReturnType<Saver["list"]> {
    return this[GUARDS].list(...query);
  }

  deleteThread(threadId: string): Promise<void> {
    return this[GUARDS].deleteThread(threadId);
  }

  override getNextVersion(current: number | undefined): number {
    return this[GUARDS].getNextVersion(current);
  }

  /** Gives up the saves that are under way, and refuses later ones. */
  shut(reason: unknown): void {
    this.#shut.abort(reason);
  }

  /** Waits for the saves that are under way, and saves what is left of the journal. Never rejects. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#saves);
    await this.journal.save().catch(() => {});
    this.#isClosed = true;
  }

  /** A graph that a hook or a tool left running may go on, but the thread is no longer this run's to write to. */
  #isTooLate({ configurable }: RunnableConfig): boolean {
    return this.#isClosed && String(configurable?.thread_id) === String(this.#options.threadId);
  }

  #save<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.#peeked = undefined;
    // Node warns when many parallel saves listen to one signal, so each gets its own.
    const save = this.#call(work, AbortSignal.any([this.#shut.signal]));
    const forget = (): void => void this.#saves.delete(save);
    this.#saves.add(save);
    save.then(forget, forget);
    return save;
  }

  async #call<Result>(work: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const { timeoutMs } = this.#options;
    let limit: AbortSignal | undefined;
    try {
      return await withTimeLimit({ timeoutMs, signal }, (limited) => work((limit = limited)));
    } catch (cause) {
      // Our own errors are refusals, which would come again.
      if (cause instanceof Error && !(cause instanceof DeepError)) faults.add(cause);
      if (!limit?.aborted || signal?.aborted) return this.#fail(cause);
      const advice = "Check the database, or raise saveTimeoutMs, and resume the run with invoke(null, config).";
      const message = `The checkpointer gave no answer within ${timeoutMs} ms. ${advice}`;
      const error = new DeepError("checkpointer_timeout", message, { cause });
      // Each further save would hold the thread for as long again.
      this.shut(error);
      return this.#fail(error);
    }
  }

  #fail(error: unknown): never {
    this.#options.onFailure?.(error);
    throw error;
  }

  /** The loop has checked its own updates. What `interrupt` is given comes here directly. */
  #checkWrite(key: string, value: unknown): void {
    const reason = key === "__interrupt__" && whyUnstorable(value);
    if (reason) throw new DeepError("invalid_input", `The value of an interrupt cannot be saved: ${reason}.`);
    this.#checkSize(key, value);
  }

  #checkSize(key: string, value: unknown): void {
    if (this[GUARDS].storesLargeValuesOnce || sizeOf(value) <= MAX_SAVED_BYTES) return;
    throw new DeepError(
      "state_too_large",
      `"${key}" holds more than ${MAX_SAVED_BYTES / 1e6} MB, which this checkpointer could save but never load. ` +
        "The thread is as it was. Use @deep/postgres or @deep/sqlite, which store each large value by itself.",
    );
  }
}

/** Whether a run ended because its checkpointer failed or gave no answer, so that resuming it may well succeed. */
export function isCheckpointerFault(error: unknown): boolean {
  return error instanceof DeepError
    ? error.code === "checkpointer_timeout"
    : error instanceof Error && faults.has(error);
}

export function isGuarded(saver: BaseCheckpointSaver | undefined): saver is GuardedSaver {
  return saver !== undefined && GUARDS in saver;
}

/** The checkpointer itself, for work that outlasts the run. */
export function unguarded<Given extends BaseCheckpointSaver | undefined>(saver: Given): Given | BaseCheckpointSaver {
  return isGuarded(saver) ? saver[GUARDS] : saver;
}
