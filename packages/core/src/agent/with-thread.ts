import { mergeConfigs } from "@langchain/core/runnables";
import { Command, type LangGraphRunnableConfig, RunControl } from "@langchain/langgraph";
import { z } from "zod";
import { DeepError } from "../errors.js";
import { type AgentGraph, isDeepAgent } from "../langgraph/agent-graph.js";
import { stoppedBy, withoutTaskKeys } from "../langgraph/engine.js";
import { outsideAnyTask } from "../langgraph/lone-task.js";
import { optionsOfRun } from "../langgraph/run-options.js";
import { finishedTaskIds, isUnfinished } from "../langgraph/saved-tasks.js";
import { threadOf } from "../langgraph/threads.js";
import { visit } from "../loop/visit.js";
import type { Runtime } from "../middleware/types.js";
import { checkOptions } from "../options.js";
import type { Fields } from "../state/fields.js";
import type { Write } from "../state/updates.js";
import { refuseUnderSubagent } from "./admit-input.js";
import { Hold } from "./hold.js";
import { openRun } from "./open-run.js";
import type { Agent } from "./types.js";

export interface ThreadOptions {
  /**
   * What becomes of a run that was stopped, or waits for an answer. With "keep", the default, it can still be resumed,
   * and the call fails with `thread_busy` if a subagent of it is unfinished. "close" ends it, as a new message would.
   */
  unfinished?: "keep" | "close";
  /** Only looks: it takes no lock, closes nothing and saves no update. A backend's own writes are still real. */
  dryRun?: boolean;
}

type Use<Result> = (runtime: Runtime) => Result | Promise<Result>;

const optionsSchema = z.strictObject({
  unfinished: z.enum(["keep", "close"]).optional(),
  dryRun: z.boolean().optional(),
});

/**
 * Works on a thread between its runs, under its lock, with the runtime that a hook would get. No hook of the loop runs.
 * The updates are saved as one step when `use` returns. If it throws, only those up to its last `saveState` are.
 */
export async function withThread<Result>(
  agent: Pick<Agent, "options">,
  config: LangGraphRunnableConfig,
  use: Use<Result>,
  options: ThreadOptions = {},
): Promise<Result> {
  checkOptions("withThread", optionsSchema, options);
  if (!isDeepAgent(agent)) {
    throw new DeepError("invalid_options", "Expected an agent that Deep's createAgent or createDeepAgent built.");
  }
  // Every agent of ours is one. The type `Agent` hides that from users.
  const graph = agent as unknown as AgentGraph;
  return outsideAnyTask(() => holdThread(graph, mergeConfigs(graph.config, config), use, options));
}

async function holdThread<Result>(
  graph: AgentGraph,
  config: LangGraphRunnableConfig,
  use: Use<Result>,
  { unfinished = "keep", dryRun = false }: ThreadOptions,
): Promise<Result> {
  const configurable = withoutTaskKeys(config.configurable ?? {});
  const thread = threadOf(graph, configurable);
  if (!thread) throw new DeepError("invalid_options", "The agent has no checkpointer, and so no threads. Give it one.");
  const { contextSchema } = graph.options;
  const alone = { parent: undefined, origin: undefined, streamsEvents: false };
  const opened = await openRun(graph.plan, { context: config.context, contextSchema, ...alone });
  const { run, context } = opened;
  const hold = new Hold(opened, {
    lease: dryRun ? undefined : await graph.lock(thread, config.signal),
    threadId: thread.id,
    checkpointer: thread.checkpointer,
    saveTimeoutMs: graph.saveTimeoutMs,
    signals: [config.signal],
  });
  const setting = { context, configurable, signal: hold.signal, control: new RunControl() };

  try {
    const newest = dryRun ? undefined : await thread.checkpointer.getTuple({ configurable });
    const isOpen = newest !== undefined && isUnfinished(newest);
    const isKept = isOpen && unfinished === "keep";
    if (isOpen && !isKept) await graph.closeLastRun(optionsOfRun({ ...run, isClosing: true }, setting), hold);

    const { values, tasks } = await graph.getState({ configurable });
    if (isKept) {
      const finished = finishedTaskIds(newest);
      await refuseUnderSubagent(
        thread,
        tasks.flatMap(({ id }) => (finished.has(id) ? [] : id)),
      );
    }
    const save = async (update: Write[]): Promise<void> => {
      if (dryRun) return;
      const updates = [{ values: new Command({ update }), asNode: isKept ? undefined : "finish" }];
      await graph.updateHeld(thread, { configurable, signal: hold.signal }, [{ updates }]);
    };
    const own = { ...configurable, ...stoppedBy(hold.signal), __deep_run: () => run };
    const taskConfig = { ...config, context, signal: hold.signal, store: graph.store, configurable: own };
    const state = { ...defaultsOf(graph.plan.fields), ...values };
    return await visit({ state, config: taskConfig, checkpointer: thread.checkpointer, save }, use);
  } catch (thrown) {
    throw hold.fail(thrown);
  } finally {
    await hold.release();
  }
}

/** The state of a thread that has never run, for which `getState` gives nothing. */
function defaultsOf(fields: Fields): Record<string, unknown> {
  const channels = [...fields].map(([key, { channel }]) => [key, channel.fromCheckpoint(undefined)] as const);
  return Object.fromEntries(
    channels.flatMap(([key, channel]) => (channel.isAvailable() ? [[key, channel.get()]] : [])),
  );
}
