import type { ToolCall } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { ClientTool } from "@langchain/core/tools";
import { fieldsOf } from "../fields-of.js";
import { withFields } from "../langgraph/serialization.js";
import { type RunTool, toResult } from "./call-tool.js";
import { messageOf } from "./inner-calls.js";
import { runningTool } from "./running-tool.js";
import type { Task } from "./task.js";

type Method = (input: unknown, config?: RunnableConfig) => Promise<unknown>;

interface Borrowing {
  task: Task;
  name: string;
  input: unknown;
  config: RunnableConfig | undefined;
  /** The tool's own method. */
  direct: Method;
}

const guarded = new WeakSet<ClientTool>();

/**
 * A code interpreter takes `execute` from `request.tools`, and its own tool later calls `execute.invoke`. That would run
 * past every guard, so such a call goes through them first. Any other call of the tool is left as it is.
 *
 * The methods are replaced on the tool itself, and not on a copy, because guards also tell tools apart by identity.
 */
export function guardWhenBorrowed(tool: ClientTool): void {
  if (guarded.has(tool)) return;
  guarded.add(tool);
  for (const key of ["invoke", "call"]) {
    const own: Method | undefined = Reflect.get(tool, key);
    if (!own) continue;
    const value = function (this: ClientTool, ...given: Parameters<Method>): Promise<unknown> {
      const [input, config] = given;
      const task = borrowerOf(tool, config);
      return task
        ? runGuarded({ task, name: tool.name, input, config, direct: own.bind(this) })
        : own.apply(this, given);
    };
    Reflect.defineProperty(tool, key, { value, writable: true, configurable: true });
  }
}

/** The task, if a tool that a middleware brought is invoking one that the agent has from elsewhere. */
function borrowerOf(tool: ClientTool, config: RunnableConfig | undefined): Task | undefined {
  const running = runningTool(config);
  // A call of this very tool has passed the guards already.
  if (!running || running.name === tool.name) return undefined;
  const { clientTools, middleware } = running.task.plan;
  const owner = middleware.find(({ tools }) => tools?.includes(running.tool));
  const isAgentsOwn = !owner && clientTools.get(running.name) === running.tool;
  const isBorrowed = !isAgentsOwn && clientTools.get(tool.name) === tool && !owner?.tools?.includes(tool);
  return isBorrowed ? running.task : undefined;
}

/** The borrower gets just what the tool returned or threw, unless a hook refused the call or changed its result. */
async function runGuarded({ task, name, input, config, direct }: Borrowing): Promise<unknown> {
  const fields = typeof input === "string" ? { input } : fieldsOf(input);
  const given: Partial<ToolCall> | undefined = fields.type === "tool_call" ? fields : undefined;
  let returned: { output: unknown; text: string } | undefined;
  let thrown: { error: unknown } | undefined;

  const runTool: RunTool = async (tool, call, inner) => {
    // A hook has renamed the call.
    if (call.name !== name) return tool.invoke({ ...call, type: "tool_call" }, inner);
    const { __deep_task, __deep_running } = inner.configurable ?? {};
    const configurable = { ...inner.configurable, ...config?.configurable, __deep_task, __deep_running };
    const bareInput = typeof input === "string" ? call.args.input : call.args;
    try {
      const output = await direct(given ? { ...given, args: call.args } : bareInput, {
        ...inner,
        ...config,
        configurable,
      });
      returned = { output, text: messageOf(toResult(output, call), name).text };
      return output;
    } catch (error) {
      thrown = { error };
      throw error;
    }
  };
  const message = messageOf(await task.innerCalls.run(name, given?.args ?? fields, runTool), name);

  if (returned?.text === message.text) return returned.output;
  if (thrown && message.status === "error") throw thrown.error;
  const callId = given?.id ?? fieldsOf(fieldsOf(config).toolCall).id;
  if (typeof callId === "string") return withFields(message, { tool_call_id: callId });
  if (message.status === "error") throw new Error(message.text);
  return message.content;
}
