import { DeepError } from "@deep/core";
import type { Host } from "../host.js";
import { keyOf } from "../input.js";
import { loadState } from "../saved-state.js";
import { isOutage } from "../tables.js";
import { readThread } from "../threads.js";
import type { RunEvent, WatchOptions, Where } from "../types.js";
import { attemptStart, readEvents } from "./event-log.js";
import { toJson } from "./plain-json.js";
import { Snapshots, type StoredValues } from "./snapshots.js";

const PAGE_SIZE = 20;
const POLL_MS = 5000;

/** A watcher reads the table at its own pace, a page at a time, so a slow one costs nobody else anything. */
export function watch(host: Host, where: Where, { after, signal }: WatchOptions): AsyncIterableIterator<RunEvent> {
  const left = new AbortController();
  const events = follow(host, where, { after, left, endings: [host.database.signal, ...(signal ? [signal] : [])] });
  return {
    next: () => events.next(),
    // A generator that is waiting would return only after its next event.
    return() {
      left.abort();
      return events.return();
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

interface Following {
  after: number | undefined;
  left: AbortController;
  endings: AbortSignal[];
}

async function* follow(host: Host, where: Where, { after, left, endings }: Following): AsyncGenerator<RunEvent, void> {
  const { signal } = left;
  // On Node 20, `AbortSignal.any` would leave a trace of each watcher on the signal that outlives them all.
  const leave = (): void => {
    for (const ending of endings) ending.removeEventListener("abort", leave);
    left.abort();
  };
  for (const ending of endings) ending.addEventListener("abort", leave);
  if (endings.some(({ aborted }) => aborted)) leave();

  let reader: Reader | undefined;
  try {
    for await (const _ of host.notices.turns(keyOf(where), { pollMs: POLL_MS, signal })) {
      try {
        const thread = await readThread(host.database, where);
        if (reader && (thread?.id !== reader.threadId || thread.status === "deleting")) return;
        if ((after ?? 0) > (thread?.lastSeq ?? 0)) throw expired(where, after);
        if (!thread || thread.status === "deleting") continue;

        reader ??= new Reader(host, where, thread.id, after);
        for await (const event of reader.readUpTo(thread.lastSeq)) {
          if (signal.aborted) return;
          after = event.seq;
          yield event;
        }
      } catch (error) {
        if (!isOutage(error)) throw error;
        // A notice comes when the database is back. The reader may have stopped in the middle of a row.
        reader &&= new Reader(host, where, reader.threadId, after);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    leave();
  }
}

/** One watcher's place in a thread's events. */
class Reader {
  readonly threadId: string;
  readonly #host: Host;
  readonly #where: Where;
  /** The last event that the watcher has. `undefined` takes whichever is the oldest. */
  #given: number | undefined;
  /** The last event that was read. It starts before `#given`, since snapshots are built up from an attempt's start. */
  #read: number | undefined;
  #snapshots: Snapshots | undefined;

  constructor(host: Host, where: Where, threadId: string, after: number | undefined) {
    this.#host = host;
    this.#where = where;
    this.threadId = threadId;
    this.#given = after;
  }

  async *readUpTo(lastSeq: number): AsyncGenerator<RunEvent, void> {
    const { database } = this.#host;
    this.#read ??= this.#given ? await attemptStart(database, this.threadId, this.#given) : 0;
    while (this.#read < lastSeq) {
      const rows = await readEvents(database, this.threadId, this.#read, PAGE_SIZE);
      const oldest = rows[0]?.first_seq ?? lastSeq + 1;
      const given = this.#given ?? oldest - 1;
      if (oldest > given + 1) {
        // They may have gone with the thread, which the next turn finds.
        if ((await readThread(database, this.#where))?.id !== this.threadId) return;
        throw expired(this.#where, given);
      }
      for (const { first_seq, events } of rows) {
        const batch: (RunEvent | StoredValues)[] = JSON.parse(events);
        for (const [index, stored] of batch.entries()) {
          const event = await this.#unpack(stored, first_seq + index);
          if (event && event.seq > given) yield event;
        }
      }
      this.#read = rows.at(-1)?.last_seq ?? lastSeq;
      this.#given = Math.max(given, this.#read);
    }
  }

  /** `undefined` for a snapshot whose checkpoint has been pruned. */
  async #unpack(stored: RunEvent | StoredValues, seq: number): Promise<RunEvent | undefined> {
    if (stored.type === "values") {
      if (stored.base !== undefined) this.#snapshots = await this.#startAt(stored.base);
      return this.#snapshots?.unpack(stored, seq);
    }
    if (stored.type === "status") this.#snapshots = undefined;
    else this.#snapshots?.notice(stored);
    return { ...stored, seq };
  }

  async #startAt(checkpointId: string | null): Promise<Snapshots | undefined> {
    if (checkpointId === null) return new Snapshots({});
    const { values, createdAt } = await loadState(this.#host, keyOf(this.#where), checkpointId);
    return createdAt === undefined ? undefined : new Snapshots(JSON.parse(toJson(values)));
  }
}

function expired({ threadId }: Where, after: number | undefined): DeepError {
  const advice = "Load the thread again, and watch after its lastSeq.";
  return new DeepError("events_expired", `The events of thread "${threadId}" after ${after} are gone. ${advice}`);
}
