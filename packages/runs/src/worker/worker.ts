import { DeepError, type Lease } from "@deep/core";
import { backOffMs, sleep, withTimeLimit } from "@deep/core/kit";
import { finishDeletions } from "../erase.js";
import { expireEvents } from "../events/event-log.js";
import type { Host } from "../host.js";
import { isOutage } from "../tables.js";
import { JOBS_TOPIC } from "../threads.js";
import { Attempt } from "./attempt.js";
import { type Claim, claimNext, type Outcome, release } from "./claims.js";
import { lockKeyOf, recoverLostRuns, restoreLostJobs } from "./recovery.js";

/** For jobs that were delayed. Others come with a notice. */
const POLL_MS = 500;
const RECOVERY_MS = 2000;
const UPKEEP_MS = 60_000;
const RELEASE_DELAYS = { initialDelayMs: 100, maxDelayMs: 2000 };
/** An aborted run waits two seconds for its tools, and must then be released. */
const ABORTED_TIMEOUT_MS = 5000;

/** While the lease lives, other workers leave the threads that bear this id alone. */
interface Life {
  id: string;
  lease: Lease;
}

/** Takes jobs while it has room, and looks after the runs of workers that have died. */
export class Worker {
  readonly #host: Host;
  readonly #closing = new AbortController();
  /** Each with a promise that resolves when its thread has been released. */
  readonly #attempts = new Map<Attempt, Promise<void>>();
  readonly #working: Promise<void>;
  #life: Life | undefined;
  #recoveredAt = -Infinity;
  #isFailing = false;

  constructor(host: Host) {
    this.#host = host;
    host.database.signal.addEventListener("abort", () => this.#closing.abort());
    this.#working = this.#work();
    void this.#keepUp();
  }

  async close(timeoutMs: number): Promise<void> {
    const { sideWork, meter } = this.#host;
    this.#closing.abort();
    for (const attempt of this.#attempts.keys()) attempt.drain();
    sideWork.drain();
    const ended = (): Promise<unknown> => this.#working.then(() => Promise.all(this.#attempts.values()));
    const allEnded = (): Promise<void> =>
      ended()
        .then(() => sideWork.ended())
        .then(() => meter.settle());
    await withTimeLimit({ timeoutMs }, allEnded).catch(() => {
      for (const attempt of this.#attempts.keys()) attempt.abort();
      // What is still not released by then, the others recover.
      return withTimeLimit({ timeoutMs: ABORTED_TIMEOUT_MS }, ended).catch(() => {});
    });
    await this.#life?.lease.release();
  }

  async #work(): Promise<void> {
    const { notices, onError } = this.#host;
    const { signal } = this.#closing;
    for await (const _ of notices.turns(JOBS_TOPIC, { pollMs: POLL_MS, signal })) {
      try {
        await this.#takeTurn();
        this.#isFailing = false;
      } catch (error) {
        // An outage is reported once, and not twice a second.
        if (!this.#isFailing && !signal.aborted) onError(error, undefined);
        this.#isFailing = true;
      }
    }
  }

  async #takeTurn(): Promise<void> {
    const host = this.#host;
    const life = await this.#live();
    const hasRoom = (): boolean =>
      this.#attempts.size < host.limits.maxRunning && !this.#closing.signal.aborted && !life.lease.signal.aborted;
    const isRecoveryDue = (): boolean => performance.now() - this.#recoveredAt >= RECOVERY_MS;

    const recovers = isRecoveryDue();
    if (recovers) {
      const running = new Set([...this.#attempts.keys()].map(({ threadId }) => threadId));
      await recoverLostRuns(host, { id: life.id, running });
      this.#recoveredAt = performance.now();
    }
    while (hasRoom()) {
      // A queue that never runs dry must not put recovery off.
      if (isRecoveryDue()) return host.notices.deliver(JOBS_TOPIC);
      const claim = await claimNext(host, life.id);
      if (claim === undefined) return recovers ? restoreLostJobs(host) : undefined;
      if (claim !== "stale") this.#start(claim, life);
    }
  }

  /** A worker that has lost its lock is dead to the others, so it goes on under a new id. */
  async #live(): Promise<Life> {
    if (this.#life && !this.#life.lease.signal.aborted) return this.#life;
    await this.#life?.lease.release();
    const id = crypto.randomUUID();
    const lease = await this.#host.storage.lock.acquire(lockKeyOf(id), { timeoutMs: 0 });
    if (!lease) throw new DeepError("database_unavailable", "The worker could not take its own lock.");
    lease.signal.addEventListener("abort", () => {
      if (this.#life?.id === id) for (const attempt of this.#attempts.keys()) attempt.abort(lease.signal.reason);
    });
    return (this.#life = { id, lease });
  }

  #start(claim: Claim, { lease }: Life): void {
    const attempt = new Attempt(this.#host, claim);
    if (lease.signal.aborted || this.#closing.signal.aborted) attempt.abort();
    const released = attempt.run().then(async (outcome) => {
      await this.#release(claim, outcome);
      this.#attempts.delete(attempt);
      this.#host.notices.deliver(JOBS_TOPIC);
    });
    this.#attempts.set(attempt, released);
  }

  /** Outlasts an outage, so that the outcome is kept. After any other error, recovery finds the thread. */
  async #release(claim: Claim, outcome: Outcome): Promise<void> {
    const { database, onError } = this.#host;
    for (let retries = 0; !database.signal.aborted; retries++) {
      try {
        return await release(this.#host, claim, outcome);
      } catch (error) {
        if (!isOutage(error)) return onError(error, claim.thread.where);
        await sleep(backOffMs(retries, RELEASE_DELAYS), undefined);
      }
    }
  }

  async #keepUp(): Promise<void> {
    const { database, keepEventsMs, onError } = this.#host;
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        await expireEvents(database, Date.now() - keepEventsMs);
        await finishDeletions(this.#host);
      } catch (error) {
        if (!signal.aborted) onError(error, undefined);
      }
      await sleep(Math.min(UPKEEP_MS, Math.max(keepEventsMs, POLL_MS)), signal).catch(() => {});
    }
  }
}
