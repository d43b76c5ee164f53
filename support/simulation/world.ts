import { AsyncLocalStorage } from "node:async_hooks";
import type { Fault, Scenario, Steer } from "./scenario.js";

export const STEER_PREFIX = "Mind point ";

/** A process, as far as a crash is concerned. */
export class Process {
  isDead = false;
  readonly attempts: Attempt[] = [];
  /** Its calls to the database and the disk. Even in a crash, they have landed before its locks are free. */
  readonly inFlight = new Set<Promise<unknown>>();
}

/** One call into the agent, with the background tasks that it sets off. */
export class Attempt {
  readonly process: Process;
  readonly stop = new AbortController();
  /** The locks that it has taken, by thread. */
  readonly locks = new Map<string, { isHeld: boolean; lose(): Promise<void> }>();
  /** Whether a fault has kept it from saving, so that a reply may have been lost on its way to the database. */
  isLossy = false;

  constructor(process: Process) {
    this.process = process;
    process.attempts.push(this);
  }
}

/** The attempt that the code at hand works for. */
export const attempts = new AsyncLocalStorage<Attempt>();

/** What every injected failure throws. */
export class Injected extends Error {}

export interface Reply {
  attempt: Attempt;
  isSaved: boolean;
}

/** A save or a call, at which a fault can strike. */
interface Point {
  isSave: boolean;
  threadId: unknown;
  /** Only the top agent's model fails, so that a subagent has no reason to. */
  isTopModel?: boolean;
}

/** What the user's side does about a fault. */
type Reaction = (kind: Fault["kind"]) => void;

/** All that lies outside the agent: what was really served and done, and the faults that are still to strike. */
export class World {
  readonly replies = new Map<string, Reply>();
  /** The idempotency keys under which each call had its effect. */
  readonly effects = new Map<string, Set<string>>();
  /** The calls whose results the model was shown, and whether they had succeeded. */
  readonly shown = new Map<string, boolean>();
  /** The tokens of each run, as the thread last showed them. */
  readonly usageByRun = new Map<string, number>();
  readonly approved = new Set<string>();
  readonly struck: Fault["kind"][] = [];
  readonly violations: string[] = [];
  /** What faults have set going, beside the user's own call. */
  readonly sideWork = new Set<Promise<unknown>>();
  /** Saves that hung, and have yet to reach the database. */
  readonly lateSaves: (() => Promise<unknown>)[] = [];
  /** Whether the model was told that nobody can know if an edit landed, since another has changed its file. */
  hasUnknownEdit = false;
  /** The messages that were sent while the agent worked, in order. */
  readonly steers: { text: string; when: Steer["when"] }[] = [];
  react: Reaction = () => {};
  steer: (text: string, when: Steer["when"]) => void = () => {};
  #faults: Fault[];
  #unsent: Steer[];
  #passedSinceSteer = 0;
  readonly #threadId: string;
  #passed = 0;

  constructor({ faults, steers }: Scenario, threadId: string) {
    this.#threadId = threadId;
    this.#faults = [...faults];
    this.#unsent = [...steers];
  }

  get attempt(): Attempt {
    const attempt = attempts.getStore();
    if (!attempt) throw new Error("The agent was called outside an attempt.");
    return attempt;
  }

  /** Notes it if a model or a tool is at work for a run that was stopped, or has given up its thread. */
  checkRunning(what: string, threadId: unknown): void {
    const { process, locks, stop } = this.attempt;
    if (process.isDead) throw new Injected("The process is dead.");
    if (!locks.get(String(threadId))?.isHeld) this.violations.push(`${what} ran after its run had ended.`);
    // A background task outlives the run that started it.
    if (stop.signal.aborted && threadId === this.#threadId)
      this.violations.push(`${what} ran after its run was stopped.`);
  }

  noteUsage({ usage, _run }: { usage?: { totalTokens: number }; _run?: { id: string } }): void {
    if (usage && _run) this.usageByRun.set(_run.id, usage.totalTokens);
  }

  /** Runs a save or a call, with the fault that is due, if one is. */
  async pass<Result>(point: Point, work: () => Promise<Result>): Promise<Result> {
    const { attempt } = this;
    this.#steerIfDue();
    const fault = attempt.process.isDead ? undefined : this.#takeFault(point);
    if (fault?.kind === "hanging save") return this.#hang(attempt, fault, work);
    if (fault && !fault.isAfter) this.#strike(fault, attempt, point.threadId);
    const result = await this.reach(work);
    if (fault?.isAfter) this.#strike(fault, attempt, point.threadId);
    return result;
  }

  /** Runs something that a dead process could not do, or hear back from. */
  async reach<Result>(work: () => Promise<Result>): Promise<Result> {
    const { process } = this.attempt;
    if (process.isDead) throw new Injected("The process is dead.");
    const going = work();
    process.inFlight.add(going);
    const result = await going.finally(() => process.inFlight.delete(going));
    if (process.isDead) throw new Injected("The process is dead.");
    return result;
  }

  beside(work: Promise<unknown>): void {
    this.sideWork.add(work);
    void work.catch((error: unknown) => this.violations.push(String(error))).finally(() => this.sideWork.delete(work));
  }

  /** After this, the user sends nothing during a run, and no fault strikes but these. */
  calm(except: Fault[] = []): void {
    this.#faults = [...except];
    this.#passed = 0;
    this.#unsent = [];
  }

  #steerIfDue(): void {
    const [next] = this.#unsent;
    if (!next || this.#passedSinceSteer++ < next.delay) return;
    this.#passedSinceSteer = 0;
    this.#unsent.shift();
    const text = `${STEER_PREFIX}${this.steers.length}.`;
    this.steers.push({ text, when: next.when });
    this.steer(text, next.when);
  }

  #takeFault({ isSave, isTopModel }: Point): Fault | undefined {
    const [next] = this.#faults;
    if (!next || this.#passed++ < next.delay) return undefined;
    if ((next.kind.endsWith("save") && !isSave) || (next.kind === "failed model call" && !isTopModel)) return undefined;
    this.#passed = 0;
    this.struck.push(next.kind);
    return this.#faults.shift();
  }

  #strike({ kind }: Fault, attempt: Attempt, threadId: unknown): void {
    if (kind === "failed model call") throw new Injected("The provider is down.");
    if (kind === "failed save") {
      attempt.isLossy = true;
      throw new Injected("The connection dropped.");
    }
    if (kind === "lost lock") {
      attempt.isLossy = true;
      this.beside(Promise.resolve(attempt.locks.get(String(threadId))?.lose()));
    }
    if (kind === "crash") this.beside(crash(attempt.process));
    this.react(kind);
    if (kind === "crash") throw new Injected("The process is dead.");
  }

  /** The save gives no answer. It reaches the database at once, or only when its run has given up the thread. */
  #hang(attempt: Attempt, { isAfter }: Fault, work: () => Promise<unknown>): Promise<never> {
    attempt.isLossy = true;
    const save = (): Promise<unknown> => attempts.run(attempt, () => this.reach(work)).catch(() => {});
    if (isAfter) this.beside(save());
    else this.lateSaves.push(save);
    return new Promise(() => {});
  }
}

export async function crash(process: Process): Promise<void> {
  process.isDead = true;
  for (const attempt of process.attempts) attempt.isLossy = true;
  await Promise.allSettled(process.inFlight);
  await Promise.all(process.attempts.flatMap(({ locks }) => [...locks.values()].map((lock) => lock.lose())));
}
