import { z } from "zod";
import type { Database } from "./database.js";
import { deleteUnusedLargeValues } from "./large-values.js";
import { type CheckpointRow, IN_SCOPE, readHistory, readValues, type Scope, versionsOf } from "./rows.js";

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

/** The parent of a base whose history already had a gap, which must not pass for a thread's beginning. */
const MISSING_PARENT = "missing";
const NOT_LISTED = "not in (select value from json_each(?))";

/**
 * Deletes all but the newest checkpoints, and the subgraph runs that the deleted ones started. What the others replay
 * from deleted ancestors moves into a hidden base, which takes the place of their parent.
 */
export function pruneThread(database: Database, thread: string, keep: number): number {
  const scope: Scope = [thread, ""];
  const count = (): number =>
    database.all<{ n: number }>("select count(*) as n from checkpoints where thread = ? and not is_base", thread)[0]
      ?.n ?? 0;
  const before = count();

  const newest = `select * from checkpoints where ${IN_SCOPE} and not is_base order by id desc limit ?`;
  const kept = database.all<CheckpointRow>(newest, ...scope, keep);
  const keptIds = new Set(kept.map(({ id }) => id));
  const cutParents = new Set(kept.flatMap(({ parent_id: id }) => (id === null || keptIds.has(id) ? [] : [id])));
  const bases = [...cutParents].map((id) => {
    const children = kept.filter(({ parent_id }) => parent_id === id);
    const channels = new Set(children.flatMap((child) => replayedChannels(database, child)));
    return { id, ...readHistory(database, scope, id, [...channels]) };
  });

  const ids = JSON.stringify([...keptIds]);
  database.run(`delete from checkpoints where ${IN_SCOPE} and id ${NOT_LISTED}`, ...scope, ids);
  // A namespace with a colon belongs to one task. One without belongs to a subgraph that remembers across calls.
  database.run(
    `delete from checkpoints where thread = ?1 and namespace in (
      select namespace from checkpoints where thread = ?1 and instr(namespace, ':') group by namespace
      having min(coalesce((select value from json_each(metadata, '$.parents') where key = '')
        not in (select value from json_each(?2)), 0)))`,
    thread,
    ids,
  );
  database.run(
    `delete from writes where thread = ?1
      and (namespace, checkpoint_id) not in (select namespace, id from checkpoints where thread = ?1)`,
    thread,
  );

  for (const { id, seeds, writes, isBroken } of bases) {
    const channel_versions = Object.fromEntries(seeds.map(({ channel, version }) => [channel, version]));
    const checkpoint = JSON.stringify({ channel_versions });
    const parentId = isBroken ? MISSING_PARENT : null;
    database.run("insert into checkpoints values (?, ?, ?, ?, ?, '{}', 1)", ...scope, id, parentId, checkpoint);
    for (const [position, { channel, type, bytes }] of writes.entries()) {
      const insert = "insert into writes values (?, ?, ?, 'pruned', ?, '', ?, ?, ?)";
      database.run(insert, ...scope, id, position, channel, type, new Uint8Array(bytes));
    }
  }
  deleteUnusedValues(database, thread);
  deleteUnusedLargeValues(database, thread);
  return before - count();
}

/** Those with no stored value. Older LangGraph versions list a delta channel among the counters alone. */
function replayedChannels(database: Database, row: CheckpointRow): string[] {
  const stored = readValues(database, row).map(({ channel }) => channel);
  const channels = Object.keys({ ...versionsOf(row), ...JSON.parse(row.metadata).counters_since_delta_snapshot });
  return channels.filter((channel) => !stored.includes(channel));
}

function deleteUnusedValues(database: Database, thread: string): void {
  // SQLite would print a fractional version with fewer digits than JavaScript did.
  const used = database
    .all<CheckpointRow>("select * from checkpoints where thread = ?", thread)
    .flatMap((row) => Object.entries(versionsOf(row)).map((pair) => [row.namespace, ...pair].join(" ")));
  database.run(
    `delete from channel_values where thread = ? and namespace || ' ' || channel || ' ' || version ${NOT_LISTED}`,
    thread,
    JSON.stringify([...new Set(used)]),
  );
}
