import type { Checkpoint } from "@langchain/langgraph-checkpoint";
import { z } from "zod";
import type { Query } from "./database.js";
import type { Fence } from "./fence.js";
import { readHistory } from "./history.js";
import { packRows, statementsFor } from "./statements.js";

export interface PruneOptions {
  /** How many of the newest checkpoints stay. Default 1. */
  keep?: number;
  /** How long to wait for a run on the thread before throwing `thread_busy`. Default 60,000. */
  timeoutMs?: number;
}

export const pruneSchema = z.strictObject({
  keep: z.int().min(1).optional(),
  timeoutMs: z.int32().min(0).optional(),
});

/** The metadata key that marks a base. */
export const BASE_KEY = "deep_pruned_base";
export const NOT_BASE = `not metadata ? '${BASE_KEY}'`;

/** The parent of a base whose history already had a gap, which must not pass for a thread's beginning. */
const MISSING_PARENT = "missing";

interface Kept {
  id: string;
  parent_id: string | null;
  ts: string;
  /** The channels that have no stored value. */
  replayed: string[];
}

/**
 * Deletes all but the newest checkpoints, and the subgraph runs that the deleted ones started. What the others replay
 * from deleted ancestors moves into a base, which takes the place of their parent. Any saver's walk reads that alike.
 */
export async function pruneThread(
  query: Query,
  { schema, thread, gate, keep }: { schema: string; thread: string; gate: string; keep: number },
): Promise<number> {
  const kept = await readNewest(query, schema, thread, keep);
  const keptIds = new Set(kept.map(({ id }) => id));
  const bases = [];
  for (const parentId of new Set(kept.map(({ parent_id }) => parent_id))) {
    const children = kept.filter(({ parent_id }) => parent_id === parentId);
    const [child] = children;
    if (!child || parentId === null || keptIds.has(parentId)) continue;
    const channels = [...new Set(children.flatMap(({ replayed }) => replayed))];
    const histories = await readHistory(query, schema, { thread, namespace: "", id: child.id, channels });
    bases.push({
      id: parentId,
      ts: child.ts,
      seeds: histories.flatMap(({ seed }) => seed ?? []),
      writes: histories.flatMap(({ writes }) => writes),
      isBroken: histories.some(({ isWhole }) => !isWhole),
    });
  }

  const count = await deleteOthers(query, schema, thread, [...keptIds]);
  const { put, putWrites } = statementsFor(schema);
  const fence: Fence = [gate, "nothing", null];
  const scope = [...fence, thread, ""];
  for (const { id, ts, seeds, writes, isBroken } of bases) {
    const channel_versions = Object.fromEntries(seeds.map(({ channel, version }) => [channel, version]));
    const checkpoint: Omit<Checkpoint, "channel_values"> = { v: 4, id, ts, channel_versions, versions_seen: {} };
    const metadata = { source: "update", step: -1, parents: {}, [BASE_KEY]: true };
    await query(put, [...scope, ...packRows([]), id, isBroken ? MISSING_PARENT : null, checkpoint, metadata]);
    const rows = writes.map(({ channel, type, data }, idx) => ({ idx, channel, type, blob: Buffer.from(data) }));
    await query(putWrites, [...scope, ...packRows(rows), id, "pruned", ""]);
  }

  await query(
    `delete from ${schema}.checkpoint_blobs where thread_id = $1 and (checkpoint_ns, channel, version) not in (
      select checkpoint_ns, key, value from ${schema}.checkpoints, jsonb_each_text(checkpoint -> 'channel_versions')
      where thread_id = $1)`,
    [thread],
  );
  return count;
}

/** Older LangGraph versions list a delta channel among the counters alone. */
function readNewest(query: Query, schema: string, thread: string, limit: number): Promise<Kept[]> {
  return query<Kept>(
    `select checkpoint_id as id, parent_checkpoint_id as parent_id, checkpoint ->> 'ts' as ts, array(
      select name from jsonb_object_keys(
        coalesce(metadata -> 'counters_since_delta_snapshot', '{}') || (checkpoint -> 'channel_versions')) name
      where not exists (
        select from ${schema}.checkpoint_blobs where thread_id = $1 and checkpoint_ns = '' and channel = name
          and version = checkpoint -> 'channel_versions' ->> name and blob is not null)
    ) as replayed
    from ${schema}.checkpoints where thread_id = $1 and checkpoint_ns = '' and ${NOT_BASE}
    order by checkpoint_id desc limit $2`,
    [thread, limit],
  );
}

/** A namespace with a colon belongs to one task. One without belongs to a subgraph that remembers across calls. */
async function deleteOthers(query: Query, schema: string, thread: string, keptIds: string[]): Promise<number> {
  const [deleted] = await query<{ count: number }>(
    `with gone as (
      delete from ${schema}.checkpoints where thread_id = $1 and (
        checkpoint_ns = '' and checkpoint_id <> all($2) or checkpoint_ns in (
          select checkpoint_ns from ${schema}.checkpoints where thread_id = $1 and checkpoint_ns like '%:%'
          group by checkpoint_ns having bool_and(metadata -> 'parents' ->> '' <> all($2))))
      returning ${NOT_BASE} as counts
    ) select count(*)::int from gone where counts`,
    [thread, keptIds],
  );
  await query(
    `delete from ${schema}.checkpoint_writes where thread_id = $1 and (checkpoint_ns, checkpoint_id) not in (
      select checkpoint_ns, checkpoint_id from ${schema}.checkpoints where thread_id = $1)`,
    [thread],
  );
  return deleted?.count ?? 0;
}
