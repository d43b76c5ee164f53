import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createLocalLock, type Lease, type Lock } from "@deep/core";
import type { Database } from "./database.js";
import { LockSession } from "./lock-session.js";

const FIRST_POLL_MS = 10;
const MAX_POLL_MS = 1000;

/**
 * A holder writes on other connections than its lock's, so the server must refuse a write that comes too late. Each
 * write holds the key's gate, shared, and then checks that the holder's session lives. A new holder must first get
 * through the gate alone. So a write lands before the next holder reads anything, or never.
 */
export const STILL_HELD = `case when $1::bigint is null then true
  when pg_advisory_xact_lock_shared($1) is not null then not pg_try_advisory_xact_lock_shared($2::bigint) end`;

const TRY_TO_TAKE = `case when not pg_try_advisory_lock($1::bigint) then false
  when pg_try_advisory_lock($2::bigint) then pg_advisory_unlock($2) else not pg_advisory_unlock($1) end`;

/** The first two parameters of a statement that uses `STILL_HELD`. */
export type Fence = [gate: string, token: string] | [null, null];

/** Advisory locks. However many are held or awaited, they take one connection, and none while there are none. */
export class PostgresLock implements Lock {
  readonly #database: Database;
  /** A session may take its own advisory lock twice, so callers in this process queue here first. */
  readonly #local = createLocalLock();
  readonly #held = new Map<string, { session: LockSession; fence: Fence }>();
  #session: LockSession | undefined;
  #users = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  async acquire(key: string, options: Parameters<Lock["acquire"]>[1]): Promise<Lease | undefined> {
    const deadline = performance.now() + options.timeoutMs;
    const turn = await this.#local.acquire(key, options);
    if (!turn) return undefined;
    this.#users++;

    let lease: Lease | undefined;
    try {
      const [id, gate] = this.#idsOf(key);
      for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(pauseMs * 1.5, MAX_POLL_MS)) {
        options.signal?.throwIfAborted();
        const session = this.#liveSession();
        if (await session.ask(TRY_TO_TAKE, [id, gate])) {
          this.#held.set(key, { session, fence: [gate, session.token] });
          let releasing: Promise<void> | undefined;
          lease = { signal: session.signal, release: () => (releasing ??= this.#leave(key, turn)) };
          return lease;
        }
        if (performance.now() >= deadline) return undefined;
        const waitMs = Math.min(pauseMs * (0.5 + Math.random()), deadline - performance.now());
        // An abort is thrown above, with its own reason.
        await sleep(Math.max(1, waitMs), undefined, { signal: options.signal }).catch(() => {});
      }
    } finally {
      if (!lease) await this.#leave(key, turn);
    }
  }

  /** Guards a write if this process holds the key, and lets it pass if not. Throws `lock_lost` if that is known. */
  fenceOf(key: string): Fence {
    const holder = this.#held.get(key);
    holder?.session.signal.throwIfAborted();
    return holder?.fence ?? [null, null];
  }

  /** For when the server has refused a write: stops every holder on the same session. */
  reportLost([, token]: Fence): void {
    if (this.#session?.token === token) this.#session.lose("the server has no such session");
  }

  close(): void {
    this.#session?.lose("the storage was closed");
  }

  #liveSession(): LockSession {
    if (!this.#session || this.#session.signal.aborted) {
      this.#session = new LockSession(this.#database);
      setMaxListeners(0, this.#session.signal);
    }
    return this.#session;
  }

  async #leave(key: string, turn: Lease): Promise<void> {
    const holder = this.#held.get(key);
    this.#held.delete(key);
    if (--this.#users === 0) {
      const session = this.#session;
      this.#session = undefined;
      await session?.end();
    } else {
      await holder?.session.ask("pg_advisory_unlock($1::bigint)", [this.#idsOf(key)[0]]).catch(() => {});
    }
    await turn.release();
  }

  /** Workers of different versions must agree on these, so this never changes. */
  #idsOf(key: string): [id: string, gate: string] {
    const hash = createHash("sha256")
      .update(JSON.stringify(["deep", this.#database.schema, key]))
      .digest();
    return [String(hash.readBigInt64BE(0)), String(hash.readBigInt64BE(8))];
  }
}
