import { createHash, randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { createLocalLock, type Lease, type Lock } from "@deep/core";
import { backOffMs, sleep, ThreadLeases, untilAborted, withTimeLimit } from "@deep/core/kit";
import type { Database } from "./database.js";
import { escapeText } from "./encoding.js";
import { endHungSaves, markThreadSql } from "./fence.js";
import { LockSession } from "./lock-session.js";

const POLLING = { initialDelayMs: 10, maxDelayMs: 1000 };
/** After this, the session goes on freeing the key in the background, or fails, which frees it too. */
const RELEASE_TIMEOUT_MS = 5000;
const THREAD_PREFIX = "thread:";

/** Takes the key's id, its gate and the lease's token. */
const TRY_TO_TAKE = `case when not pg_try_advisory_lock($1::bigint) then 'held_by_another'
  when not pg_try_advisory_lock($2::bigint) then case when pg_advisory_unlock($1) then 'gate_in_use' end
  when pg_advisory_unlock($2) and pg_try_advisory_lock($3::bigint) then 'taken' end`;
/** The token goes first, so that no save passes once the key is free. */
const FREE = "case when pg_advisory_unlock($2::bigint) is not null then pg_advisory_unlock($1::bigint) end";

type AcquireOptions = Parameters<Lock["acquire"]>[1];

export interface PostgresLease extends Lease {
  /** An advisory lock that is held for this lease alone, so that other connections can tell whether it lives. */
  readonly token: string;
  /** For when the server has refused a save. Unless the lease was released, this stops every holder on its session. */
  reportLost(): void;
}

/** Advisory locks. However many are held or awaited, they take one connection, and none while there are none. */
export class PostgresLock implements Lock {
  readonly leases = new ThreadLeases<PostgresLease>();
  readonly #database: Database;
  readonly #lockDatabase: Database;
  /** A session may take its own advisory lock twice, so callers in this process queue here first. */
  readonly #local = createLocalLock();
  readonly #gatesBeingCleared = new Set<string>();
  #session: LockSession | undefined;
  #users = 0;
  #expiresSooner = false;

  /** The locks are held through `lockDatabase`, which may be another way to the same database. */
  constructor(database: Database, lockDatabase: Database) {
    this.#database = database;
    this.#lockDatabase = lockDatabase;
  }

  async acquire(key: string, options: AcquireOptions): Promise<PostgresLease | undefined> {
    const lease = await this.take(key, options);
    if (!lease || !key.startsWith(THREAD_PREFIX)) return lease;
    try {
      const values = [this.idsOf(key).gate, lease.token, escapeText(key.slice(THREAD_PREFIX.length))];
      await untilAborted(this.#database.prepared(markThreadSql(this.#database.schema), values), options.signal);
    } catch (error) {
      await lease.release();
      throw error;
    }
    this.leases.held.set(key, lease);
    return lease;
  }

  /** Like `acquire`, but no save counts as this lease's. */
  async take(key: string, options: AcquireOptions): Promise<PostgresLease | undefined> {
    const deadline = performance.now() + options.timeoutMs;
    const turn = await this.#local.acquire(key, options);
    if (!turn) return undefined;
    this.#users++;

    let lease: PostgresLease | undefined;
    try {
      const { id, gate } = this.idsOf(key);
      const token = String(randomBytes(8).readBigInt64BE());
      for (let retries = 0; ; retries++) {
        options.signal?.throwIfAborted();
        const session = this.#liveSession();
        const outcome = await session.ask(TRY_TO_TAKE, [id, gate, token]);
        if (outcome === "taken") return (lease = this.#lease({ key, token, session, turn }));
        if (outcome === "gate_in_use") this.#clearGate(key);
        const leftMs = deadline - performance.now();
        if (leftMs <= 0) return undefined;
        await sleep(Math.min(backOffMs(retries / 2, POLLING), leftMs), options.signal);
      }
    } finally {
      if (!lease) await this.#leave(turn);
    }
  }

  /** Workers of different versions must agree on these, so this never changes. */
  idsOf(key: string): { id: string; gate: string } {
    const hash = createHash("sha256")
      .update(JSON.stringify(["deep", this.#database.schema, key]))
      .digest();
    return { id: String(hash.readBigInt64BE(0)), gate: String(hash.readBigInt64BE(8)) };
  }

  /** For a worker whose runs are resumed by others, so that a lost lock costs little and a stale one costs more. */
  expireSooner(): void {
    this.#expiresSooner = true;
    this.#session?.expireSooner();
  }

  close(): void {
    this.#session?.lose("the storage was closed");
  }

  #liveSession(): LockSession {
    if (!this.#session || this.#session.signal.aborted) {
      this.#session = new LockSession(this.#lockDatabase);
      setMaxListeners(0, this.#session.signal);
      if (this.#expiresSooner) this.#session.expireSooner();
    }
    return this.#session;
  }

  #lease(parts: { key: string; token: string; session: LockSession; turn: Lease }): PostgresLease {
    const { key, token, session, turn } = parts;
    // A session may last as long as the process, and would keep whatever a holder had hung on its signal.
    const lost = new AbortController();
    const lose = (): void => lost.abort(session.signal.reason);
    if (session.signal.aborted) lose();
    session.signal.addEventListener("abort", lose);

    let releasing: Promise<void> | undefined;
    const leave = (): Promise<void> => {
      session.signal.removeEventListener("abort", lose);
      this.leases.held.delete(key);
      return this.#leave(turn, () => session.ask(FREE, [this.idsOf(key).id, token]));
    };
    return {
      token,
      signal: lost.signal,
      release: () => (releasing ??= leave()),
      reportLost() {
        if (!releasing) session.lose("the server has no such session");
      },
    };
  }

  async #leave(turn: Lease, free?: () => Promise<unknown>): Promise<void> {
    const isLast = --this.#users === 0;
    const freeing = isLast ? this.#session?.end() : free?.();
    if (isLast) this.#session = undefined;
    await withTimeLimit({ timeoutMs: RELEASE_TIMEOUT_MS }, async () => freeing).catch(() => {});
    await turn.release();
  }

  /** Not on the lock's session, where a failure would cost every lock. If it fails, the save is waited for. */
  #clearGate(key: string): void {
    if (this.#gatesBeingCleared.has(key)) return;
    this.#gatesBeingCleared.add(key);
    void endHungSaves(this.#database.query, this.idsOf(key))
      .catch(() => {})
      .finally(() => this.#gatesBeingCleared.delete(key));
  }
}
