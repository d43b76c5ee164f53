import { setTimeout as sleep } from "node:timers/promises";
import { type Agent, DeepError } from "@deep/core";
import { asyncTasksOf } from "@deep/middleware-async-subagents";
import { rewindFiles, type RewoundFiles } from "@deep/middleware-file-history";
import { createInbox, type Inbox } from "@deep/middleware-steering";
import { HumanMessage } from "@langchain/core/messages";
import { Command, type StateSnapshot, UnknownInterruptError } from "@langchain/langgraph";
import { z } from "zod";
import { type Call, callsOf, dataOf, type Fault, jobsOf, type OddData } from "./scenario.js";
import { FIRST_TEXT, type Setting, simulatedAgent, stateFileOf } from "./simulated-agent.js";
import { Attempt, attempts, crash, Injected, Process } from "./world.js";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";

const MAX_TRIES = 40;
const MAX_TASK_WAIT_MS = 30_000;
/** What a run may end with when a fault has struck it, or when another worker was first. */
const EXPECTED_CODES = ["lock_lost", "checkpointer_timeout", "nothing_to_resume", "thread_deleted"];

type Input = Parameters<Agent["invoke"]>[0];
type Decision = Extract<Call, { kind: "deploy" }>["decision"];
interface Worker {
  process: Process;
  agent: Agent;
}

const approvalSchema = z.object({ actionRequests: z.array(z.object({ toolCallId: z.string() })) });

