import type { RunnableConfig } from "@langchain/core/runnables";
import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import { setExpandedForm } from "../state/compact-writes.js";
import type { Fields } from "../state/fields.js";
import { applyUpdate, expandUpdate, hasPatch, storesPatches } from "../state/files.js";
import { GrowingChannel, unwrapLate } from "./growing-channel.js";
import { NO_TASK } from "./saved-tasks.js";

type Files = Parameters<typeof applyUpdate>[0];
type PendingWrite = NonNullable<CheckpointTuple["pendingWrites"]>[number];

interface Source {
  fields: Fields;
  saver: BaseCheckpointSaver;
  /** What the checkpoint was read with. */
  config: RunnableConfig;
}

/**
 * LangGraph shows the writes that it loads beside a checkpoint: in `tasks`, and in the streams of a resumed run. A patch
 * means nothing to a reader, so this swaps each for its whole record.
 */
export async function withWholeRecords(tuple: CheckpointTuple, source: Source): Promise<CheckpointTuple> {
  const { pendingWrites = [] } = tuple;
  const channel = source.fields.get("files")?.channel;
  const writes = pendingWrites.filter(([, key]) => key === "files");
  if (
    !storesPatches(source.fields) ||
    !(channel instanceof GrowingChannel) ||
    !writes.some(([, , write]) => hasPatch(write))
  )
    return tuple;

  const loaded = await filesAt(tuple, channel, source);
  // A call may have finished before an answer's update, or after it.
  const answered = writes
    .filter(([taskId]) => taskId === NO_TASK)
    .map(updateIn)
    .reduce(applyUpdate, loaded);
  const basesByTask = new Map<string, Files[]>();
  const expand = (saved: PendingWrite): PendingWrite => {
    const [taskId, key, write] = saved;
    if (key !== "files") return saved;
    const bases = basesByTask.get(taskId) ?? [loaded, answered];
    basesByTask.set(
      taskId,
      bases.map((files) => applyUpdate(files, updateIn(saved))),
    );
    return hasPatch(write) ? [taskId, key, setExpandedForm(write, expandUpdate(bases, write))] : saved;
  };
  return { ...tuple, pendingWrites: pendingWrites.map(expand) };
}

async function filesAt(tuple: CheckpointTuple, empty: GrowingChannel, { saver, config }: Source): Promise<Files> {
  const snapshot = tuple.checkpoint.channel_values.files;
  const query = { config: { ...config, configurable: tuple.config.configurable }, channels: ["files"] };
  const history = snapshot ? undefined : (await saver.getDeltaChannelHistory(query)).files;
  const channel = empty.fromCheckpoint(snapshot ?? history?.seed);
  channel.replayWrites(history?.writes ?? []);
  // Only the channel of `filesSchema` stores patches.
  return channel.value as Files;
}

function updateIn([, , write]: PendingWrite): Files {
  // The schema of `files` checked it before it was saved.
  return unwrapLate(write) as Files;
}
