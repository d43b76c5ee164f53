import { DeltaChannel } from "@langchain/langgraph";
import { appliedFormOf, storedFormOf } from "../state/compact-writes.js";
import { sizeOf } from "../state/storable.js";
import { fromLastOverwrite } from "./serialization.js";

type Values = Record<string, unknown>;

const SMALL_BYTES = 2048;
const MIN_PERIOD_STEPS = 64;
const BYTES_PER_REPLAYED_STEP = 1024;
/** With a saver that replays quickly, a step costs a load far less, and changes up to this size need no snapshot. */
const BYTES_PER_QUICK_STEP = 64;
const QUICK_REPLAY_BYTES = 600_000;
const MIN_REPLAYED_WRITES = 16;
const BYTES_PER_REPLAYED_WRITE = 3072;
/** A budget writes a few short entries in each run. By their number alone, every third run would store all of them. */
const MAX_SNAPSHOT_PER_REPLAYED_BYTE = 6;
/**
 * Savers that keep values by version carry a snapshot in every later checkpoint, until the value changes. That spares a
 * load the walk back to it, but a walk for another channel then fetches it at each step. Past this size, that costs more.
 */
const MAX_CARRIED_BYTES = 128 * 1024;
/** A value that is carried needs no second snapshot, and with other savers it seldom does. */
const CARRIED_PERIOD_FACTOR = 8;
/** A snapshot this close before the end of a period stands for that period's own. */
const RECENT_SHARE_OF_PERIOD = 1 / 16;
/** Between two runs lie this many steps in which no node of ours runs. */
const UNSEEN_STEPS = 2;
/** Most savers make one string of a snapshot. Past this size, the changes alone load more safely. */
const MAX_SNAPSHOT_BYTES = 64_000_000;

interface Step {
  index: number;
  /** What the run's saver says of itself. */
  replaysQuickly: boolean | undefined;
}

/** LangGraph tells a channel neither its step nor its saver, so nodes note them on the values that they read. */
const stepOfValue = new WeakMap<object, Step>();
/** Before any node has run, the writes that were loaded tell of the saver. */
const quickReplays = new WeakSet<object>();

export function noteStep(value: unknown, step: Step): void {
  if (typeof value === "object" && value !== null) stepOfValue.set(value, step);
}

export function noteQuickReplay(writes: unknown[]): void {
  quickReplays.add(writes);
}

/** An update that builds on a parallel task's. It is applied after the others of its step, lowest `__late` first. */
export interface LateWrite {
  __late: number;
  update: unknown;
  /** Set if the saved writes may differ from those in memory, so that only a snapshot is sure to be right. */
  needsSnapshot?: true;
}

/**
 * A delta channel that chooses its own snapshots, so that storage stays linear and loading stays quick.
 *
 * It takes one while the value is small, whenever the value has grown by a third, and otherwise at a period that grows
 * with the value. Stock savers load with one query for each step since the last snapshot; the period bounds that walk.
 * With a saver that replays quickly, as ours do, it waits until the value has doubled, and the period is much longer.
 */
export class GrowingChannel extends DeltaChannel {
  readonly #isAlwaysWhole: boolean;
  #snapshotBytes = 0;
  #deltaBytes = 0;
  #lastStep: number | undefined;
  #unseenSteps = 0;
  /** Known only of a snapshot that was taken since the thread was loaded. */
  #stepsSinceSnapshot = Infinity;
  #wasLoadedWhole = false;
  #replaysQuickly = false;
  #snapshot: "not_due" | "due" | "taken" = "not_due";

