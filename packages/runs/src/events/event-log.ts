import type { Steps, Transaction, WorkerDatabase } from "@deep/core/kit";

// A row holds a batch of events, without their numbers. A change of status has a row to itself, so the rows between two
// of those are all of one attempt.

const EXPIRY_PAGE_SIZE = 500;

export interface EventRow {
  first_seq: number;
  last_seq: number;
  events: string;
}

/** Adds events, given as JSON, and returns the number of the last. It adds nothing if the thread has another job by now. */
export function* appendEvents(
  transaction: Transaction,
  { id, key, job }: { id: string; key: string; job: string | null },
  { events, isStatus = false }: { events: string[]; isStatus?: boolean },
): Steps<number | undefined> {
  const [thread] = yield* transaction.query<{ last_seq: number }>(
    "update run_threads set last_seq = last_seq + $2 where id = $1 and coalesce(job, '') = $3 returning last_seq",
    [id, events.length, job ?? ""],
  );
  if (!thread) return undefined;
  const range = [thread.last_seq - events.length + 1, thread.last_seq];
  const values = [id, ...range, Number(isStatus), Date.now(), `[${events.join(",")}]`];
  yield* transaction.query("insert into run_events values ($1, $2, $3, $4, $5, $6)", values);
  yield* transaction.notify(key);
  return thread.last_seq;
}

export function readEvents(
  database: WorkerDatabase,
  thread: string,
  after: number,
  limit: number,
): Promise<EventRow[]> {
  return database.query(
    `select first_seq, last_seq, events from run_events where thread = $1 and last_seq > $2
    order by last_seq limit ${limit}`,
    [thread, after],
  );
}

/** The number after which the attempt that holds event `seq` begins. */
export async function attemptStart(database: WorkerDatabase, thread: string, seq: number): Promise<number> {
  const [status] = await database.query<EventRow>(
    "select last_seq from run_events where thread = $1 and last_seq <= $2 and is_status = 1 order by last_seq desc limit 1",
    [thread, seq],
  );
  return status?.last_seq ?? 0;
}

/** Deletes each thread's events up to its last change of status before that time. An attempt goes whole, or stays. */
export async function expireEvents(database: WorkerDatabase, before: number): Promise<void> {
  while (!database.signal.aborted) {
    const old = await database.query<{ thread: string; last_seq: number }>(
      `select thread, max(last_seq) as last_seq from run_events where is_status = 1 and created_at < $1
      group by thread limit ${EXPIRY_PAGE_SIZE}`,
      [before],
    );
    for (const { thread, last_seq } of old) {
      await database.query("delete from run_events where thread = $1 and last_seq <= $2", [thread, last_seq]);
    }
    if (old.length < EXPIRY_PAGE_SIZE) return;
  }
}
