import type { RunnableConfig } from "@langchain/core/runnables";
import { getConfig, type LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Tool } from "../middleware/types.js";
import type { Task } from "./task.js";

export interface RunningTool {
  task: Task;
  tool: Tool;
  /** The name that it was called by. A hook may have put another tool in that one's place. */
  name: string;
}

/** The config for a tool's own work, by which another tool knows who invokes it. */
export function markRunning(task: Task, tool: Tool, name: string): LangGraphRunnableConfig {
  const { innerConfig } = task;
  const __deep_running = (): RunningTool => ({ task, tool, name });
  return { ...innerConfig, configurable: { ...innerConfig.configurable, __deep_running } };
}

/** The tool whose work this is, going by `config` or else by the async context. */
export function runningTool(config: RunnableConfig | undefined): RunningTool | undefined {
  const ambient: RunnableConfig | undefined = getConfig();
  const { configurable = {} } = (config?.configurable?.__deep_running ? config : ambient) ?? {};
  const running: RunningTool | undefined = configurable.__deep_running?.();
  // A subagent inherits the mark of the tool that started it.
  return running?.task === configurable.__deep_task?.() ? running : undefined;
}
