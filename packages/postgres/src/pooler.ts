import { DeepError } from "@deep/core";
import type { Connection, Database } from "./database.js";
import type { PostgresLock } from "./lock.js";

/** What to say when connections that must be a client's own turn out to be shared. */
export const POOLER_ADVICE = {
  main: "Postgres is behind a pooler that shares connections between transactions, so two workers could hold one lock. Give openPostgres transactionPooling: true, and a direct URL as lockConnectionString.",
  locks:
    "lockConnectionString leads to a pooler that shares connections between transactions, so two workers could hold one lock. Give it the URL of the server itself.",
};

/**
 * Throws `invalid_options` behind a pooler in transaction mode. One in session mode is as good as none. Other clients'
 * traffic can hide the sharing here, so a lock's session also checks each of its own queries.
 */
export async function refuseSharedConnections(database: Database): Promise<void> {
  const one = await database.connect();
  let other: Connection | undefined;
  try {
    const first = await serverProcessOf(one);
    if (first === one.announcedProcess) return;
    other = await database.connect();
    // A pooler hands out either the connection that was freed last, or each in turn.
    const [again, others] = [await serverProcessOf(one), await serverProcessOf(other)];
    if (again !== first || others === first) throw new DeepError("invalid_options", database.poolerAdvice);
  } finally {
    one.release();
    other?.release();
  }
}

/** Locks in another database would guard nothing. */
export async function refuseForeignLocks(database: Database, lock: PostgresLock): Promise<void> {
  const lease = await lock.take(crypto.randomUUID(), { timeoutMs: 0 });
  try {
    const sql = "select pg_try_advisory_xact_lock_shared($1::bigint) as is_free";
    const [row] = await database.query<{ is_free: boolean }>(sql, [lease?.token]);
    if (row?.is_free === false) return;
    const advice = "Give it the URL of the same database on the same server, without the pooler.";
    throw new DeepError(
      "invalid_options",
      `lockConnectionString leads to another database than the threads'. ${advice}`,
    );
  } finally {
    await lease?.release();
  }
}

async function serverProcessOf({ query }: Connection): Promise<number | undefined> {
  return (await query<{ pid: number }>("select pg_backend_pid() as pid"))[0]?.pid;
}