  constructor(reducer: DeltaChannel["reducer"], initialValueFactory: () => unknown, isAlwaysWhole: boolean) {
    super(reducer, { initialValueFactory });
    this.#isAlwaysWhole = isAlwaysWhole;
    // LangGraph reads this as it saves a checkpoint, and takes a snapshot if at least so many updates have passed.
    Object.defineProperty(this, "snapshotFrequency", {
      get: (): number => {
        if (this.#snapshot === "not_due" && !isAlwaysWhole) return Number.MAX_SAFE_INTEGER;
        this.#snapshot = "taken";
        return 0;
      },
    });
  }

  override fromCheckpoint(checkpoint?: unknown): this {
    const { reducer, initialValueFactory } = this;
    const channel = new GrowingChannel(reducer, initialValueFactory, this.#isAlwaysWhole);
    channel.value = new DeltaChannel(reducer, { initialValueFactory }).fromCheckpoint(checkpoint).value;
    channel.#wasLoadedWhole = checkpoint !== undefined;
    // Nothing extends this class.
    return channel as this;
  }

  override replayWrites(writes: Parameters<DeltaChannel["replayWrites"]>[0]): void {
    this.#snapshotBytes = sizeOf(this.value);
    this.#deltaBytes = sizeOf(writes.map(([, , write]) => write));
    this.#replaysQuickly = quickReplays.has(writes);
    // A thread that was loaded is likely to be loaded again, as a conversation is for each message.
    const longReplay = Math.max(MIN_REPLAYED_WRITES, this.#snapshotBytes / BYTES_PER_REPLAYED_WRITE);
    const isWorthSnapshot = this.#snapshotBytes <= this.#deltaBytes * MAX_SNAPSHOT_PER_REPLAYED_BYTE;
    const wasSlow = !this.#replaysQuickly && writes.length >= longReplay;
    if (wasSlow && isWorthSnapshot && this.#fitsSnapshot()) this.#snapshot = "due";
    super.replayWrites(writes.map(([task, key, write]) => [task, key, unwrapLate(write)]));
  }

  override update(writes: unknown[]): boolean {
    const isInLastCheckpoint = this.#wasLoadedWhole || this.#snapshot === "taken";
    this.#wasLoadedWhole = false;
    if (this.#snapshot === "taken") {
      this.#snapshot = "not_due";
      this.#snapshotBytes = this.#deltaBytes = this.#stepsSinceSnapshot = 0;
    }
    this.#stepsSinceSnapshot++;
    this.#snapshotBytes ||= sizeOf(this.value);
    if (writes.length > 0) this.#deltaBytes += sizeOf(writes.map(storedFormOf));
    const step = typeof this.value === "object" && this.value !== null ? stepOfValue.get(this.value) : undefined;
    if (step?.replaysQuickly) this.#replaysQuickly = true;
    const isDue = this.#periodHasPassed(step?.index) || (writes.length > 0 && this.#hasGrown());
    if (isDue && this.#fitsSnapshot()) this.#snapshot = "due";
    const hasChanged = writes.length > 0 && this.#apply(writes.map(appliedFormOf));
    // Reporting a change gives the channel a new version, which leaves the snapshot behind.
    return hasChanged || (isInLastCheckpoint && this.#snapshotBytes > MAX_CARRIED_BYTES);
  }

  #apply(writes: unknown[]): boolean {
    const before = this.value;
    const { overwrite, rest } = fromLastOverwrite(writes.toSorted((a, b) => lateness(a) - lateness(b)).map(unwrapLate));
    // LangGraph takes a snapshot after an `Overwrite` by itself.
    if (overwrite) return [super.update([overwrite]), super.update(rest)].includes(true);

    const hasChanged = super.update(rest);
    // A replay cannot see where a step ends, so it applies late writes in the order in which they are stored.
    const late = writes.filter(isLate);
    const replayed = (): unknown =>
      this.reducer(
        before,
        writes.map((write) => unwrapLate(storedFormOf(write))),
      );
    if (late.some((write) => write.needsSnapshot) || (late.length > 0 && !areEqual(this.value, replayed()))) {
      this.#snapshot = "due";
    }
    return hasChanged;
  }

  #fitsSnapshot(): boolean {
    return this.#snapshotBytes + this.#deltaBytes <= MAX_SNAPSHOT_BYTES;
  }

  #hasGrown(): boolean {
    if (this.#snapshotBytes + this.#deltaBytes <= SMALL_BYTES) return true;
    const growth = this.#replaysQuickly ? Math.max(QUICK_REPLAY_BYTES, this.#snapshotBytes) : this.#snapshotBytes / 3;
    return this.#deltaBytes >= growth;
  }

  #periodHasPassed(step: number | undefined): boolean {
    if (step === undefined) {
      this.#unseenSteps = UNSEEN_STEPS;
      return false;
    }
    // A run that is resumed begins with a node of ours. To look back from there would take the last snapshot again.
    const lastStep = this.#lastStep ?? Math.max(0, step - this.#unseenSteps - 1);
    this.#lastStep = step;
    const affordableSteps = this.#replaysQuickly
      ? (this.#snapshotBytes + this.#deltaBytes) / BYTES_PER_QUICK_STEP
      : this.#snapshotBytes / BYTES_PER_REPLAYED_STEP;
    const steps = Math.max(MIN_PERIOD_STEPS, affordableSteps);
    const isCarried = this.#deltaBytes === 0 && this.#snapshotBytes <= MAX_CARRIED_BYTES;
    const period = 2 ** Math.ceil(Math.log2(steps)) * (isCarried ? CARRIED_PERIOD_FACTOR : 1);
    const isRecent = this.#stepsSinceSnapshot <= period * RECENT_SHARE_OF_PERIOD;
    return !isRecent && Math.floor(step / period) > Math.floor(lastStep / period);
  }
}

function isLate(write: unknown): write is LateWrite {
  return typeof write === "object" && write !== null && "__late" in write;
}

export function lateness(write: unknown): number {
  return isLate(write) ? write.__late : 0;
}

export function unwrapLate(write: unknown): unknown {
  return isLate(write) ? write.update : write;
}

/** Whether two values of a channel are equal. Most of their entries are the same objects. */
function areEqual(a: unknown, b: unknown): boolean {
  const [ours, theirs]: [Values, Values] = [Object(a), Object(b)];
  const isSame = (key: string): boolean =>
    ours[key] === theirs[key] || JSON.stringify(ours[key]) === JSON.stringify(theirs[key]);
  return Object.keys({ ...ours, ...theirs }).every(isSame);
}