/** Plays a scenario as an application would: it sends each message, answers approvals, and tries again after a failure. */
export class User {
  isDeleted = false;
  readonly inbox: Inbox;
  readonly #setting: Setting;
  readonly #config: { configurable: { thread_id: string } };
  readonly #decisions = new Map<string, Decision>();
  readonly #workers: Worker[] = [];
  #latest: { attempt: Attempt; repeat: Input } | undefined;
  #movesOn = false;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#config = { configurable: { thread_id: setting.threadId } };
    // A fault strikes inside a run, and what the user does about it is no part of that run.
    setting.world.react = (kind) =>
      AsyncLocalStorageProviderSingleton.getInstance().run(undefined, () => this.#react(kind));
    this.inbox = createInbox({ store: setting.store });
    setting.world.steer = (text, when) => {
      this.#sending = this.#sending.then(() => this.inbox.send(setting.threadId, text, { when }));
      setting.world.beside(this.#sending);
    };
    for (const [id, call] of [...jobsOf(setting.scenario)].flatMap(([job, turns]) => callsOf(job, turns))) {
      if (call.kind === "deploy") this.#decisions.set(id, call.decision);
    }
  }

  /** Gives the state in which the thread ends. */
  async play(): Promise<StateSnapshot> {
    const { scenario, world, threadId } = this.#setting;
    for (const [index, { oddData }] of scenario.messages.entries()) {
      if (oddData && !this.isDeleted) await this.#send(`odd${index}`, oddData);
      if (!this.isDeleted) await this.#send(`m${index}`);
    }
    // The first of these lets the model know of a task that a stopped call had started.
    if (!this.isDeleted) await this.#send("last");
    if (!this.isDeleted && (await this.#finishTasks())) await this.#send("news");
    world.calm();
    if (!this.isDeleted && this.#movesOn) await this.#send("calm");
    await this.look();
    // What came as the last run ended waits for another.
    if (!this.isDeleted && (await this.inbox.list(threadId)).length > 0) await this.#send("rest");
    return this.look();
  }

  /** Takes back one turn. `undefined` if a fault struck, and the user cannot know how far it got. */
  async undo(): Promise<RewoundFiles | undefined> {
    const { process, agent } = this.#worker(0);
    return attempts
      .run(new Attempt(process), () => rewindFiles(agent, this.#config))
      .catch((error: unknown) => {
        if (!isExpected(error) && !process.isDead) throw error;
        return undefined;
      });
  }

  async writeInState(path: string, text: string): Promise<void> {
    const { process, agent } = this.#worker(0);
    await attempts.run(new Attempt(process), () => agent.updateState(this.#config, { files: { [path]: text } }));
  }

  async leave(): Promise<void> {
    await Promise.all(this.#workers.map(({ process }) => crash(process)));
  }

  /** Sees one message through. A job that the scenario does not know is answered at once. */
  async #send(job: string, oddData?: OddData): Promise<void> {
    const additional_kwargs = oddData ? { data: dataOf(oddData) } : {};
    const messages = [new HumanMessage({ id: job, content: `Do ${job}.`, additional_kwargs })];
    const message = { messages, ...(await this.#missingFiles()) };
    let input: Input = message;
    let repeat: Input = message;
    this.#movesOn = false;

    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const outcome = await this.#call(this.#worker(0), input, { repeat, mayBeRefused: oddData !== undefined });
      const { next, tasks } = await this.look();
      if (outcome === "refused" || this.#movesOn || this.isDeleted) return;
      const open = tasks.flatMap(({ interrupts, result }) => (result ? [] : interrupts));
      const [first] = open;
      if (outcome === "failed") {
        // The same message again resumes its run, or starts it if it was never saved.
        input = repeat = message;
      } else if (first) {
        const answer = this.#decide(first.value);
        if (!answer) return;
        repeat = new Command({ resume: { [first.id ?? ""]: answer } });
        input = this.#setting.scenario.omitsIds && open.length === 1 ? new Command({ resume: answer }) : repeat;
      } else if (next.length > 0) {
        input = repeat = null;
      } else {
        return;
      }
    }
    throw new Error(`The thread is stuck on the message ${job}.`);
  }

  async #missingFiles(): Promise<object> {
    if ((await this.look()).values.files?.["/top.txt"]) return {};
    const paths = [...jobsOf(this.#setting.scenario).keys()].map(stateFileOf);
    return { files: Object.fromEntries(paths.map((path) => [path, FIRST_TEXT])) };
  }

  async #call(
    { process, agent }: Worker,
    input: Input,
    { repeat, mayBeRefused = false }: { repeat?: Input; mayBeRefused?: boolean },
  ): Promise<"ended" | "failed" | "refused"> {
    const attempt = new Attempt(process);
    if (repeat !== undefined) this.#latest = { attempt, repeat };
    const { signal } = attempt.stop;
    try {
      await attempts.run(attempt, () => agent.invoke(input, { ...this.#config, signal }));
      return "ended";
    } catch (error) {
      const code = error instanceof DeepError ? error.code : "";
      if (code === "invalid_input" && mayBeRefused) return "refused";
      if (code === "checkpointer_timeout") attempt.isLossy = true;
      if (isExpected(error) || signal.aborted || process.isDead || this.isDeleted) return "failed";
      throw error;
    }
  }

  /** Waits until nothing has the thread, and loads it. */
  async look(): Promise<StateSnapshot> {
    const { world, saver, threadId } = this.#setting;
    while (world.sideWork.size > 0) await Promise.allSettled(world.sideWork);
    const lease = await saver.lock.acquire(`thread:${threadId}`, { timeoutMs: MAX_TASK_WAIT_MS });
    if (!lease) throw new Error("The thread's lock was never freed.");
    const state = await this.#worker(0)
      .agent.getState(this.#config)
      .finally(() => lease.release());
    world.noteUsage(state.values);
    return state;
  }

  /** `undefined` if the user sends the next message instead. */
  #decide(request: unknown, { mustAnswer = false } = {}): object | undefined {
    const ids = approvalSchema.parse(request).actionRequests.map(({ toolCallId }) => toolCallId);
    if (!mustAnswer && ids.some((id) => this.#decisions.get(id) === "ignore")) return undefined;
    const approved = ids.filter((id) => this.#decisions.get(id) === "approve");
    for (const id of approved) this.#setting.world.approved.add(id);
    return { decisions: ids.map((id) => ({ type: approved.includes(id) ? "approve" : "reject" })) };
  }

  /** Sees the background tasks to their ends, and says whether there were any. */
  async #finishTasks(): Promise<boolean> {
    for (const end = Date.now() + MAX_TASK_WAIT_MS; Date.now() < end; await sleep(5)) {
      const { process, agent } = this.#worker(0);
      const board = asyncTasksOf(agent, this.#config);
      const look = async (): Promise<{ status: string; error?: string }[]> => {
        const tasks = await board.list();
        for (const { taskId, interrupts = [] } of tasks) {
          for (const { id, value } of interrupts) {
            await board.resume({ taskId, interruptId: id, value: this.#decide(value, { mustAnswer: true }) });
          }
        }
        return tasks;
      };
      const tasks = await attempts.run(new Attempt(process), look).catch(() => undefined);
      if (this.isDeleted) return false;
      const failed = tasks?.find(({ status }) => status === "error");
      if (failed) throw new Error(`A fault ended a background task: ${failed.error}`);
      if (tasks?.every(({ status }) => status === "success")) return tasks.length > 0;
    }
    throw new Error("A background task never ended.");
  }

  #react(kind: Fault["kind"]): void {
    const { world, saver, threadId } = this.#setting;
    if (this.isDeleted) return;
    if (kind === "new message") this.#movesOn = true;
    if (kind === "abort" || kind === "new message") this.#latest?.attempt.stop.abort();
    if (kind === "repeated delivery") world.beside(this.#call(this.#worker(1), this.#latest?.repeat ?? null, {}));
    if (kind === "second worker" || kind === "lost lock") world.beside(this.#resumeElsewhere());
    if (kind === "prune") world.beside(saver.prune(threadId));
    if (kind === "delete") {
      this.isDeleted = true;
      // A message that is still on its way would start a new thread, so the application drops it.
      for (const { locks, stop } of this.#workers.flatMap(({ process }) => process.attempts))
        if (!locks.has(threadId)) stop.abort();
      world.beside(saver.deleteThread(threadId));
    }
  }

  async #resumeElsewhere(): Promise<void> {
    const { saver } = this.#setting;
    if (await saver.getTuple(this.#config)) await this.#call(this.#worker(1), null, {});
  }

  /** One of the two workers. A dead one has been replaced. */
  #worker(index: number): Worker {
    const known = this.#workers[index];
    if (known && !known.process.isDead) return known;
    return (this.#workers[index] = { process: new Process(), agent: simulatedAgent(this.#setting) });
  }
}

function isExpected(error: unknown): boolean {
  if (error instanceof DeepError) return EXPECTED_CODES.includes(error.code);
  return error instanceof Injected || error instanceof UnknownInterruptError;
}
