import { ToolMessage } from "@langchain/core/messages";
import { type CheckpointTuple, START } from "@langchain/langgraph";
import { checkpointerIn } from "../langgraph/engine.js";
import { checkpointOf } from "../langgraph/namespaces.js";
import { savedTasks } from "../langgraph/saved-tasks.js";
import { LOOP_FIELDS } from "../state/fields.js";
import { expandUpdate, hasPatch, storesPatches } from "../state/files.js";
import { lateness, unwrapLate } from "../langgraph/growing-channel.js";
import { toMessages } from "../state/messages.js";
import type { Write } from "../state/updates.js";
import { errorResult, lastReply, unansweredCalls } from "../tools/results.js";
import { insertResults } from "./routes.js";
import type { Task } from "./task.js";
import { OUTCOME_UNKNOWN } from "../kit/prompt.js";

/** Between the step that was cut short and `start` lie the checkpoints that take in the new input. */
const INPUT_CHECKPOINTS = 2;

/**
 * When a new input follows a run that was cut short among its tool calls, LangGraph drops the whole step, even the calls
 * that finished. Such a run is closed first, unless it is forked or its agent is a node of another graph. In a node, this
 * brings back the results of the finished calls and their changes to the state. In a fork, it gives open calls a result.
 */
export async function recoverResults(task: Task): Promise<void> {
  const reply = lastReply(task.state.messages);
  const open = new Set(unansweredCalls(task.state.messages, reply).map(({ id }) => id));
  if (!reply || open.size === 0) return;
  if (task.run.isFork) {
    const calls = unansweredCalls(task.state.messages, reply);
    return insertResults(
      task,
      reply,
      calls.map((call) => errorResult(call, OUTCOME_UNKNOWN)),
    );
  }

  let tuple = await loadCheckpoint(task);
  let input: Record<string, unknown> = {};
  for (let back = 0; back < INPUT_CHECKPOINTS; back++) {
    input = Object(tuple?.checkpoint.channel_values[START]);
    tuple = tuple?.parentConfig && (await checkpointerIn(task.config)?.getTuple(tuple.parentConfig));
  }

  const results: ToolMessage[] = [];
  const changes: Write[] = [];
  for (const { writes } of savedTasks(tuple)) {
    const messages = writes.flatMap(([key, value]) => (key === "messages" ? toMessages(value) : []));
    const result = messages.filter((each) => ToolMessage.isInstance(each)).find((each) => open.has(each.tool_call_id));
    if (!result) continue;
    results.push(result);
    changes.push(...writes.filter(([key]) => key !== "messages" && task.plan.fields.has(key) && !(key in LOOP_FIELDS)));
  }
  if (results.length === 0) return;
  changes.sort(([, a], [, b]) => lateness(a) - lateness(b));
  for (const [key, write] of changes) {
    const isPatched = key === "files" && storesPatches(task.plan.fields) && hasPatch(write);
    const whole = isPatched ? expandUpdate([Object(task.state.files)], write) : unwrapLate(write);
    task.draft.apply(dropKeysSetByInput(input, [key, whole], task));
  }
  insertResults(task, reply, results);
}

/** A tool wrote /a, the run was aborted, and then the user sent a new /a. The user's wins, and the tool's /b is kept. */
function dropKeysSetByInput(input: Record<string, unknown>, [key, write]: Write, { plan }: Task): Write[] {
  if (!(key in input)) return [[key, write]];
  if (!plan.fields.get(key)?.reduce) return [];
  if (typeof write !== "object" || write === null || Array.isArray(write)) return [[key, write]];
  return [[key, Object.fromEntries(Object.entries(write).filter(([entry]) => !(entry in Object(input[key]))))]];
}

/** The checkpoint that this task runs from. */
export async function loadCheckpoint({ config }: Pick<Task, "config">): Promise<CheckpointTuple | undefined> {
  return checkpointerIn(config)?.getTuple(checkpointOf(config));
}
