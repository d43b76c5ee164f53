import { BackendError, createLocalLock } from "@deep/core";
import { untilAborted } from "@deep/core/kit";
import { Sandbox, SandboxError, SandboxNotFoundError, type SandboxOpts } from "e2b";
import type { Settings } from "./options.js";
import { CLOSED } from "./prompt.js";

/** The metadata by which a sandbox is found again. The number is the version of what the value is made from. */
const OWNER_KEY = "deep_owner_1";
const LOCK_TIMEOUT_MS = 300_000;
/** A lifetime that falls short by less than this is not extended, so calls in quick succession cost no request. */
const TOLERANCE_MS = 10_000;

/** E2B's plans cap how long a sandbox runs without a pause. */
const SMALLEST_CAP_MS = 3_600_000;
const LARGEST_CAP_MS = 86_400_000;
/** A call that was cut to the cap stops this much short of it, so that not each of a series of them needs a pause. */
const CAP_RESERVE_MS = 270_000;
/** No call starts unless it will end this long before the cap. */
const CAP_MARGIN_MS = 30_000;

export interface Need {
  /** How long the call may take. Default: no time to speak of. */
  forMs?: number;
  /** Asks the service even if the sandbox ought to be there. */
  verify?: boolean;
  /** Only this sandbox will do. If it is gone, the call throws `SandboxGone`, and no other is made. */
  sandboxId?: string;
  signal?: AbortSignal;
}

export class SandboxGone extends Error {}

/** One owner's hold on a sandbox: finds or creates it, and keeps it alive. */
export class Session {
  /** The sandbox that the model believes it has, for agents whose state does not say. */
  knownId: string | undefined;
  /** The jobs that are running. */
  readonly jobs = new Set<{ abandon: (kept: Sandbox | undefined) => Promise<void> }>();
  readonly #settings: Settings;
  readonly #owner: string;
  readonly #lock = createLocalLock();
  readonly #calls = new Set<Promise<unknown>>();
  #sandbox: Sandbox | undefined;
  #aliveUntil = 0;
  /** Whether the plan's cap is what ends it at `#aliveUntil`. */
  #isCapped = false;
  /** The sandbox was started or resumed no earlier than this. */
  #startedAt = 0;
  /** The service does not tell the plan, so this is the largest until it refuses that. */
  #capMs = LARGEST_CAP_MS;
  #lastUsed = Date.now();
  #isClosed = false;

  constructor(settings: Settings, owner: string) {
    this.#settings = settings;
    this.#owner = owner;
  }

  get idleMs(): number {
    return Date.now() - Math.max(this.#lastUsed, this.#aliveUntil);
  }

  /** Runs `work` on a sandbox that will last, with no pause, for `grantedMs`: what was asked, or what the plan allows. */
  async use<Result>(need: Need, work: (sandbox: Sandbox, grantedMs: number) => Promise<Result>): Promise<Result> {
    const { forMs, signal } = need;
    this.#lastUsed = Date.now();
    for (;;) {
      const started = await this.exclusively("sandbox", signal, async () => {
        const sandbox = await this.#prepare(need);
        if (!sandbox) return undefined;
        const call = work(sandbox, this.#granted(forMs)).finally(() => this.#calls.delete(call));
        this.#calls.add(call);
        return { call };
      });
      if (started) return started.call;
      // Each of them ends before the cap, and so does this wait.
      await untilAborted(Promise.allSettled(this.#calls), signal);
    }
  }

  /** Starts the lifetime again. If that fails, the next call meets the same failure and reports it. */
  async keepAlive(sandboxId: string): Promise<void> {
    await this.use({ sandboxId }, async () => {}).catch(() => {});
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
      const kept = this.#settings.onIdle === "pause" ? this.#sandbox : undefined;
      await Promise.all([...this.jobs].map((job) => job.abandon(kept)));
      await (kept ? kept.pause().catch(ignoreGone) : this.#sandbox?.kill());
      this.#sandbox = undefined;
    });
  }

  /**
   * At the cap the service ends a sandbox, however busy it is. A pause starts the count again, and keeps files and
   * processes, but breaks the calls in flight. So this gives `undefined` if it needs a pause and must wait for them.
   */
  async #prepare(need: Need): Promise<Sandbox | undefined> {
    const sandbox = await this.#open(need);
    if (!this.#isCapped) return sandbox;
    const leftMs = this.#aliveUntil - Date.now();
    const fits = leftMs >= this.#granted(need.forMs) + CAP_MARGIN_MS;
    if (fits && leftMs >= Math.min(this.#settings.lifetimeMs, SMALLEST_CAP_MS / 2)) return sandbox;
    if (this.#calls.size > 0) return fits ? sandbox : undefined;
    try {
      await sandbox.pause().catch(ignoreGone);
    } catch (error) {
      // The next call tries again.
      if (fits) return sandbox;
      throw error;
    }
    this.#aliveUntil = 0;
    return this.#open({ ...need, verify: true });
  }

  async #open(need: Need): Promise<Sandbox> {
    const { forMs, verify, sandboxId } = need;
    if (this.#isClosed) throw new BackendError("unavailable", "/", { message: CLOSED });
    if (sandboxId && sandboxId !== this.#sandbox?.sandboxId) throw new SandboxGone();
    const { lifetimeMs } = this.#settings;
    const [now, wantedMs] = [Date.now(), Math.max(lifetimeMs, this.#granted(forMs))];
    const enoughUntil = now + wantedMs - Math.min(TOLERANCE_MS, wantedMs / 10);
    if (this.#sandbox && !verify && (this.#isCapped ? now : enoughUntil) < this.#aliveUntil) return this.#sandbox;

    try {
      // None of these takes the signal: a creation that was abandoned would leave a sandbox that nobody closes.
      const held = this.#sandbox && (await this.#connect(this.#sandbox.sandboxId, wantedMs));
      if (sandboxId && !held) throw new SandboxGone();
      this.#sandbox = held ?? (await this.#find(wantedMs)) ?? (await this.#create(wantedMs));
    } catch (error) {
      const isRefused = error instanceof SandboxError && error.statusCode === 400;
      if (!isRefused || wantedMs <= SMALLEST_CAP_MS || lifetimeMs > SMALLEST_CAP_MS) throw error;
      this.#capMs = SMALLEST_CAP_MS;
      return this.#open(need);
    }

    // The service cuts an extension short at the cap, and does not say so.
    const info = enoughUntil > this.#startedAt + SMALLEST_CAP_MS ? await this.#sandbox.getInfo() : undefined;
    const endAt = info?.endAt.getTime() ?? Infinity;
    this.#startedAt = info?.startedAt.getTime() ?? this.#startedAt;
    this.#isCapped = endAt < enoughUntil && endAt - this.#startedAt > SMALLEST_CAP_MS - TOLERANCE_MS;
    this.#aliveUntil = this.#isCapped ? endAt : now + wantedMs;
    return this.#sandbox;
  }

  #granted(forMs = 0): number {
    return forMs > this.#capMs ? this.#capMs - CAP_RESERVE_MS : forMs;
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
    this.#startedAt = newest?.startedAt.getTime() ?? Date.now();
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
