import { compareWritesSortKeys, writesSortKey } from "@langchain/langgraph-checkpoint";
import type { Query } from "./database.js";
import { IS_JSON, jsonAsText } from "./large-values.js";

export interface StoredValue {
  channel: string;
  type: string;
  /** Text only for JSON that was asked for `asText`. */
  data: Buffer | string;
}

/** What LangGraph replays to rebuild one channel. */
export interface History {
  channel: string;
  /** Its last stored value. */
  seed?: StoredValue & { checkpoint_id: string; version: string };
  /** The writes since then, in the order in which LangGraph applied them. */
  writes: (StoredValue & { checkpoint_id: string; task_id: string })[];
  /** Whether it goes back to a seed, or else to the thread's beginning. */
  isWhole: boolean;
  /** Unset if there is no such checkpoint. */
  origin?: Origin;
}

/** Where a history was read, and how to tell whether reading it again would give the same. */
interface Origin {
  /** The checkpoint whose ancestors were read. */
  id: string;
  /** The least and the greatest of their ids. */
  oldest: string | null;
  newest: string | null;
  /** It changes when a checkpoint in that range, or a write to the channel, is added, replaced or removed. */
  stamp: string;
}

export interface HistoryRequest {
  thread: string;
  namespace: string;
  /** The checkpoint whose ancestors are read. `null` is the newest. */
  id: string | null;
  channels: string[];
  /** Whole histories that were read before. One that the walk comes upon, unchanged, is not fetched again. */
  held?: History[];
  /** Whether what is typed as JSON is sure to be UTF-8, as it is unless another serializer is in use. */
  asText?: boolean;
}

type ValueRow = Omit<StoredValue, "data"> & { blob: Buffer; text: string | null; checkpoint_id: string };
type WriteRow = ValueRow & { depth: number; task_path: string; task_id: string; idx: number };
type EndRow = { channel: string; ending: { origin: Origin; reachedHeld: boolean; reachedStart: boolean } };
type Row = ({ kind: "seed"; version: string } & ValueRow) | ({ kind: "write" } & WriteRow) | ({ kind: "end" } & EndRow);

/** Reads each channel's history, in one query that stops where each has a stored value. */
export async function readHistory(query: Query, schema: string, request: HistoryRequest): Promise<History[]> {
  const { thread, namespace, id, channels, held = [], asText = false } = request;
  const origins = JSON.stringify(Object.fromEntries(held.map(({ channel, origin }) => [channel, origin])));
  const all = await query<Row>(historyQuery(schema), [thread, namespace, id, channels, origins, asText]);
  const keyOf = (row: WriteRow): ReturnType<typeof writesSortKey> => writesSortKey(row.task_path, row.task_id, row.idx);

  return channels.map((channel) => {
    const rows = all.filter((row) => row.channel === channel);
    const ending = rows.find((row) => row.kind === "end")?.ending;
    if (!ending) return { channel, writes: [], isWhole: id === null };
    const { origin, reachedHeld, reachedStart } = ending;
    const [seed] = rows
      .filter((row) => row.kind === "seed")
      .map(({ type, blob, text, checkpoint_id, version }) => ({
        channel,
        type,
        data: text ?? blob,
        checkpoint_id,
        version,
      }));
    const writes = rows
      .filter((row) => row.kind === "write")
      .sort((a, b) => b.depth - a.depth || compareWritesSortKeys(keyOf(a), keyOf(b)))
      .map(({ type, blob, text, checkpoint_id, task_id }) => ({
        channel,
        type,
        data: text ?? blob,
        checkpoint_id,
        task_id,
      }));
    const earlier = reachedHeld && !seed ? held.find((history) => history.channel === channel) : undefined;
    if (earlier) return { ...earlier, writes: [...earlier.writes, ...writes], origin };
    return { channel, seed, writes, isWhole: seed !== undefined || reachedStart, origin };
  });
}

