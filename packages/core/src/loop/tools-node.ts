import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { Command, END, type LangGraphRunnableConfig, ParentCommand } from "@langchain/langgraph";
import { errorMessage, isControlFlow } from "../errors.js";
import { engineOf } from "../langgraph/engine.js";
import type { ToolResult } from "../middleware/types.js";
import { savedTasks } from "../langgraph/saved-tasks.js";
import type { LoopState } from "../state/built-in.js";
import { toMessages } from "../state/messages.js";
import { SharedStep } from "../state/shared-step.js";
import { storableInMessage } from "../state/storable.js";
import { toWrites } from "../state/updates.js";
import { errorResult, isResultOf, openCall } from "../tools/results.js";
import { callTool, invokeWithCall } from "./call-tool.js";
import { BEGUN_EARLIER, NO_CONTENT, NOT_RUN } from "./prompt.js";
import { loadCheckpoint } from "./recover-results.js";
import { endsWave, type Next, type ToolTask, waveAfter } from "./routes.js";
import { runOf, Task } from "./task.js";
import { withFields } from "../langgraph/serialization.js";
import { salvage } from "./close-run.js";

/** A `tools` task gets only its call's id, so it reads the state for itself. */
export async function createToolTask(config: LangGraphRunnableConfig, { callId }: ToolTask): Promise<Task> {
  const run = runOf(config);
  const engine = engineOf(config);
  // These are the channels that `LoopState` describes.
  const state = engine.read([...run.plan.fields.keys()], { withOwnWrites: false }) as LoopState;
  engine.setTaskInput(state);

  const openStep = async (): Promise<SharedStep> => {
    const step = new SharedStep(run.plan.fields);
    const finished = engine.isResuming ? savedTasks(await loadCheckpoint({ config })) : [];
    step.restore(state, finished.map(({ writes }) => writes).flat());
    return step;
  };
  const checkpointId = config.executionInfo?.checkpointId;
  if (!run.step || run.step.checkpointId !== checkpointId) run.step = { checkpointId, shared: openStep() };
  return new Task(state, config, { id: callId, step: await run.step.shared });
}

/** Runs one call, and logs exactly one result for it. Only aborts and interrupts pass through. */
export async function tools(task: Task, { callId, ...place }: ToolTask): Promise<Next> {
  const call = openCall(task.state.messages, callId);
  const { stopReason } = task.state;
  try {
    if (call && stopReason && stopReason !== "done") task.update({ messages: [errorResult(call, NOT_RUN)] });
    else if (call) applyResult(task, call, await runCall(task, call));
  } catch (error) {
    if (!call || isControlFlow(error, task.config.signal)) throw error;
    task.update({ messages: [errorResult(call, `Error: ${errorMessage(error)}`)] });
  }
  return endsWave(place) ? waveAfter(callId, task.state, task.run) : END;
}

/** A guard may refuse a call that is resumed, as a spent budget does. What its earlier try had done must not be lost. */
async function runCall(task: Task, call: ToolCall): Promise<ToolResult> {
  let hasRun = false;
  const result = await callTool(task, call, (...invocation) => {
    hasRun = true;
    return invokeWithCall(...invocation);
  });
  if (hasRun || !engineOf(task.config).isResuming) return result;
  const notes = await salvage(task, call);
  const hadBegun = notes.length > 0 || task.journal.earlier.length > 0;
  if (!hadBegun || !ToolMessage.isInstance(result) || typeof result.content !== "string") return result;
  return withFields(result, { content: [result.content, BEGUN_EARLIER, ...notes].join("\n\n") });
}

function applyResult(task: Task, call: ToolCall, outcome: ToolResult): void {
  const command = ToolMessage.isInstance(outcome) ? new Command({ update: { messages: [outcome] } }) : outcome;
  if (command.graph === Command.PARENT) throw new ParentCommand(command);

  const { id = "", name } = call;
  const writes = toWrites(command.update);
  const messages = writes.flatMap(([key, value]) => (key === "messages" && value ? toMessages(value) : []));
  const results = messages.filter((message) => ToolMessage.isInstance(message));
  const given = results.find((message) => isResultOf(message, id)) ?? results[0];
  // A copy: a tool may give the same message for every call, and the log keeps one message for each id.
  const {
    content = NO_CONTENT,
    artifact,
    status = "success",
    metadata,
    additional_kwargs,
    response_metadata,
  } = given ?? {};
  const data = { content: storableInMessage(content), artifact: storableInMessage(artifact) };
  const fields = { ...data, status, metadata, additional_kwargs, response_metadata };
  const result = new ToolMessage({ ...fields, tool_call_id: id, name: given?.name ?? name });

  const others = messages.filter((message) => message !== given && !isResultOf(message, id));
  task.update([...writes.filter(([key]) => key !== "messages"), ["messages", [result, ...others]]]);

  if (task.state.stopReason) return;
  const tool = task.plan.clientTools.get(name);
  const returnsDirect = tool && "returnDirect" in tool && tool.returnDirect && !task.plan.responseFormat;
  if ([command.goto].flat().includes(END)) task.update({ stopReason: "stopped" });
  else if (returnsDirect && status !== "error") task.update({ stopReason: "done" });
}
