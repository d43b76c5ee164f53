import { type BaseMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { type CheckpointTuple, Command, isCommand, START } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { fieldsOf } from "../fields-of.js";
import { toolTaskNamespace } from "../langgraph/namespaces.js";
import { isKeyedById, isUnfinished, NO_TASK, savedTasks, unusedAnswers } from "../langgraph/saved-tasks.js";
import type { Fields } from "../state/fields.js";
import { GrowingChannel, type LateWrite, unwrapLate } from "../langgraph/growing-channel.js";
import { toMessages } from "../state/messages.js";
import { toWrites, type Write } from "../state/updates.js";
import type { Thread } from "./thread-lock.js";
import { overwritten } from "../langgraph/serialization.js";
import { callIn, isResultOf, lastReply } from "../tools/results.js";

/** An input on its way into a thread. */
export interface Arrival {
  thread: Thread;
  /** Already parsed. */
  input: unknown;
  newest: CheckpointTuple | undefined;
  /** The checkpoint that the caller named. */
  checkpointId: string | undefined;
  /** Whether the caller gave each of the input's messages an id. */
  hasOwnIds: boolean;
  /** Under LangGraph's server: the id of its run, which a retry keeps. */
  serverRunId: unknown;
  /** For an answer: what the thread waited on before the run had its lock. */
  waitedOn: string[] | undefined;
  fields: Fields;
  loadLog(): Promise<BaseMessage[]>;
}

export interface Admission {
  input: unknown;
  isFork: boolean;
  /** Whether the input starts a new run while the last one is unfinished, so that it must be closed first. */
  closesLastRun?: boolean;
}

/** Decides, under the thread's lock, what a run starts from. Refuses an input that would repeat or lose something. */
export async function admitInput(arrival: Arrival): Promise<Admission> {
  const { thread, input, newest, checkpointId, waitedOn } = arrival;
  const isFork = Boolean(checkpointId) && checkpointId !== newest?.checkpoint.id;
  if (isFork && !(await load(thread, { checkpoint_id: checkpointId }))) {
    throw new DeepError(
      "invalid_input",
      `Thread "${thread.id}" has no checkpoint ${checkpointId}. It may have been pruned.`,
    );
  }
  if (waitedOn && isCommand(input)) return { input: await admitAnswer(input, waitedOn, isFork, arrival), isFork };
  if (isFork || !newest || isCommand(input)) return { input, isFork };
  if (input == null) return { input: resumeOf(newest), isFork };

  // A message that is delivered twice starts no second run: it resumes the first, or gives its result.
  if (arrival.hasOwnIds) {
    // An input is saved one step before it reaches the log.
    const log = [...(await arrival.loadLog()), ...messagesIn(newest.checkpoint.channel_values[START])];
    if (messagesIn(input).every((message) => isLogged(message, log))) return { input: resumeOf(newest), isFork };
  }
  const isRetry = arrival.serverRunId !== undefined && arrival.serverRunId === fieldsOf(newest.metadata).run_id;
  return { input, isFork, closesLastRun: !isRetry && isUnfinished(newest) };
}

/**
 * Closing has given every call a result. The input may answer a call itself, or take back the reply that made it, and
 * then that result must go.
 */
export async function withoutDisplacedResults(input: unknown, loadLog: Arrival["loadLog"]): Promise<unknown> {
  const messages = messagesIn(input);
  if (messages.every(({ type }) => type === "human")) return input;
  const log = await loadLog();
  const reply = lastReply(log);
  if (!reply) return input;

  const replacement = messages.findLast(({ id }) => id === reply.id) ?? reply;
  const isDisplaced = ({ id, tool_call_id: callId }: ToolMessage): boolean =>
    !messages.some((message) => message.id === id) &&
    (!callIn(replacement, callId) || messages.some((message) => isResultOf(message, callId)));
  const results = log.slice(log.indexOf(reply)).filter((message) => ToolMessage.isInstance(message));
  const removals = results.filter(isDisplaced).map(({ id = "" }) => new RemoveMessage({ id }));
  return { ...fieldsOf(input), messages: [...removals, ...messages] };
}

/** The messages that an input adds to the log. */
function messagesIn(input: unknown): BaseMessage[] {
  const { messages = [] } = fieldsOf(input);
  return overwritten(messages) ? [] : toMessages(messages);
}

async function admitAnswer(answer: Command, waitedOn: string[], isFork: boolean, arrival: Arrival): Promise<Command> {
  const { thread, newest } = arrival;
  // Otherwise an approval that was sent twice could approve the next request, which nobody has seen.
  if (isFork || !(await pendingInterrupts(thread, newest)).some((id) => waitedOn.includes(id))) {
    const advice = isFork
      ? "To answer at an old checkpoint, fork there with invoke(null) first."
      : "It may have been given already.";
    throw new DeepError("nothing_to_resume", `Thread "${thread.id}" is not waiting for this answer. ${advice}`);
  }
  // Our loop writes `_run` with each model call. LangGraph would find no node for the answer, and return in silence.
  if (newest && "model_request" in newest.checkpoint.versions_seen && !("_run" in newest.checkpoint.channel_versions)) {
    const advice = "Answer it with the agent that asked, or send a new message, and the open calls will not run.";
    throw new DeepError("nothing_to_resume", `Thread "${thread.id}" was paused by another library's agent. ${advice}`);
  }
  // Without an id, it would go to whichever task asks first, even with a question that is new.
  const [id, ...others] = savedTasks(newest).flatMap(({ interruptIds }) => interruptIds);
  const resume = id && others.length === 0 && !isKeyedById(answer.resume) ? { [id]: answer.resume } : answer.resume;
  return new Command({ update: await withEarlierUpdates(answer, arrival), resume, goto: answer.goto });
}

/** The input that goes on with the last run. */
function resumeOf(newest: CheckpointTuple): Command | null {
  const resume = unusedAnswers(newest);
  return Object.keys(resume).length > 0 ? new Command({ resume }) : null;
}

export function hasOwnIds(input: unknown): boolean {
  const messages: unknown[] = [fieldsOf(input).messages ?? []].flat();
  return messages.length > 0 && messages.every((message) => fieldsOf(message).id);
}

/** A message with a known id and new content is an edit, not a repeat. */
function isLogged({ id, type, content }: BaseMessage, log: BaseMessage[]): boolean {
  const logged = log.findLast((message) => message.id === id);
  return logged?.type === type && JSON.stringify(logged.content) === JSON.stringify(content);
}

/** The ids of the interrupts that the thread waits on. `updateState` leaves them open, on the checkpoint before. */
export async function pendingInterrupts(thread: Thread, newest?: CheckpointTuple): Promise<string[]> {
  const tuple = newest ?? (await load(thread));
  const ids = savedTasks(tuple).flatMap(({ interruptIds }) => interruptIds);
  const isUpdate = ids.length === 0 && tuple?.metadata?.source === "update";
  const parent = isUpdate && tuple.parentConfig && (await thread.checkpointer.getTuple(tuple.parentConfig));
  return parent ? pendingInterrupts(thread, parent) : ids;
}

/** An unfinished subagent would start over after an update, or undo it with what it took for its own changes. */
export async function refuseUnderSubagent(thread: Thread, openTaskIds: string[]): Promise<void> {
  for (const id of openTaskIds) {
    if (!(await load(thread, { checkpoint_ns: toolTaskNamespace(id) }))) continue;
    const advice = "Answer it first, or resume it if it was stopped, or send a new message. Then update the state.";
    throw new DeepError("thread_busy", `A subagent waits on thread "${thread.id}". ${advice}`);
  }
}

/**
 * A step can be resumed more than once, and LangGraph then keeps one answer's update in memory and another's in storage.
 * So each answer brings the earlier updates along, marked as late, which makes their channels take a snapshot.
 */
async function withEarlierUpdates(answer: Command, { thread, newest, fields }: Arrival): Promise<Command["update"]> {
  const own = toWrites(answer.update);
  if (own.some(([key]) => key !== "messages" && fields.get(key)?.channel instanceof GrowingChannel)) {
    await refuseUnderSubagent(
      thread,
      savedTasks(newest).flatMap(({ id, interruptIds }) => (interruptIds.length > 0 ? id : [])),
    );
  }
  const earlier =
    savedTasks(newest)
      .find(({ id }) => id === NO_TASK)
      ?.writes.filter(([key]) => fields.has(key)) ?? [];
  if (earlier.length === 0) return answer.update;
  return [...earlier, ...own].map(([key, write]): Write => {
    const late: LateWrite = { __late: 1, update: unwrapLate(write), needsSnapshot: true };
    return [key, fields.get(key)?.channel instanceof GrowingChannel ? late : write];
  });
}

function load({ id, checkpointer }: Thread, where: object = {}): Promise<CheckpointTuple | undefined> {
  return checkpointer.getTuple({ configurable: { thread_id: id, checkpoint_ns: "", ...where } });
}
