import type { ToolCall } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { ClientTool } from "@langchain/core/tools";
import { getConfig, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { fieldsOf } from "../fields-of.js";
import { withFields } from "../langgraph/serialization.js";
import type { Tool } from "../middleware/types.js";
import type { Task } from "./task.js";

interface Running {
  task: Task;
  tool: Tool;
}

type Invoke = (this: ClientTool, input: unknown, config?: RunnableConfig) => Promise<unknown>;

const guarded = new WeakSet<ClientTool>();

/** The config for a tool's own work, by which another tool knows who invokes it. */
export function markRunning(task: Task, tool: Tool): LangGraphRunnableConfig {
  const { innerConfig } = task;
  return {
    ...innerConfig,
    configurable: { ...innerConfig.configurable, __deep_running: (): Running => ({ task, tool }) },
  };
}

/**
 * A code interpreter takes `execute` from `request.tools`, and its own tool later calls `execute.invoke`. That would run
 * past every guard, so such a call becomes a `runtime.callTool`. Any other call of `invoke` is left as it is.
 *
 * The method is replaced on the tool itself, and not on a copy, because guards also tell tools apart by identity.
 */
export function guardWhenBorrowed(tool: ClientTool): void {
  if (guarded.has(tool)) return;
  guarded.add(tool);
  // The overloads of `invoke` differ only in what they make of the input's type.
  const direct = tool.invoke as Invoke;
  const invoke: Invoke = function (input, config) {
    const task = borrowerOf(tool, config);
    return task ? invokeGuarded(task, tool.name, input) : direct.call(this, input, config);
  };
  Reflect.defineProperty(tool, "invoke", { value: invoke, writable: true, configurable: true });
}

/** The task, if a tool of one of its middleware is invoking a tool that the agent has from elsewhere. */
function borrowerOf(tool: ClientTool, config: RunnableConfig | undefined): Task | undefined {
  const ambient: RunnableConfig | undefined = getConfig();
  const { configurable = {} } = (config?.configurable?.__deep_running ? config : ambient) ?? {};
  const running: Running | undefined = configurable.__deep_running?.();
  // A subagent inherits the mark of the tool that started it.
  if (!running || running.task !== configurable.__deep_task?.()) return undefined;
  const { clientTools, middleware } = running.task.plan;
  const owner = middleware.find(({ tools }) => tools?.includes(running.tool));
  return owner && clientTools.get(tool.name) === tool && !owner.tools?.includes(tool) ? running.task : undefined;
}

/** Answers as `invoke` does: a call gets a message, and bare arguments get its content or an error. */
async function invokeGuarded({ runtime }: Task, name: string, input: unknown): Promise<unknown> {
  const fields = typeof input === "string" ? { input } : fieldsOf(input);
  const call: Partial<ToolCall> | undefined = fields.type === "tool_call" ? fields : undefined;
  const result = await runtime.callTool(name, call?.args ?? fields);
  if (call) return withFields(result, { tool_call_id: call.id ?? result.tool_call_id });
  if (result.status === "error") throw new Error(result.text);
  return result.content;
}
