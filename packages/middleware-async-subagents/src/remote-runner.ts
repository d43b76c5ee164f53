import { DeepError, errorMessage } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import type { Client, Run } from "@langchain/langgraph-sdk";
import type { RemoteSubAgent } from "./options.js";
import { type Owner, type Progress, type Runner, succeeded, type Values, waitingIn } from "./runner.js";

/** The development server lists the oldest runs first, so we ask for all of them. */
const MAX_RUNS = 1000;
const MESSAGE_KEY = "deep_message_id";
/** A server cannot cancel a run that waits on an interrupt, so the thread's metadata says that we did. */
const CANCELLED_KEY = "deep_cancelled_run_id";

/** Runs each task as a thread on a LangGraph server. */
export class RemoteRunner implements Runner {
  readonly #subagent: RemoteSubAgent;
  readonly #timeoutMs: number;
  #client: Client | undefined;

  constructor(subagent: RemoteSubAgent, timeoutMs: number) {
    this.#subagent = subagent;
    this.#timeoutMs = timeoutMs;
  }

  async send(taskId: string, { id, text }: { id: string; text: string }, owner: Owner): Promise<string> {
    const { signal } = owner;
    const { threads, runs } = await this.#connect();
    await threads.create({ threadId: taskId, ifExists: "do_nothing", signal });
    const made = await this.runFor(taskId, id, owner);
    if (made) return made;
    const run = await runs.create(taskId, this.#subagent.graphId, {
      input: { messages: [{ id, role: "user", content: text }] },
      metadata: { [MESSAGE_KEY]: id },
      config: configFor(owner),
      multitaskStrategy: "interrupt",
      signal,
    });
    return run.run_id;
  }

  async runFor(taskId: string, messageId: string, owner: Owner): Promise<string | undefined> {
    try {
      return (await this.#runsOf(taskId, owner)).find(({ metadata }) => metadata?.[MESSAGE_KEY] === messageId)?.run_id;
    } catch (error) {
      if (fieldsOf(error).status !== 404) throw error;
      return undefined;
    }
  }

  async inspect(taskId: string, owner: Owner): Promise<Progress> {
    const { signal } = owner;
    const { threads } = await this.#connect();
    try {
      const [run] = await this.#runsOf(taskId, owner);
      if (run?.status === "pending" || run?.status === "running") return { status: "running" };
      const { metadata } = await threads.get(taskId, { signal });
      if (!run) return { status: "error", error: "The server has no run of this task." };
      if (metadata?.[CANCELLED_KEY] === run.run_id) return { status: "cancelled" };

      const { tasks, values } = await threads.getState<Values>(taskId, undefined, { signal });
      const waiting = waitingIn(tasks);
      if (waiting) return waiting;
      if (run.status === "success") return succeeded(values);
      const error = tasks.find((step) => step.error)?.error;
      return { status: run.status, ...(error && { error: errorMessage(error) }) };
    } catch (error) {
      if (fieldsOf(error).status !== 404) throw error;
      return { status: "error", error: "The server no longer has this task." };
    }
  }

  async resume(taskId: string, answers: Values, owner: Owner): Promise<void> {
    const { runs } = await this.#connect();
    await runs.create(taskId, this.#subagent.graphId, {
      command: { resume: answers },
      config: configFor(owner),
      multitaskStrategy: "reject",
      signal: owner.signal,
    });
  }

  async cancel(taskId: string, owner: Owner): Promise<void> {
    const { signal } = owner;
    const { threads, runs } = await this.#connect();
    const [run] = await this.#runsOf(taskId, owner);
    if (!run) return;
    if (run.status === "pending" || run.status === "running") {
      await runs.cancel(taskId, run.run_id, true, "interrupt", { signal });
    }
    await threads.update(taskId, { metadata: { [CANCELLED_KEY]: run.run_id }, signal });
  }

  /** The latest first. */
  async #runsOf(taskId: string, { signal }: Owner): Promise<Run[]> {
    const runs = await (await this.#connect()).runs.list(taskId, { limit: MAX_RUNS, signal });
    return runs.toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  async #connect(): Promise<Client> {
    if (this.#client) return this.#client;
    const sdk = await import("@langchain/langgraph-sdk").catch((cause: unknown) => {
      const message = "A subagent with a graphId needs @langchain/langgraph-sdk. Install it.";
      throw new DeepError("invalid_options", message, { cause });
    });
    const { url: apiUrl, headers: defaultHeaders } = this.#subagent;
    // A blind retry could start a run twice, and would hold up the parent while the server is down.
    const callerOptions = { maxRetries: 0, maxConcurrency: 64 };
    return (this.#client = new sdk.Client({ apiUrl, defaultHeaders, timeoutMs: this.#timeoutMs, callerOptions }));
  }
}

/** Nothing else of the caller's leaves the process. */
function configFor({ userId }: Owner): { configurable: Values } {
  return { configurable: userId === undefined ? {} : { user_id: userId } };
}
