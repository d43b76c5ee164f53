import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import { ToolInputParsingException } from "@langchain/core/tools";
import { isCommand, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { errorMessage } from "../errors.js";
import { asInvocationError } from "../langgraph/agent-errors.js";
import type { Tool, ToolCallRequest, ToolResult } from "../middleware/types.js";
import { withFieldsAtFault } from "../tools/bad-arguments.js";
import { errorResult } from "../tools/results.js";
import { compose, type Handler } from "./compose.js";
import * as prompt from "./prompt.js";
import { markRunning } from "./running-tool.js";
import type { Task } from "./task.js";

/** Runs the tool itself, once the guards have let a call through. */
export type RunTool = (tool: Runnable, call: ToolCall, config: LangGraphRunnableConfig) => Promise<unknown>;

export const invokeWithCall: RunTool = (tool, call, config) => tool.invoke({ ...call, type: "tool_call" }, config);

/** Calls a tool through every `wrapToolCall`. Throws what the tool throws, unless a hook made a result of it. */
export function callTool(task: Task, toolCall: ToolCall, run = invokeWithCall): Promise<ToolResult> {
  const { plan, config, state, runtime } = task;
  const registered = offeredTool(task, toolCall.name);

  const invoke: Handler<ToolCallRequest, ToolResult> = async ({ toolCall: call, tool: given }) => {
    // A hook that renames a call leaves the old tool in the request; one that brings its own tool replaces it.
    const tool = given && given !== registered ? given : offeredTool(task, call.name);
    if (!Runnable.isRunnable(tool)) {
      const offered = [...plan.clientTools.keys()].filter((name) => offeredTool(task, name));
      return errorResult(call, prompt.unknownTool(call.name, offered));
    }
    // A hook may have waited, as for a person's answer, while the run was stopped.
    config.signal?.throwIfAborted();
    const toolConfig = { ...markRunning(task, tool, call.name), config, toolCallId: call.id, state };
    const output: unknown = await run(tool, call, toolConfig).catch((error: unknown) => {
      if (!(error instanceof ToolInputParsingException)) throw error;
      throw asInvocationError(withFieldsAtFault(error, call, tool), call);
    });
    return toResult(output, call);
  };

  let hasRun = false;
  let rewindInnerCalls: (() => void) | undefined;
  const chain = compose<ToolCallRequest, ToolResult>(task, {
    hook: "wrapToolCall",
    innermost(request) {
      hasRun = true;
      // A tool that is tried again makes its own calls again, and they get the keys that they had.
      (rewindInnerCalls ??= task.innerCalls.mark())();
      return invoke(request);
    },
    accept(returned) {
      if (isResult(returned)) return returned;
      throw new Error("It must return a ToolMessage or a Command.");
    },
    refuse({ name }, error) {
      task.warn(name, `A tool hook failed on ${toolCall.name}: ${errorMessage(error)}`);
      return errorResult(toolCall, prompt.guardFailed(`"${name}" failed: ${errorMessage(error)}`, hasRun));
    },
  });
  // A copy, so that a tool or a hook that changes the arguments in place leaves the log as it is.
  const request = { toolCall: { ...toolCall, args: structuredClone(toolCall.args) }, tool: registered, state, runtime };
  return task.withoutStreaming(() => chain(request));
}

export function toResult(output: unknown, call: ToolCall): ToolResult {
  if (isResult(output)) return output;
  const content = typeof output === "string" ? output : (JSON.stringify(output) ?? prompt.NO_CONTENT);
  return new ToolMessage({ tool_call_id: call.id ?? "", name: call.name, content, status: "success" });
}

function offeredTool({ plan, runtime }: Task, name: string): Tool | undefined {
  return runtime.isOffered(name) ? plan.clientTools.get(name) : undefined;
}

function isResult(value: unknown): value is ToolResult {
  return ToolMessage.isInstance(value) || isCommand(value);
}