/**
 * At each step, `wanted` holds the channels that have no value in a later checkpoint and are not held from one, and
 * `missing` those of which that is true in this one too. `offset 0` makes each lookup one probe of a primary key: left
 * to join as it likes, the planner may scan the whole thread. `landmark` is an earlier step, moved at each power of two,
 * which ends a walk in a circle. A stamp adds up `xmin`, the transaction that wrote a row, so it reads no values.
 */
function historyQuery(schema: string): string {
  const inScope = "thread_id = $1 and checkpoint_ns = $2";
  const valueOf = (versions: string): string => `
    select version, type, blob from ${schema}.checkpoint_blobs
    where ${inScope} and channel = name and version = ${versions} ->> name and type <> 'empty' offset 0`;
  const isNotHeldAt = (id: string): string => `(name, ${id}) not in (select held.name, held.id from held)`;
  const data = jsonAsText("blob", `$6 and ${IS_JSON}`);
  const inRange = `${inScope} and checkpoint_id between oldest and newest`;
  const stamp = `(select concat(count(*), ' ', sum(xmin::text::bigint)) from (
    select xmin from ${schema}.checkpoints where ${inRange}
    union all select xmin from ${schema}.checkpoint_writes where ${inRange} and channel = name) stamped)`;
  return `
    with recursive held as materialized (
      select * from unnest($4::text[]) name, json_to_record($5::json -> name) as (id text, oldest text, newest text, stamp text)
      where stamp = ${stamp}
    ), walk (depth, id, parent_id, landmark, versions, wanted, missing) as (
      select 0, checkpoint_id, parent_checkpoint_id, checkpoint_id, null::jsonb, '{}'::text[],
        array(select name from unnest($4) name where ${isNotHeldAt("checkpoint_id")})
      from ${schema}.checkpoints
      where ${inScope} and checkpoint_id = coalesce($3,
        (select checkpoint_id from ${schema}.checkpoints where ${inScope} order by checkpoint_id desc limit 1))
      union all
      select depth + 1, parent_id, parent.parent_checkpoint_id,
        case when depth & (depth + 1) = 0 then parent_id else landmark end, parent.versions, missing,
        array(select name from unnest(missing) name
          where not exists (${valueOf("parent.versions")}) and ${isNotHeldAt("parent_id")})
      from walk, lateral (
        select parent_checkpoint_id, checkpoint -> 'channel_versions' as versions from ${schema}.checkpoints
        where ${inScope} and checkpoint_id = parent_id offset 0
      ) parent
      where missing <> '{}' and parent_id <> landmark
    ), ends as (
      select name, target, reached_held, reached_start,
        least(first, case when reached_held then oldest end) as oldest,
        greatest(last, case when reached_held then newest end) as newest
      from unnest($4) name left join held using (name), lateral (
        select min(walk.id) filter (where depth = 0) as target,
          min(walk.id) filter (where depth > 0) as first, max(walk.id) filter (where depth > 0) as last,
          bool_or(walk.id = held.id) is true as reached_held, bool_or(parent_id is null) as reached_start
        from walk where depth = 0 or name = any(wanted) having count(*) > 0
      ) walked
    )
    select 'write' as kind, depth, id as checkpoint_id, null as version, write.*, null::json as ending from walk, lateral (
      select channel, type, ${data}, task_path, task_id, idx from ${schema}.checkpoint_writes
      where ${inScope} and checkpoint_id = id and channel = any(wanted) offset 0
    ) write
    union all
    select 'seed', depth, id, version, name, type, ${data}, null, null, null, null
    from walk, unnest(wanted) name, lateral (${valueOf("versions")}) seed
    where wanted <> missing and name <> all(missing)
    union all
    select 'end', null, null, null, name, null, null, null, null, null, null, json_build_object(
      'origin', json_build_object('id', target, 'oldest', oldest, 'newest', newest, 'stamp', ${stamp}),
      'reachedHeld', reached_held, 'reachedStart', reached_start)
    from ends`;
}
