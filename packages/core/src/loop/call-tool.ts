import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import { ToolInputParsingException } from "@langchain/core/tools";
import { isCommand } from "@langchain/langgraph";
import { errorMessage, isControlFlow } from "../errors.js";
import { toolMessageOf } from "../kit/tool-result.js";
import { asInvocationError } from "../langgraph/agent-errors.js";
import type { Tool, ToolCallRequest, ToolResult } from "../middleware/types.js";
import { toWrites } from "../state/updates.js";
import { tidyToolCall } from "../tools/define-tool.js";
import { errorResult } from "../tools/results.js";
import { markRunning } from "./borrowed-tools.js";
import { compose, type Handler } from "./compose.js";
import * as prompt from "./prompt.js";
import type { Task } from "./task.js";

const MAX_CALL_DEPTH = 8;

/** Calls a tool through every `wrapToolCall`. Throws what the tool throws, unless a hook made a result of it. */
export function callTool(task: Task, toolCall: ToolCall): Promise<ToolResult> {
  const { plan, config, state, runtime } = task;
  const registered = offeredTool(task, toolCall.name);

  const invoke: Handler<ToolCallRequest, ToolResult> = async ({ toolCall: call, tool: given }) => {
    // A hook that renames a call leaves the old tool in the request; one that brings its own tool replaces it.
    const tool = given && given !== registered ? given : offeredTool(task, call.name);
    if (!Runnable.isRunnable(tool)) {
      const offered = [...plan.clientTools.keys()].filter((name) => offeredTool(task, name));
      return errorResult(call, prompt.unknownTool(call.name, offered));
    }
    const toolConfig = { ...markRunning(task, tool), config, toolCallId: call.id, state };
    const output: unknown = await tool.invoke({ ...call, type: "tool_call" }, toolConfig).catch((error: unknown) => {
      throw error instanceof ToolInputParsingException ? asInvocationError(error, call) : error;
    });
    if (isResult(output)) return output;
    const content = typeof output === "string" ? output : (JSON.stringify(output) ?? prompt.NO_CONTENT);
    return new ToolMessage({ tool_call_id: call.id ?? "", name: call.name, content, status: "success" });
  };

  let hasRun = false;
  const chain = compose<ToolCallRequest, ToolResult>(task, {
    hook: "wrapToolCall",
    innermost(request) {
      hasRun = true;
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

/** Runs a call that no model made. It changes the state as any call does, and leaves the log alone. */
export async function callToolAside(outer: Task, name: string, args: ToolCall["args"]): Promise<ToolMessage> {
  const task = outer.nextInnerCall();
  const call = { type: "tool_call", id: task.runtime.toolCallId, name, args } as const;
  if (task.callDepth > MAX_CALL_DEPTH) return errorResult(call, prompt.nestedTooDeep(MAX_CALL_DEPTH));
  try {
    const result = await callTool(task, tidyToolCall(call, offeredTool(task, name)));
    if (isCommand(result)) task.update(toWrites(result.update).filter(([key]) => key !== "messages"));
    const empty = { tool_call_id: call.id ?? "", name, content: prompt.NO_CONTENT, status: "success" } as const;
    return toolMessageOf(result, call.id) ?? new ToolMessage(empty);
  } catch (error) {
    if (isControlFlow(error, task.config.signal)) throw error;
    return errorResult(call, `Error: ${errorMessage(error)}`);
  }
}

function offeredTool({ plan, runtime }: Task, name: string): Tool | undefined {
  return runtime.isOffered(name) ? plan.clientTools.get(name) : undefined;
}

function isResult(value: unknown): value is ToolResult {
  return ToolMessage.isInstance(value) || isCommand(value);
}
