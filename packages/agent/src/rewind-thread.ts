import { type Agent, checkOptions, DeepError } from "@deep/core";
import { isFromUser } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import { type BaseCheckpointSaver, END } from "@langchain/langgraph";
import { z } from "zod";

export interface RewindOptions {
  /**
   * "input", the default, takes back the latest input and all that followed it: send a new message to go on.
   * "reply" takes back only the model's latest reply and its results: `invoke(null, config)` asks the model again.
   */
  before?: "input" | "reply";
}

type Rewindable = Pick<Agent, "checkpointer" | "getState" | "bulkUpdateState">;

/**
 * Puts a thread back to before the turn that broke it. Calling it again goes further back. The old checkpoints stay in
 * the thread's history, and what tools did outside the state is not undone.
 */
export async function rewindThread(
  agent: Rewindable,
  config: RunnableConfig,
  options: RewindOptions = {},
): Promise<void> {
  checkOptions("rewindThread", z.strictObject({ before: z.enum(["input", "reply"]).optional() }), options);
  const { before = "input" } = options;
  const { checkpointer } = agent;
  if (typeof checkpointer !== "object") {
    throw new DeepError("invalid_options", "rewindThread needs an agent that has a checkpointer.");
  }
  const target = before === "input" ? await findInput(checkpointer, config) : await findBeforeReply(agent, config);
  if (!target) {
    throw new DeepError(
      "nothing_to_rewind",
      `Thread "${config.configurable?.thread_id}" has no ${before} to take back.`,
    );
  }
  const steering = before === "reply" ? await steeringSince(agent, target, config) : [];
  // A copy of the old checkpoint becomes the newest. The input that waits in it is then dropped.
  const steps = before === "input" ? ["__copy__", END] : ["__copy__"];
  await agent.bulkUpdateState(
    target,
    steps.map((asNode) => ({ updates: [{ values: null, asNode }] })),
  );
  if (steering.length === 0) return;
  const newest = { ...config, configurable: { ...config.configurable, checkpoint_id: undefined } };
  await agent.bulkUpdateState(newest, [{ updates: [{ values: { messages: steering } }] }]);
}

/** A steering message enters in the same step as the reply to it, so the checkpoint before that reply lacks it too. */
async function steeringSince(
  agent: Rewindable,
  target: RunnableConfig,
  config: RunnableConfig,
): Promise<BaseMessage[]> {
  const logAt = async (at: RunnableConfig): Promise<BaseMessage[]> => (await agent.getState(at)).values.messages ?? [];
  const earlier = new Set((await logAt(target)).map(({ id }) => id));
  const log = await logAt(config);
  const beforeReply = log.slice(
    0,
    log.findLastIndex(({ type }) => type === "ai"),
  );
  return beforeReply.filter((message) => isFromUser(message) && !earlier.has(message.id));
}

async function findInput(
  checkpointer: BaseCheckpointSaver,
  config: RunnableConfig,
): Promise<RunnableConfig | undefined> {
  let tuple = await checkpointer.getTuple(config);
  while (tuple && tuple.metadata?.source !== "input") {
    const { step = 0, source } = tuple.metadata ?? {};
    tuple = tuple.parentConfig && (await checkpointer.getTuple(tuple.parentConfig));
    // Steps are missing between these two, and the input among them. An earlier one would take back too much.
    if (source === "loop" && tuple?.metadata && tuple.metadata.step < step - 1) {
      const cause = 'The checkpoint of its input was pruned, or was never saved, as with durability: "exit".';
      throw new DeepError(
        "nothing_to_rewind",
        `Thread "${config.configurable?.thread_id}" cannot be rewound. ${cause}`,
      );
    }
  }
  return tuple?.config;
}

async function findBeforeReply(agent: Rewindable, config: RunnableConfig): Promise<RunnableConfig | undefined> {
  let snapshot = await agent.getState(config);
  const lastReplyId = (): string | undefined =>
    snapshot.values.messages?.findLast(({ type }: BaseMessage) => type === "ai")?.id;
  const replyId = lastReplyId();
  while (replyId && snapshot.parentConfig) {
    snapshot = await agent.getState(snapshot.parentConfig);
    if (lastReplyId() !== replyId) return snapshot.next.includes("model_request") ? snapshot.config : undefined;
  }
  return undefined;
}
