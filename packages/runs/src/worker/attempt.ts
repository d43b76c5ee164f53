import { type Agent, DeepError, errorMessage } from "@deep/core";
import { untilAborted, withTimeLimit } from "@deep/core/kit";
import { HumanMessage } from "@langchain/core/messages";
import {
  Command,
  isGraphDrained,
  isInvalidResume,
  RunControl,
  type StateSnapshot,
  type StreamTransformer,
} from "@langchain/langgraph";
import { z } from "zod";
import type { Host } from "../host.js";
import { interruptsIn, loadState, standingOf } from "../saved-state.js";
import { readThread } from "../threads.js";
import type { RunError } from "../types.js";
import { type Claim, isAnswerTo, type Outcome } from "./claims.js";
import { type Base, logIn, Recorder } from "./recorder.js";

const CONTEXT_TIMEOUT_MS = 60_000;
const STOP_POLL_MS = 2000;
const HANDED_OVER = new DeepError("runs_closed", "The worker is closing.");

type Input = Parameters<Agent["streamEvents"]>[0];

/** One worker's try at a run, from wherever the checkpointer has it. */
export class Attempt {
  readonly #host: Host;
  readonly #claim: Claim;
  readonly #control = new RunControl();
  readonly #ended = new AbortController();

  constructor(host: Host, claim: Claim) {
    this.#host = host;
    this.#claim = claim;
  }

  get threadId(): string {
    return this.#claim.thread.id;
  }

  /** Lets the step in flight finish, and begins no other. */
  drain(): void {
    this.#control.requestDrain();
  }

  /** Cuts the step in flight short. Without an error, that does not count as a failure. */
  abort(error: unknown = HANDED_OVER): void {
    this.#ended.abort(error);
  }

  /** Never rejects. */
  async run(): Promise<Outcome> {
    const { signal } = this.#ended;
    void this.#abortWhenStopped();
    try {
      return await this.#work(signal);
    } catch (thrown) {
      const error: unknown = signal.aborted ? signal.reason : thrown;
      if (error === HANDED_OVER || isGraphDrained(error)) return { status: "handed_over" };
      this.#host.onError(error, this.#claim.thread.where);
      return { status: "failed", error };
    } finally {
      this.abort();
      await this.#host.meter.settle(this.#claim.thread.where.userId);
    }
  }

  async #work(signal: AbortSignal): Promise<Outcome> {
    const [host, { thread }] = [this.#host, this.#claim];
    const [config, state] = await Promise.all([
      withTimeLimit({ timeoutMs: CONTEXT_TIMEOUT_MS, signal }, () => host.configOf(thread.where)),
      untilAborted(loadState(host, thread.key), signal),
    ]);
    const input = await this.#inputFor(state);
    const recorder = new Recorder(host, thread, await baseOf(host, thread.key, state), (error) => this.abort(error));

    try {
      const options = { ...config, signal, control: this.#control, transformers: [withoutWholeStates] };
      const run = await host.agent.streamEvents(input, { ...options, version: "v3" });
      for await (const event of run) recorder.add(event);
      const stopReason = recorder.values?.stopReason;
      if (run.interrupted || typeof stopReason !== "string") return await this.#outcomeAsSaved();
      return { status: "done", stopReason, loggedIds: idsIn(recorder.values) };
    } catch (error) {
      if (!isInvalidResume(error)) throw error;
      return await this.#outcomeAsSaved({ code: "invalid_answer", message: whyRefused(error) });
    } finally {
      await recorder.flush();
    }
  }

  /** What the checkpointer has decides, so nothing is given twice, however far an earlier attempt had come. */
  async #inputFor(state: StateSnapshot): Promise<Input> {
    const { thread, messages } = this.#claim;
    const logged = idsIn(state.values);
    const fresh = messages.filter(({ id }) => !logged.has(id));
    for (const { id } of fresh) await this.#host.inbox?.cancel(thread.key, id);
    if (fresh.length > 0) return { messages: fresh.map((message) => new HumanMessage(message)) };

    const asked = interruptsIn(state);
    const answers = thread.details.answers.filter((answer) => asked.some((each) => isAnswerTo(each, answer)));
    if (answers.length === 0) return null;
    return new Command({ resume: Object.fromEntries(answers.map(({ interrupt, value }) => [interrupt.id, value])) });
  }

  async #outcomeAsSaved(refusal?: RunError): Promise<Outcome> {
    const state = await loadState(this.#host, this.#claim.thread.key);
    return { ...standingOf(state), loggedIds: idsIn(state.values), refusal };
  }

  async #abortWhenStopped(): Promise<void> {
    const { database, notices } = this.#host;
    const { where, job } = this.#claim.thread;
    for await (const _ of notices.turns(job ?? "", { pollMs: STOP_POLL_MS, signal: this.#ended.signal })) {
      // If the database is out of reach, the run's next save fails.
      const now = await readThread(database, where).catch(() => this.#claim.thread);
      if (now?.job !== job) this.abort();
    }
  }
}

/** A watcher loads the base by its id, which leaves out the writes of an unfinished step. So it must be without them here. */
async function baseOf(host: Host, key: string, state: StateSnapshot): Promise<Base> {
  const checkpointId: string | undefined = state.createdAt && state.config.configurable?.checkpoint_id;
  if (!checkpointId) return { checkpointId: null, values: {} };
  const { values } = state.tasks.length > 0 ? await loadState(host, key, checkpointId) : state;
  return { checkpointId, values };
}

/** A schema's error has its issues as JSON for a message, and this one is shown to the user. */
function whyRefused(error: unknown): string {
  return errorMessage(error instanceof z.core.$ZodError ? z.prettifyError(error) : error);
}

function idsIn(values: Record<string, unknown> | undefined): Set<string | undefined> {
  return new Set(logIn(values).map(({ id }) => id));
}

/** A `tasks` event holds the whole state with its private keys, and an `updates` event what `values` then shows. */
function withoutWholeStates(): StreamTransformer<Record<string, never>> {
  return { init: () => ({}), process: ({ method }) => method !== "tasks" && method !== "updates" };
}
