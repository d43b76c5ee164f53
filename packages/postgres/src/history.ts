import { compareWritesSortKeys, writesSortKey } from "@langchain/langgraph-checkpoint";
import type { Query } from "./database.js";

interface StoredValue {
  channel: string;
  type: string;
  blob: Buffer;
}

export interface History {
  /** Each channel's last stored value. */
  seeds: (StoredValue & { version: string })[];
  /** The writes since then, in the order in which LangGraph applied them. */
  writes: (StoredValue & { task_id: string })[];
  /** Whether the walk reached the thread's beginning. It does not go on once every channel has a value. */
  reachedStart: boolean;
}

export interface HistoryRequest {
  thread: string;
  namespace: string;
  /** The checkpoint whose ancestors are read. `null` is the newest. */
  id: string | null;
  channels: string[];
}

type Row = StoredValue & { depth: number; version: string | null; task_path: string; task_id: string; idx: number };

/** Reads what LangGraph replays to rebuild channels, in one query that stops where each channel has a stored value. */
export async function readHistory(query: Query, schema: string, request: HistoryRequest): Promise<History> {
  const all = await query<Row | { depth: null }>(historyQuery(schema), [
    request.thread,
    request.namespace,
    request.id,
    request.channels,
  ]);
  const rows = all.filter((row) => row.depth !== null);
  const keyOf = (row: Row): ReturnType<typeof writesSortKey> => writesSortKey(row.task_path, row.task_id, row.idx);
  return {
    reachedStart: rows.length < all.length,
    seeds: rows.flatMap(({ version, ...row }) => (version === null ? [] : [{ ...row, version }])),
    writes: rows
      .filter(({ version }) => version === null)
      .sort((a, b) => b.depth - a.depth || compareWritesSortKeys(keyOf(a), keyOf(b))),
  };
}

/**
 * At each step, `wanted` holds the channels that have no value in a later checkpoint, and `missing` those that have none
 * in this one either. `offset 0` makes each lookup one probe of a primary key: left to join as it likes, the planner may
 * scan the whole thread. `landmark` is an earlier step, moved at each power of two, which ends a walk in a circle.
 * A row with no depth says that the walk reached a checkpoint with no parent, or that the thread has none yet.
 */
function historyQuery(schema: string): string {
  const inScope = "thread_id = $1 and checkpoint_ns = $2";
  const valueOf = (versions: string): string => `
    select version, type, blob from ${schema}.checkpoint_blobs
    where ${inScope} and channel = name and version = ${versions} ->> name and type <> 'empty' offset 0`;
  return `
    with recursive walk (depth, id, parent_id, landmark, versions, wanted, missing) as (
      select 0, checkpoint_id, parent_checkpoint_id, checkpoint_id, null::jsonb, '{}'::text[], $4::text[]
      from ${schema}.checkpoints
      where ${inScope} and checkpoint_id = coalesce($3,
        (select checkpoint_id from ${schema}.checkpoints where ${inScope} order by checkpoint_id desc limit 1))
      union all
      select depth + 1, parent_id, parent.parent_checkpoint_id,
        case when depth & (depth + 1) = 0 then parent_id else landmark end, parent.versions, missing,
        array(select name from unnest(missing) name where not exists (${valueOf("parent.versions")}))
      from walk, lateral (
        select parent_checkpoint_id, checkpoint -> 'channel_versions' as versions from ${schema}.checkpoints
        where ${inScope} and checkpoint_id = parent_id offset 0
      ) parent
      where missing <> '{}' and parent_id <> landmark
    )
    select depth, null as version, write.* from walk, lateral (
      select channel, type, blob, task_path, task_id, idx from ${schema}.checkpoint_writes
      where ${inScope} and checkpoint_id = id and channel = any(wanted) offset 0
    ) write
    union all
    select depth, version, name, type, blob, '', '', 0
    from walk, unnest(wanted) name, lateral (${valueOf("versions")}) seed
    where wanted <> missing and name <> all(missing)
    union all
    select null, null, null, null, null, null, null, null
    from walk having coalesce(bool_or(parent_id is null), $3 is null)`;
}
