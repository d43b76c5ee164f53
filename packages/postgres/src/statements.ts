import { IF_PASSED, withFence } from "./fence.js";

/** `$1` to `$3` are a fence, `$4` is the thread and `$5` the namespace. Each statement returns the fence's verdict. */
export interface Statements {
  put: string;
  putWrites: string;
  replaceWrites: string;
}

export function statementsFor(schema: string): Statements {
  const fence = withFence(schema);
  // `$7` is all of the rows' bytes in one binary parameter. In an array they would travel as hex.
  const bytes = "substring($7::bytea from start + 1 for length)";
  const putWrites = (onConflict: string): string => `${fence}, writes as (
      insert into ${schema}.checkpoint_writes
        (thread_id, checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, blob)
      select $4, $5, $8, $9, $10, idx, channel, type, ${bytes}
      from json_to_recordset($6) as (idx int, channel text, type text, start int, length int) where ${IF_PASSED}
      on conflict (thread_id, checkpoint_ns, checkpoint_id, task_id, idx) do ${onConflict}
    ) table fence`;

  return {
    put: `${fence}, blobs as (
      insert into ${schema}.checkpoint_blobs (thread_id, checkpoint_ns, channel, version, type, blob)
      select $4, $5, channel, version, type, ${bytes}
      from json_to_recordset($6) as (channel text, version text, type text, start int, length int) where ${IF_PASSED}
      on conflict do nothing
    ), checkpoint as (
      insert into ${schema}.checkpoints (thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, checkpoint, metadata)
      select $4, $5, $8, $9, $10, $11 where ${IF_PASSED}
      on conflict (thread_id, checkpoint_ns, checkpoint_id)
      do update set checkpoint = excluded.checkpoint, metadata = excluded.metadata
    ) table fence`,
    putWrites: putWrites("nothing"),
    replaceWrites: putWrites("update set channel = excluded.channel, type = excluded.type, blob = excluded.blob"),
  };
}

/** Parameters `$6` and `$7`: the rows as JSON, each with the place of its bytes, and those bytes end to end. */
export function packRows(rows: (Record<string, unknown> & { blob: Uint8Array })[]): [string, Buffer] {
  let end = 0;
  const described = rows.map(({ blob: { length }, ...columns }) => ({
    ...columns,
    start: (end += length) - length,
    length,
  }));
  return [JSON.stringify(described), Buffer.concat(rows.map(({ blob }) => blob))];
}
