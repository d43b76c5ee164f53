import type { RunnableConfig } from "@langchain/core/runnables";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { DeepError } from "../errors.js";

export type Histories = Awaited<ReturnType<BaseCheckpointSaver["getDeltaChannelHistory"]>>;

/**
 * LangGraph 1.7 rebuilds a delta channel from the checkpoints before the one that it loads, and takes a missing one for
 * the thread's beginning. A thread whose older checkpoints were deleted would then go on without its messages.
 */
export async function checkHistory(
  histories: Histories,
  { saver, config }: { saver: Pick<BaseCheckpointSaver, "getTuple">; config: RunnableConfig },
): Promise<void> {
  // A saver that says whether it reached the beginning spares us the walk.
  const unseeded = Object.entries(histories).filter(
    ([, history]) => !("seed" in history) && !("isWhole" in history && history.isWhole),
  );
  if (unseeded.length === 0) return;

  let tuple = await saver.getTuple(config);
  const lost = unseeded.find(([channel]) => tuple?.checkpoint.channel_versions[channel] !== undefined);
  if (!lost) return;
  while (tuple?.parentConfig) tuple = await saver.getTuple(tuple.parentConfig);
  if (tuple && (tuple.metadata?.step ?? 0) <= 0) return;

  throw new DeepError(
    "history_missing",
    `Thread "${config.configurable?.thread_id}" cannot be loaded: its "${lost[0]}" are kept as changes in earlier ` +
      "checkpoints, and some of those are gone. Restore them, or delete the thread. If your checkpointer or your own " +
      "pruning keeps only the newest checkpoint, build the agent with wholeCheckpoints: true.",
  );
}
