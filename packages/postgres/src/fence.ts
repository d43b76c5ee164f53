import type { Query } from "./database.js";

/**
 * A holder saves on other connections than its lock's, so the server must refuse a save that comes too late. Each save
 * holds the key's gate, shared, and then checks that its lease lives. A new holder must first get through the gate
 * alone. So a save lands before the next holder reads anything, or never.
 *
 * These are the first three parameters of a statement that starts with `withFence`.
 */
export type Fence =
  /** The lease's own advisory lock must be held, and the thread's mark must be there. */
  | [gate: string, needs: "lease", token: string]
  /** For a save that has no lease: nobody else may have one. */
  | [gate: string, needs: "vacancy", keyId: string]
  | [gate: string, needs: "nothing", unused: null];

export type Verdict = "passed" | "lock_lost" | "thread_deleted" | "thread_busy";

export const IF_PASSED = "(select verdict = 'passed' from fence)";

/** A save that has held the gate so long after its lease ended is taken to hang. */
const HUNG_AFTER = "3 seconds";

/**
 * A thread's mark is a row that only taking its lock makes, so a holder that cannot find it knows that the thread was
 * deleted. It lies among LangGraph's rows, so that every saver's `deleteThread` removes it.
 */
const MARK = { columns: "(checkpoint_ns, channel, version)", values: "'', '__deep_thread__', ''" };

/**
 * The start of a statement whose `$4` is the thread. A statement that waited at the gate for a deletion still sees the
 * rows as they were before it, unless it locks them.
 */
export function withFence(schema: string): string {
  return `with fence as materialized (select case
    when pg_advisory_xact_lock_shared($1::bigint) is null or $2::text = 'nothing' then 'passed'
    when $2 = 'vacancy' then case when pg_try_advisory_xact_lock_shared($3::bigint) then 'passed' else 'thread_busy' end
    when pg_try_advisory_xact_lock_shared($3) then 'lock_lost'
    when exists (select from ${schema}.checkpoint_blobs
      where thread_id = $4 and ${MARK.columns} = (${MARK.values}) for key share) then 'passed'
    else 'thread_deleted' end as verdict)`;
}

/** Takes the gate, the lease's token and the thread. Like a save, it does nothing once the lease has ended. */
export function markThreadSql(schema: string): string {
  return `insert into ${schema}.checkpoint_blobs (thread_id, checkpoint_ns, channel, version, type)
    select $3, ${MARK.values}, 'empty' where case when pg_advisory_xact_lock_shared($1::bigint) is not null
      then not pg_try_advisory_xact_lock_shared($2::bigint) end
    on conflict do nothing`;
}

/** Waits for the saves that are under way, and holds up other saves and new holders until the transaction ends. */
export async function closeGate(query: Query, gate: string): Promise<void> {
  await query("set local lock_timeout = '60s'");
  await query("select pg_advisory_xact_lock($1::bigint)", [gate]);
}

/** Ends the connections whose saves hang at the gate of a key that nobody holds. A role may end only its own. */
export async function endHungSaves(query: Query, { id, gate }: { id: string; gate: string }): Promise<void> {
  await query(
    `select case when pg_try_advisory_xact_lock_shared($1::bigint) then pg_terminate_backend(pid) end
    from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and mode = 'ShareLock' and granted and objsubid = 1
      and (classid::bigint << 32 | objid::bigint) = $2::bigint and datname = current_database()
      and usename = session_user and xact_start < now() - interval '${HUNG_AFTER}'`,
    [id, gate],
  );
}
