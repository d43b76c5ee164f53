import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { GuardedSaver, isGuarded } from "../langgraph/guarded-saver.js";
import type { Lease } from "../lock.js";
import type { OpenRun } from "./open-run.js";

export interface HoldOptions {
  /** The thread's lock. A subagent works under its parent's, and has none. */
  lease: Lease | undefined;
  threadId: unknown;
  checkpointer: BaseCheckpointSaver | undefined;
  saveTimeoutMs: number;
  /** The caller's signals. */
  signals: (AbortSignal | undefined)[];
}

/** A run's hold on its thread. However the run ends, its work and its saves are over before the lock is freed. */
export class Hold {
  /** Aborts when the caller stops the run, a save fails or the lock is lost. */
  readonly signal: AbortSignal;
  readonly #opened: OpenRun;
  readonly #lease: Lease | undefined;
  readonly #callerSignals: AbortSignal[];
  readonly #ownGuard: GuardedSaver | undefined;
  readonly #removeListeners: (() => void)[] = [];
  #steps: AsyncGenerator | undefined;
  #released: Promise<void> | undefined;

  constructor(opened: OpenRun, { lease, threadId, checkpointer, saveTimeoutMs, signals }: HoldOptions) {
    const { run } = opened;
    this.#opened = opened;
    this.#lease = lease;
    this.#callerSignals = signals.filter((each) => each !== undefined);
    this.signal = AbortSignal.any([...this.#callerSignals, run.supervisor.signal]);

    const onFailure = (error: unknown): void => run.supervisor.fail(error);
    if (checkpointer && !isGuarded(checkpointer)) {
      this.#ownGuard = new GuardedSaver(checkpointer, {
        timeoutMs: saveTimeoutMs,
        threadId,
        signal: this.signal,
        onFailure,
      });
    }
    run.saver = isGuarded(checkpointer) ? checkpointer : this.#ownGuard;

    this.#onAbort(lease?.signal, (reason) => {
      const error = reason instanceof DeepError && reason.code !== "lock_lost" ? reason : lockLost(threadId, reason);
      onFailure(error);
      this.#ownGuard?.shut(error);
    });
    // Nobody may ask for the next step after this, so the run would never come to release its hold.
    this.#onAbort(this.signal, (reason) => void this.release(reason));
  }

  /** Takes the steps of the run that is going. */
  follow(steps: AsyncGenerator): AsyncGenerator {
    this.signal.throwIfAborted();
    return (this.#steps = steps);
  }

  /** Gives the error for the caller. LangGraph reports a failed save or a lost lock as a bare abort. */
  fail(thrown: unknown): unknown {
    const { signal } = this.#opened.run.supervisor;
    const error = signal.aborted && signal.reason === this.signal.reason ? signal.reason : thrown;
    void this.release(error);
    return error;
  }

  /** Never rejects, and may be called again. */
  release(error?: unknown): Promise<void> {
    const { parent } = this.#opened.run;
    this.#released ??= this.#release(error);
    return parent ? parent.run.supervisor.watch(this.#released) : this.#released;
  }

  async #release(error: unknown): Promise<void> {
    const { run, end } = this.#opened;
    await this.#steps?.return(undefined).catch(() => {});
    await run.supervisor.settle();
    await this.#ownGuard?.close();
    const isAborted = this.#callerSignals.some(({ aborted }) => aborted);
    await end(error === undefined ? {} : { error, ...(isAborted && { aborted: true }) });
    for (const remove of this.#removeListeners) remove();
    await this.#lease?.release();
  }

  #onAbort(signal: AbortSignal | undefined, listener: (reason: unknown) => void): void {
    const notify = (): void => listener(signal?.reason);
    if (signal?.aborted) return notify();
    // Not by the option `signal`. With several runs on one signal, Node 20 may collect the function that would remove this.
    signal?.addEventListener("abort", notify, { once: true });
    this.#removeListeners.push(() => signal?.removeEventListener("abort", notify));
  }
}

function lockLost(threadId: unknown, cause: unknown): DeepError {
  const message = `The run lost its lock on thread "${String(threadId)}", and stopped. Resume it with invoke(null, config).`;
  return new DeepError("lock_lost", message, { cause });
}
