import { STILL_HELD } from "./lock.js";

/** `$1` and `$2` are a fence, `$3` is the thread and `$4` the namespace. Each statement returns whether the fence held. */
export interface Statements {
  put: string;
  putWrites: string;
  replaceWrites: string;
  deleteThread: string;
}

const FENCE = `with fence as materialized (select ${STILL_HELD} as is_held)`;
const IF_HELD = "(select is_held from fence)";

export function statementsFor(schema: string): Statements {
  // `$6` is all of the rows' bytes in one binary parameter. In an array they would travel as hex.
  const bytes = "substring($6::bytea from start + 1 for length)";
  const putWrites = (onConflict: string): string => `${FENCE}, writes as (
      insert into ${schema}.checkpoint_writes
        (thread_id, checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, blob)
      select $3, $4, $7, $8, $9, idx, channel, type, ${bytes}
      from json_to_recordset($5) as (idx int, channel text, type text, start int, length int) where ${IF_HELD}
      on conflict (thread_id, checkpoint_ns, checkpoint_id, task_id, idx) do ${onConflict}
    ) table fence`;
  const deletions = ["checkpoints", "checkpoint_blobs", "checkpoint_writes"].map(
    (table) => `from_${table} as (delete from ${schema}.${table} where thread_id = $3 and ${IF_HELD})`,
  );

  return {
    put: `${FENCE}, blobs as (
      insert into ${schema}.checkpoint_blobs (thread_id, checkpoint_ns, channel, version, type, blob)
      select $3, $4, channel, version, type, ${bytes}
      from json_to_recordset($5) as (channel text, version text, type text, start int, length int) where ${IF_HELD}
      on conflict do nothing
    ), checkpoint as (
      insert into ${schema}.checkpoints (thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, checkpoint, metadata)
      select $3, $4, $7, $8, $9, $10 where ${IF_HELD}
      on conflict (thread_id, checkpoint_ns, checkpoint_id)
      do update set checkpoint = excluded.checkpoint, metadata = excluded.metadata
    ) table fence`,
    putWrites: putWrites("nothing"),
    replaceWrites: putWrites("update set channel = excluded.channel, type = excluded.type, blob = excluded.blob"),
    deleteThread: `${FENCE}, ${deletions.join(", ")} table fence`,
  };
}

/** Parameters `$5` and `$6`: the rows as JSON, each with the place of its bytes, and those bytes end to end. */
export function packRows(rows: (Record<string, unknown> & { blob: Uint8Array })[]): [string, Buffer] {
  let end = 0;
  const described = rows.map(({ blob: { length }, ...columns }) => ({
    ...columns,
    start: (end += length) - length,
    length,
  }));
  return [JSON.stringify(described), Buffer.concat(rows.map(({ blob }) => blob))];
}
