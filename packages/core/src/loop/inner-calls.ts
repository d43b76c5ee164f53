import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { isCommand } from "@langchain/langgraph";
import { errorMessage, isControlFlow } from "../errors.js";
import { toolMessageOf } from "../kit/tool-result.js";
import type { ToolResult } from "../middleware/types.js";
import { toWrites } from "../state/updates.js";
import { tidyToolCall } from "../tools/define-tool.js";
import { errorResult } from "../tools/results.js";
import { callTool, type RunTool } from "./call-tool.js";
import * as prompt from "./prompt.js";
import type { Task } from "./task.js";

const MAX_DEPTH = 8;

/**
 * The tool calls that code makes within one task. They run one at a time, in the order in which they were made.
 * LangGraph tells a task's interrupts and subagents apart by their order alone, so a resumed task must repeat that order.
 */
export class InnerCalls {
  readonly #task: Task;
  #count = 0;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(task: Task) {
    this.#task = task;
  }

  /** `runtime.callTool`. The call changes the state as any call does, and leaves the log alone. */
  async call(name: string, args: ToolCall["args"]): Promise<ToolMessage> {
    const result = await this.run(name, args);
    if (isCommand(result)) this.#task.update(toWrites(result.update).filter(([key]) => key !== "messages"));
    return messageOf(result, name);
  }

  /** Rejects only for an abort or an interrupt, and then so does every later call, without running. */
  run(name: string, args: ToolCall["args"], runTool?: RunTool): Promise<ToolResult> {
    const id = `${this.#task.runtime.idempotencyKey}-${++this.#count}`;
    const result = this.#latest.then(() => this.#runNow({ type: "tool_call", id, name, args }, runTool));
    this.#latest = result;
    return result;
  }

  /** Returns a function that makes the next calls get the keys that they would get now. */
  mark(): () => void {
    const count = this.#count;
    return () => void (this.#count = count);
  }

  async #runNow(call: ToolCall & { id: string }, runTool: RunTool | undefined): Promise<ToolResult> {
    const { config, plan, callDepth } = this.#task;
    config.signal?.throwIfAborted();
    if (callDepth >= MAX_DEPTH) return errorResult(call, prompt.nestedTooDeep(MAX_DEPTH));
    try {
      const tidied = tidyToolCall(call, plan.clientTools.get(call.name));
      return await callTool(this.#task.forInnerCall(call.id), tidied, runTool);
    } catch (error) {
      if (isControlFlow(error, config.signal)) throw error;
      return errorResult(call, `Error: ${errorMessage(error)}`);
    }
  }
}

export function messageOf(result: ToolResult, name: string): ToolMessage {
  const empty = { tool_call_id: "", name, content: prompt.NO_CONTENT, status: "success" } as const;
  return toolMessageOf(result, undefined) ?? new ToolMessage(empty);
}
