import { errorMessage } from "@deep/core";
import { fieldsOf, isFromUser } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import type { ProtocolEvent } from "@langchain/langgraph";
import { appendEvents } from "../events/event-log.js";
import { toJson } from "../events/plain-json.js";
import { Snapshots } from "../events/snapshots.js";
import type { Host } from "../host.js";
import { markLogged } from "../messages.js";
import type { Thread } from "../threads.js";

/** Events are written at most this often, however many tokens there are. */
const BATCH_MS = 100;
/** After a quiet time, they wait only for those that come with them. */
const GATHER_MS = 10;

/** The state from which an attempt begins. */
export interface Base {
  checkpointId: string | null;
  values: Record<string, unknown>;
}

/** Writes one attempt's events in batches. The run never waits for it. */
export class Recorder {
  /** The top agent's state at its latest step. */
  values: Record<string, unknown> | undefined;
  readonly #host: Host;
  readonly #thread: Thread;
  readonly #base: Base;
  readonly #snapshots: Snapshots;
  readonly #onFailure: (error: unknown) => void;
  #events: string[] = [];
  /** The user's messages that saved steps have added since the last batch, or `undefined` if none was saved. */
  #saved: string[] | undefined;
  #savedLogLength: number;
  #checkpoints = 0;
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> = Promise.resolve();
  #writtenAt = -Infinity;
  #hasFailed = false;

  constructor(host: Host, thread: Thread, base: Base, onFailure: (error: unknown) => void) {
    this.#host = host;
    this.#thread = thread;
    this.#base = base;
    this.#snapshots = new Snapshots(base.values);
    this.#savedLogLength = logIn(base.values).length;
    this.#onFailure = onFailure;
  }

  add(event: ProtocolEvent): void {
    const { method, params } = event;
    const isTop = params.namespace.length === 0;
    // The thread's status says this, and says it truly after an interrupt or a crash.
    if (method === "lifecycle" && isTop) return;
    if (method === "checkpoints" && isTop) this.#noteCheckpoint();

    if (method === "values" && !("__interrupt__" in fieldsOf(params.data))) {
      const base = this.values ? undefined : this.#base.checkpointId;
      this.#events.push(toJson({ ...this.#snapshots.pack(event), base }));
      if (isTop) this.values = fieldsOf(params.data);
    } else {
      this.#snapshots.notice(event);
      this.#addWhole(event);
    }
    const delayMs = Math.max(GATHER_MS, this.#writtenAt + BATCH_MS - performance.now());
    this.#timer ??= setTimeout(() => void this.flush(), delayMs);
  }

  /** Resolves when all that was added is written. Never rejects. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    return (this.#writing = this.#writing.then(() => this.#write()));
  }

  #addWhole({ method, params }: ProtocolEvent): void {
    try {
      this.#events.push(toJson({ type: "event", method, params }));
    } catch (error) {
      const message = `A "${method}" event is not JSON, and was left out: ${errorMessage(error)}`;
      this.#host.onError(new Error(message), this.#thread.where);
    }
  }

  /** A step is saved before the next begins. So each checkpoint but the first shows that the one before it is safe. */
  #noteCheckpoint(): void {
    if (this.#checkpoints++ === 0) return;
    const log = logIn(this.values);
    const added = log.slice(this.#savedLogLength).filter(isFromUser);
    this.#saved = [...(this.#saved ?? []), ...added.flatMap(({ id }) => id ?? [])];
    this.#savedLogLength = log.length;
  }

  async #write(): Promise<void> {
    const [thread, events, saved] = [this.#thread, this.#events, this.#saved];
    // A resumed run repeats one checkpoint, and may save its input as another, without having got any further.
    const isFurther = thread.attempts > 0 && this.#checkpoints > 2;
    this.#events = [];
    this.#saved = undefined;
    this.#timer = undefined;
    this.#writtenAt = performance.now();
    // After a lost batch, the snapshots of later ones could not be rebuilt.
    if (events.length === 0 || this.#hasFailed) return;
    try {
      await this.#host.database.transaction(function* (transaction) {
        if ((yield* appendEvents(transaction, thread, { events })) === undefined) return;
        yield* markLogged(transaction, thread, saved ?? []);
        if (isFurther) yield* transaction.query("update run_threads set attempts = 0 where id = $1", [thread.id]);
      });
      if (isFurther) thread.attempts = 0;
    } catch (error) {
      this.#hasFailed = true;
      this.#onFailure(error);
    }
  }
}

export function logIn(values: Record<string, unknown> | undefined): BaseMessage[] {
  return Array.isArray(values?.messages) ? values.messages : [];
}
