import { setTimeout as sleep } from "node:timers/promises";
import { createLocalLock, DeepError, errorMessage, type Lease, type Lock } from "@deep/core";
import { type Database, IN_MEMORY } from "./database.js";
import { escapeText } from "./encoding.js";
import { createOwnerFile, isAlive, type OwnerFile } from "./owner-file.js";

const POLL_MS = 25;

/** A key is held by a row that names its owner, for as long as that owner lives. */
export class SqliteLock implements Lock {
  readonly #database: Database;
  readonly #folder: string;
  readonly #local = createLocalLock();
  readonly #held = new Map<string, AbortController>();
  #owner: OwnerFile | undefined;

  constructor(database: Database) {
    this.#database = database;
    this.#folder = `${database.path}-locks`;
  }

  async acquire(key: string, options: Parameters<Lock["acquire"]>[1]): Promise<Lease | undefined> {
    const deadline = performance.now() + options.timeoutMs;
    const turn = await this.#local.acquire(key, options);
    if (!turn || this.#database.path === IN_MEMORY) return turn;

    let lease: Lease | undefined;
    try {
      while (!this.#tryToTake(key)) {
        if (performance.now() >= deadline) return undefined;
        await sleep(POLL_MS);
        options.signal?.throwIfAborted();
      }
      lease = this.#lease(key, turn);
      return lease;
    } finally {
      if (!lease) await turn.release();
    }
  }

  /** Throws `lock_lost` if this process took the key and no longer has it. Call it in the transaction that it guards. */
  checkNotLost(key: string): void {
    const holder = this.#held.get(key);
    if (!holder) return;
    holder.signal.throwIfAborted();
    if (this.#ownerOf(key) !== this.#owner?.id) this.#loseAll(`${this.#folder} was deleted`);
    holder.signal.throwIfAborted();
  }

  close(): void {
    this.#loseAll(`${this.#database.path} was closed`);
  }

  #tryToTake(key: string): boolean {
    try {
      return this.#database.write(() => {
        const id = this.#ownId();
        const owner = this.#ownerOf(key);
        if (owner !== undefined && owner !== id && isAlive(this.#folder, owner)) return false;
        this.#database.run("insert or replace into locks values (?, ?)", escapeText(key), id);
        return true;
      });
    } catch (cause) {
      if (cause instanceof DeepError) throw cause;
      throw new DeepError("database_failed", `Could not lock in ${this.#folder}: ${errorMessage(cause)}`, { cause });
    }
  }

  #ownId(): string {
    if (this.#owner?.isDeleted()) this.#loseAll(`${this.#folder} was deleted`);
    return (this.#owner ??= createOwnerFile(this.#folder)).id;
  }

  #loseAll(cause: string): void {
    const reason = new DeepError("lock_lost", `The lock was lost, because ${cause}.`);
    for (const holder of this.#held.values()) holder.abort(reason);
    this.#owner?.remove();
    this.#owner = undefined;
  }

  #ownerOf(key: string): string | undefined {
    return this.#database.all<{ owner: string }>("select owner from locks where key = ?", escapeText(key))[0]?.owner;
  }

  #lease(key: string, turn: Lease): Lease {
    const holder = new AbortController();
    this.#held.set(key, holder);
    return {
      signal: holder.signal,
      release: async () => {
        if (this.#held.get(key) !== holder) return;
        this.#held.delete(key);
        try {
          this.#database.run("delete from locks where key = ? and owner = ?", escapeText(key), this.#owner?.id ?? null);
        } catch {
          // This process can take the key again, and others can once it has closed the file.
        }
        await turn.release();
      },
    };
  }
}
