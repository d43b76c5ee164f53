import { StringDecoder } from "node:string_decoder";
import { type CallOptions, checkOptions, type Job, type JobEnding, optionKinds } from "@deep/core";
import { sliceWhole, withTimeLimit } from "@deep/core/kit";
import { z } from "zod";
import { type Launch, ProcessGroup } from "./process-group.js";

const MAX_UNREAD_LENGTH = 256 * 1024;
/** The longest delay that a timer takes. A job's own timeout ends it sooner. */
const UNTIL_THE_END_MS = 2 ** 31 - 1;

/** A command that runs on after the call that started it, and the output that nobody has read yet. */
export class ProcessJob implements Job {
  /** Never rejects. */
  readonly ended: Promise<JobEnding>;
  readonly #group: ProcessGroup;
  #unread = "";
  #truncated = false;

  constructor(launch: Launch) {
    const decoder = new StringDecoder();
    this.#group = new ProcessGroup(launch, (chunk) => {
      this.#unread += decoder.write(chunk);
      // Twice the bound, so that a flood is not copied for every chunk.
      if (this.#unread.length > 2 * MAX_UNREAD_LENGTH) this.#dropOldest();
    });
    this.ended = this.#group.ended
      .catch(() => ({ exitCode: null, timedOut: false }))
      .finally(() => (this.#unread += decoder.end()));
  }

  /** Rejects if the command could not be started. From then on, the job does not keep this process from exiting. */
  async started(): Promise<void> {
    await this.#group.started;
    this.#group.unref();
  }

  async read({ signal }: CallOptions = {}): ReturnType<Job["read"]> {
    signal?.throwIfAborted();
    if (this.#unread.length > MAX_UNREAD_LENGTH) this.#dropOldest();
    const result = { output: this.#unread, truncated: this.#truncated };
    this.#unread = "";
    this.#truncated = false;
    return result;
  }

  async wait(options: CallOptions & { timeoutMs?: number } = {}): Promise<JobEnding | undefined> {
    checkOptions("wait", z.object({ timeoutMs: optionKinds.durationMs.optional() }), options);
    const { timeoutMs = UNTIL_THE_END_MS, signal } = options;
    // The timer is also what keeps this process alive meanwhile.
    return withTimeLimit({ timeoutMs, signal }, () => this.ended).catch(() => {
      signal?.throwIfAborted();
      return undefined;
    });
  }

  async kill({ signal }: CallOptions = {}): Promise<void> {
    this.#group.kill();
    await this.wait({ signal });
  }

  #dropOldest(): void {
    this.#unread = sliceWhole(this.#unread, this.#unread.length - MAX_UNREAD_LENGTH);
    this.#truncated = true;
  }
}
