import { compareWritesSortKeys, writesSortKey } from "@langchain/langgraph-checkpoint";
import type { Database } from "./database.js";

/** A thread's id and a checkpoint namespace, both escaped. */
export type Scope = [thread: string, namespace: string];

export interface CheckpointRow {
  thread: string;
  namespace: string;
  id: string;
  parent_id: string | null;
  checkpoint: string;
  metadata: string;
}

export interface ValueRow {
  channel: string;
  version: string;
  type: string;
  bytes: ArrayBuffer;
}

export interface WriteRow extends Omit<ValueRow, "version"> {
  task_id: string;
  task_path: string;
  position: number;
}

export const IN_SCOPE = "thread = ? and namespace = ?";
const IS_LISTED = "channel in (select value from json_each(?))";

/** With no id, the newest. A base that pruning left is no checkpoint to callers. */
export function readCheckpoint(database: Database, scope: Scope, id: string | undefined): CheckpointRow | undefined {
  const select = `select * from checkpoints where ${IN_SCOPE} and not is_base`;
  return id
    ? database.all<CheckpointRow>(`${select} and id = ?`, ...scope, id)[0]
    : database.all<CheckpointRow>(`${select} order by id desc limit 1`, ...scope)[0];
}

export function versionsOf({ checkpoint }: Pick<CheckpointRow, "checkpoint">): Record<string, number | string> {
  return JSON.parse(checkpoint).channel_versions ?? {};
}

/** The stored values of a checkpoint's channels. A channel that was empty there has none. */
export function readValues(database: Database, row: CheckpointRow, channels?: string[]): ValueRow[] {
  const versions = Object.entries(versionsOf(row)).filter(([channel]) => channels?.includes(channel) ?? true);
  const select = `select channel, version, type, bytes from channel_values where ${IN_SCOPE} and channel = ? and version = ?`;
  return versions.flatMap(([channel, version]) =>
    database.all<ValueRow>(select, row.thread, row.namespace, channel, String(version)),
  );
}

/** The writes made from a checkpoint, in the order in which LangGraph applies them. */
export function readWrites(database: Database, scope: Scope, id: string, channels?: string[]): WriteRow[] {
  const select = `select * from writes where ${IN_SCOPE} and checkpoint_id = ?`;
  const rows = channels
    ? database.all<WriteRow>(`${select} and ${IS_LISTED}`, ...scope, id, JSON.stringify(channels))
    : database.all<WriteRow>(select, ...scope, id);
  const keyOf = (row: WriteRow): ReturnType<typeof writesSortKey> =>
    writesSortKey(row.task_path, row.task_id, row.position);
  return rows.sort((a, b) => compareWritesSortKeys(keyOf(a), keyOf(b)));
}

/**
 * Walks back from checkpoint `id` to each channel's last stored value. The writes since then come oldest first.
 * `isBroken` says that a channel still had no value where an ancestor was missing.
 */
export function readHistory(
  database: Database,
  scope: Scope,
  id: string | null,
  channels: string[],
): { seeds: ValueRow[]; writes: WriteRow[]; isBroken: boolean } {
  const seeds: ValueRow[] = [];
  const steps: WriteRow[][] = [];
  const visited = new Set<string>();
  while (id !== null && channels.length > 0 && !visited.has(id)) {
    visited.add(id);
    const [row] = database.all<CheckpointRow>(`select * from checkpoints where ${IN_SCOPE} and id = ?`, ...scope, id);
    if (!row) break;
    steps.push(readWrites(database, scope, id, channels));
    seeds.push(...readValues(database, row, channels));
    channels = channels.filter((channel) => !seeds.some((seed) => seed.channel === channel));
    id = row.parent_id;
  }
  return { seeds, writes: steps.reverse().flat(), isBroken: id !== null && channels.length > 0 };
}
