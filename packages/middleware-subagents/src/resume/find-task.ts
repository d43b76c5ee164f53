import type { Runtime } from "@deep/core";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import type { Child } from "../build-child.js";
import type { Values } from "../handover.js";
import * as prompt from "../prompt.js";
import type { TaskCall } from "../run-task.js";
import { historyOf, logOf } from "./history.js";
import { ownRecords, recordNamed, type TaskRecord } from "./records.js";

const MAX_LISTED = 20;

interface Lookup {
  runtime: Runtime;
  /** `undefined` for a subagent that the agent no longer has. */
  childNamed: (subagent: string) => Child | undefined;
}

/** The task that a call resumes, or the reason why it cannot. */
export async function findTask(resume: string, call: TaskCall, lookup: Lookup): Promise<TaskRecord | string> {
  const records = ownRecords(call.state, lookup.runtime);
  const record = recordNamed(resume, records);
  if (!record) return unknownTask(resume, call.state, lookup);

  const child = lookup.childNamed(record.subagent);
  if (!record.namespace || !child?.agent) return prompt.notResumable(record);
  if (record.subagent !== call.subagent) return prompt.otherSubagent(record);
  if (child.isFork !== (record.fork !== undefined)) return prompt.historyGone(record);
  return isResumedBeside(record, call, records) ? prompt.alreadyResumed(record) : record;
}

/** Tells the model of the latest tasks whose history is still there. */
async function unknownTask(resume: string, state: Values, { runtime, childNamed }: Lookup): Promise<string> {
  const records = ownRecords(state, runtime);
  const resumable: TaskRecord[] = [];
  for (const record of records.toReversed()) {
    if (resumable.length === MAX_LISTED) break;
    if (await historyOf(record, childNamed(record.subagent)?.agent, runtime)) resumable.push(record);
  }
  return prompt.unknownTask(resume, resumable);
}

/** Whether an earlier call of the same reply is resuming it. The log decides, so the same call wins after a crash. */
function isResumedBeside(record: TaskRecord, { id, state }: TaskCall, records: TaskRecord[]): boolean {
  const log = logOf(state);
  const [reply, ...later] = log.slice(log.findLastIndex(({ type }) => type === "ai"));
  const answered = later.flatMap((message) => (ToolMessage.isInstance(message) ? [message.tool_call_id] : []));
  const open = AIMessage.isInstance(reply) ? reply.tool_calls?.filter((call) => !answered.includes(call.id ?? "")) : [];
  const first = open?.find(
    ({ name, args }) =>
      name === "task" && args.subagent_type === record.subagent && recordNamed(args.resume, records) === record,
  );
  return first !== undefined && first.id !== id;
}
