import type { RunControl } from "@langchain/langgraph";
import type { Run } from "../loop/run.js";
import { savingThrough, stoppedBy, STRICT_RESUME } from "./engine.js";
import { usesRecursionLimit } from "./recursion-limit.js";

interface Setting {
  context: Record<string, unknown>;
  configurable: Record<string, unknown>;
  signal: AbortSignal;
  /** Our savers know a run by this object, so each of its reads and saves must have it. */
  control: RunControl;
}

export type RunOptions = Setting & { recursionLimit?: number; maxConcurrency?: number };

/** The options by which LangGraph runs a graph as this run of ours. */
export function optionsOfRun(run: Run, { configurable, ...setting }: Setting): RunOptions {
  return {
    ...setting,
    // `maxTurns` bounds the run.
    ...((run.isClosing || !usesRecursionLimit(run)) && { recursionLimit: Number.MAX_SAFE_INTEGER }),
    ...(run.latestTask && { maxConcurrency: 2 }),
    configurable: {
      ...STRICT_RESUME,
      ...configurable,
      ...savingThrough(run.saver),
      ...stoppedBy(setting.signal),
      // A function, so that nothing which copies or serialises the config takes the run along.
      __deep_run: () => run,
    },
  };
}
