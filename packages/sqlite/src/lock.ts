import { createLocalLock, DeepError, errorMessage, type Lease, type Lock } from "@deep/core";
import { sleep, ThreadLeases } from "@deep/core/kit";
import { type Database, IN_MEMORY } from "./database.js";
import { escapeText } from "./encoding.js";
import { createOwnerFile, hasExpired, isAlive, type OwnerFile, removeDeadOwners } from "./owner-file.js";

const POLL_MS = 25;
const HEARTBEAT_MS = 2000;
const SILENCE_LIMIT_MS = 10_000;

export interface SqliteLease extends Lease {
  /** Throws `lock_lost` or `thread_deleted` unless the holder may save. Call it in the transaction that it guards. */
  check(): void;
}

/**
 * A key is held by a row that names its owner, for as long as that owner lives. Each lease is an owner of its own, so it
 * can end without a write to the database, which a full disk would refuse.
 */
export class SqliteLock implements Lock {
  readonly leases = new ThreadLeases<SqliteLease>();
  readonly #database: Database;
  readonly #folder: string;
  readonly #local = createLocalLock();
  /** How to stop each lease of this process, by its owner's id. */
  readonly #stops = new Map<string, (cause: string) => DeepError>();
  #hasSwept = false;
  #expiresSooner = false;

  constructor(database: Database) {
    this.#database = database;
    this.#folder = `${database.path}-locks`;
  }

  async acquire(key: string, options: Parameters<Lock["acquire"]>[1]): Promise<SqliteLease | undefined> {
    const lease = await this.take(key, options);
    if (lease) this.leases.held.set(key, lease);
    return lease;
  }

  /** Like `acquire`, but no save counts as this lease's. */
  async take(key: string, options: Parameters<Lock["acquire"]>[1]): Promise<SqliteLease | undefined> {
    const deadline = performance.now() + options.timeoutMs;
    const turn = await this.#local.acquire(key, options);
    if (!turn) return undefined;

    let owner: OwnerFile | undefined;
    try {
      while (!(owner = this.#tryToTake(key))) {
        if (performance.now() >= deadline) return undefined;
        await sleep(POLL_MS, options.signal);
      }
      return this.#lease(key, owner, turn);
    } finally {
      if (!owner) await turn.release();
    }
  }

  /** Whether any process holds the key. Call it in a write transaction. */
  isTaken(key: string): boolean {
    const owner = this.#ownerOf(escapeText(key));
    return owner !== undefined && (this.#stops.has(owner) || isAlive(this.#folder, owner));
  }

  /** Refuses all further saves of the key's holder, in any process. Call it in the transaction that deletes the thread. */
  markDeleted(key: string): void {
    if (!this.isTaken(key)) return this.#deleteRows(key);
    const mark = "insert or replace into locks select ?, owner from locks where key = ?";
    this.#database.run(mark, deletionOf(key), escapeText(key));
  }

  /** For a worker whose runs are resumed by others: from now on, a lease can be taken when this process has frozen. */
  expireSooner(): void {
    this.#expiresSooner = true;
  }

  close(): void {
    for (const stop of this.#stops.values()) stop(`${this.#database.path} was closed`);
  }

  #tryToTake(key: string): OwnerFile | undefined {
    let owner: OwnerFile | undefined;
    try {
      return this.#database.write(() => {
        if (this.isTaken(key) && !this.#isHeldByFrozen(key)) return undefined;
        owner = this.#newOwner();
        if (this.#expiresSooner) owner.expireIn(SILENCE_LIMIT_MS);
        this.#deleteRows(key);
        this.#database.run("insert into locks values (?, ?)", escapeText(key), owner.id);
        return owner;
      });
    } catch (cause) {
      owner?.remove();
      if (cause instanceof DeepError) throw cause;
      throw new DeepError("database_failed", `Could not lock in ${this.#folder}: ${errorMessage(cause)}`, { cause });
    }
  }

  #isHeldByFrozen(key: string): boolean {
    const owner = this.#ownerOf(escapeText(key));
    return owner !== undefined && !this.#stops.has(owner) && hasExpired(this.#folder, owner);
  }

  #newOwner(): OwnerFile {
    if (this.#database.path === IN_MEMORY) return { id: crypto.randomUUID(), expireIn() {}, remove() {} };
    if (!this.#hasSwept) removeDeadOwners(this.#folder);
    this.#hasSwept = true;
    return createOwnerFile(this.#folder);
  }

  #lease(key: string, owner: OwnerFile, turn: Lease): SqliteLease {
    const lost = new AbortController();
    let refusal: DeepError | undefined;
    let releasing: Promise<void> | undefined;

    const beat = (): void => {
      owner.expireIn(SILENCE_LIMIT_MS);
      try {
        if (this.#ownerOf(escapeText(key)) !== owner.id) stop(this.#whyLost);
      } catch {
        // The next beat will tell, and no save passes without the same check.
      }
    };
    const heartbeat = this.#expiresSooner ? setInterval(beat, HEARTBEAT_MS).unref() : undefined;

    const stop = (cause: string): DeepError => {
      clearInterval(heartbeat);
      refusal ??= new DeepError("lock_lost", `The lock was lost, because ${cause}.`);
      if (this.#stops.delete(owner.id)) owner.remove();
      lost.abort(refusal);
      return refusal;
    };
    this.#stops.set(owner.id, stop);

    const leave = (): Promise<void> => {
      clearInterval(heartbeat);
      refusal ??= new DeepError("lock_lost", `The lock "${key}" had been released, so nothing was saved.`);
      this.leases.held.delete(key);
      try {
        const sql = "delete from locks where key in (?, ?) and owner = ?";
        this.#database.run(sql, escapeText(key), deletionOf(key), owner.id);
      } catch {
        // A row whose owner is gone holds nothing.
      }
      if (this.#stops.delete(owner.id)) owner.remove();
      return turn.release();
    };

    return {
      signal: lost.signal,
      release: () => (releasing ??= leave()),
      check: () => {
        if (refusal) throw refusal;
        if (this.#ownerOf(escapeText(key)) !== owner.id) throw stop(this.#whyLost);
        if (this.#ownerOf(deletionOf(key)) !== owner.id) return;
        const advice = "Do not resume it. A new run with the same id starts an empty thread.";
        throw new DeepError("thread_deleted", `"${key}" was deleted during this run, so nothing was saved. ${advice}`);
      },
    };
  }

  get #whyLost(): string {
    return `${this.#expiresSooner ? "this process stood still for too long, or " : ""}${this.#folder} was deleted`;
  }

  #ownerOf(rowKey: string): string | undefined {
    return this.#database.all<{ owner: string }>("select owner from locks where key = ?", rowKey)[0]?.owner;
  }

  #deleteRows(key: string): void {
    this.#database.run("delete from locks where key in (?, ?)", escapeText(key), deletionOf(key));
  }
}

/** The row that tells a holder that its thread is gone. No escaped key starts with a bare quote. */
function deletionOf(key: string): string {
  return `"deleted" ${escapeText(key)}`;
}
