import { BackendError, createLocalLock } from "@deep/core";
import { Sandbox, SandboxNotFoundError, type SandboxOpts } from "e2b";
import type { Settings } from "./options.js";
import { CLOSED } from "./prompt.js";

/** The metadata by which a sandbox is found again. The number is the version of what the value is made from. */
const OWNER_KEY = "deep_owner_1";
const LOCK_TIMEOUT_MS = 300_000;
/** A lifetime that falls short by less than this is not extended, so calls in quick succession cost no request. */
const TOLERANCE_MS = 10_000;

/** One owner's hold on a sandbox: finds or creates it, and keeps it alive. */
export class Session {
  /** The sandbox that the model believes it has, for agents whose state does not say. */
  knownId: string | undefined;
  readonly #settings: Settings;
  readonly #owner: string;
  readonly #lock = createLocalLock();
  #sandbox: Sandbox | undefined;
  #aliveUntil = 0;
  #lastUsed = Date.now();
  #isClosed = false;

  constructor(settings: Settings, owner: string) {
    this.#settings = settings;
    this.#owner = owner;
  }

  get idleMs(): number {
    return Date.now() - Math.max(this.#lastUsed, this.#aliveUntil);
  }

  /** A running sandbox that will last `forMs` more. `verify` asks the service even if it ought to be there. */
  open(forMs: number, { verify, signal }: { verify?: boolean; signal?: AbortSignal }): Promise<Sandbox> {
    this.#lastUsed = Date.now();
    return this.exclusively("sandbox", signal, async () => {
      if (this.#isClosed) throw new BackendError("unavailable", "/", { message: CLOSED });
      const now = Date.now();
      if (this.#sandbox && !verify && now + forMs - Math.min(TOLERANCE_MS, forMs / 10) < this.#aliveUntil)
        return this.#sandbox;
      // None of these takes the signal: a creation that was abandoned would leave a sandbox that nobody closes.
      const held = this.#sandbox && (await this.#connect(this.#sandbox.sandboxId, forMs));
      this.#sandbox = held ?? (await this.#find(forMs)) ?? (await this.#create(forMs));
      this.#aliveUntil = now + forMs;
      return this.#sandbox;
    });
  }

  async exclusively<Result>(
    key: string,
    signal: AbortSignal | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const lease = await this.#lock.acquire(key, { timeoutMs: LOCK_TIMEOUT_MS, signal });
    if (!lease)
      throw new BackendError("unavailable", "/", { message: "The sandbox stayed busy with an earlier call." });
    return work().finally(() => lease.release());
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.exclusively("sandbox", undefined, async () => {
      await (this.#settings.onIdle === "pause" ? this.#sandbox?.pause().catch(ignoreGone) : this.#sandbox?.kill());
      this.#sandbox = undefined;
    });
  }

  /** Extends the lifetime, and resumes a paused sandbox. Only here does "not found" mean that it is gone. */
  #connect(id: string, timeoutMs: number): Promise<Sandbox | undefined> {
    return Sandbox.connect(id, { ...this.#settings.connection, timeoutMs }).catch(ignoreGone);
  }

  async #find(timeoutMs: number): Promise<Sandbox | undefined> {
    const query = { metadata: { [OWNER_KEY]: this.#owner } };
    const found = await Sandbox.list({ ...this.#settings.connection, query }).nextItems();
    // The SDK repeats a creation whose answer was lost, and then uses the later sandbox.
    const [newest] = found.toSorted((a, b) => b.startedAt.getTime() - a.startedAt.getTime());
    return newest && this.#connect(newest.sandboxId, timeoutMs);
  }

  #create(timeoutMs: number): Promise<Sandbox> {
    const { connection, template, onIdle, allowNetwork } = this.#settings;
    const metadata = { [OWNER_KEY]: this.#owner };
    const options = { ...connection, ...networkOptions(allowNetwork), timeoutMs, metadata };
    return Sandbox.create(template, { ...options, lifecycle: { onTimeout: onIdle } });
  }
}

function networkOptions(allowed: Settings["allowNetwork"]): SandboxOpts {
  // A list of what is allowed restricts nothing, unless all else is denied.
  const rules = typeof allowed === "boolean" ? {} : { allowOut: [...allowed], denyOut: ["0.0.0.0/0"] };
  return { allowInternetAccess: allowed === true, network: { ...rules, allowPublicTraffic: false } };
}

function ignoreGone(error: unknown): undefined {
  if (error instanceof SandboxNotFoundError) return undefined;
  throw error;
}
