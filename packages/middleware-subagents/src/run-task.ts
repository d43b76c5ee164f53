import { answerOf, errorMessage, errorResult, isControlFlow, mergeBack, type Runtime } from "@deep/core";
import { clip, nextGraphNamespace } from "@deep/core/kit";
import { ToolMessage } from "@langchain/core/messages";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { getConfig } from "@langchain/langgraph";
import { type Child, taskMessageId } from "./build-child.js";
import { forkPointIn, originAt } from "./fork/origin.js";
import { type Handover, type Values, withHandover } from "./handover.js";
import * as prompt from "./prompt.js";
import { historyOf, keeperOf, logOf } from "./resume/history.js";
import { newTaskId, type TaskRecord } from "./resume/records.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** A task began, or was resumed. What its subagent streams comes under `namespace`. */
    subagent_started: { subagent: string; callId: string; namespace: string[] };
    /** A task ended. `error` is set if its subagent threw. */
    subagent_ended: { subagent: string; callId: string; error?: string };
  }
}

const MAX_TITLE_LENGTH = 80;
/** A task can be named by its first call, and by this many of the latest that resumed it. */
const MAX_LATER_CALL_IDS = 9;

export interface TaskCall {
  id: string;
  /** The parent's state as its step began. */
  state: Values;
  subagent: string;
  description: string;
  /** The task that it resumes. */
  resumed?: TaskRecord;
}

/** Runs a subagent to its end. Its changes come back even if it fails, as they would on a disk. */
export async function runTask(child: Child, call: TaskCall, runtime: Runtime): Promise<ToolMessage> {
  const { id: callId, subagent } = call;
  const { signal, emit } = runtime;
  signal?.throwIfAborted();
  const namespace = nextGraphNamespace(runtime);
  const record = recordOf(child, call, runtime);
  const handover = await prepare(child, { call, record }, runtime);
  if (typeof handover === "string") return errorResult({ id: callId, name: "task" }, handover);
  emit({ type: "subagent_started", subagent, callId, namespace });

  let state: Values = {};
  let error: string | undefined;
  try {
    await withHandover(handover, () =>
      tracedAsSubagent(async () => {
        for await (state of await child.start(call, runtime));
      }),
    );
  } catch (thrown) {
    if (isControlFlow(thrown, signal)) throw thrown;
    error = errorMessage(thrown);
  }
  const notes = mergeBack(runtime, { before: handover.shared, after: state });
  // A resumed task that failed before it had its history back stays where it was.
  if (!call.resumed || hasBegun(state)) runtime.updateState({ _tasks: [record] });
  emit({ type: "subagent_ended", subagent, callId, ...(error !== undefined && { error }) });

  const limit = prompt.unfinished(state.stopReason);
  const answer = error === undefined ? answerOf(call.resumed ? sinceResume(state, runtime) : state) : undefined;
  const outcome = error === undefined ? [answer ?? prompt.NO_ANSWER, limit] : [prompt.failed(subagent, error)];
  return new ToolMessage({
    tool_call_id: callId,
    name: "task",
    content: [...outcome, ...notes].filter((part) => part !== undefined).join("\n\n"),
    status: answer === undefined ? "error" : "success",
    artifact: record.namespace && { taskId: record.id },
  });
}

/** LangSmith tells a subagent's runs from its parent's by this key. */
function tracedAsSubagent(work: () => Promise<void>): Promise<void> {
  const config = getConfig();
  const configurable = { ...config.configurable, ls_agent_type: "subagent" };
  return AsyncLocalStorageProviderSingleton.runWithConfig({ ...config, configurable }, work);
}

/** Brings back the changes of a subagent that will never go on. It is started only to read where it had got to. */
export async function abandonTask(child: Child, call: TaskCall, runtime: Runtime): Promise<string | undefined> {
  const record = recordOf(child, call, runtime);
  const shared = sharedIn(call.state, runtime);
  let state: Values = {};
  await withHandover({ shared }, async () => {
    for await (state of await child.start(call, runtime));
  });
  if (!hasBegun(state)) return undefined;
  runtime.updateState({ _tasks: [record] });
  const notes = mergeBack(runtime, { before: shared, after: state });
  return [prompt.ABANDONED, ...notes, prompt.idNote(record.id)].join("\n\n");
}

/** What the subagent needs of its parent, or the reason why it cannot start. */
async function prepare(
  child: Child,
  { call: { state, resumed }, record }: { call: TaskCall; record: TaskRecord },
  runtime: Runtime,
): Promise<Handover | string> {
  const isMadeByModel = runtime.callerKey === undefined;
  const origin = record.fork && (resumed || isMadeByModel) ? originAt(record.fork, state) : undefined;
  if (record.fork && !origin) return resumed ? prompt.historyGone(resumed) : prompt.NOTHING_TO_FORK;

  const earlier = resumed && (await historyOf(resumed, child.agent, runtime));
  // If this call has begun before, it has its own copy, and the earlier checkpoints may have been pruned since.
  if (resumed && !earlier && !hasBegun((await historyOf(record, child.agent, runtime)) ?? {})) {
    return prompt.historyGone(resumed);
  }
  return { shared: sharedIn(state, runtime), origin, earlier, keep: keeperOf(record.id, runtime) };
}

/** The task's record as it will be once this call has ended. Call it before the subagent starts. */
function recordOf(child: Child, { id, state, subagent, description, resumed }: TaskCall, runtime: Runtime): TaskRecord {
  const namespace = child.agent && nextGraphNamespace(runtime);
  if (resumed) {
    const [firstCallId, ...later] = [...resumed.callIds, id];
    return { ...resumed, namespace, callIds: [firstCallId, ...later.slice(-MAX_LATER_CALL_IDS)] };
  }
  return {
    version: 1,
    id: newTaskId(id, runtime),
    subagent,
    title: clip(description, MAX_TITLE_LENGTH, "…"),
    userId: runtime.userId,
    callIds: [id],
    namespace,
    fork: child.isFork ? forkPointIn(state) : undefined,
  };
}

/** Whether a subagent's log holds more than the message that it was just given. */
function hasBegun(state: Values): boolean {
  return logOf(state).length > 1;
}

/** What a task said before it was resumed is no answer to the new request. */
function sinceResume(state: Values, runtime: Runtime): Values {
  const log = logOf(state);
  return { ...state, messages: log.slice(log.findLastIndex(({ id }) => id === taskMessageId(runtime)) + 1) };
}

function sharedIn(state: Values, { agent }: Runtime): Values {
  return Object.fromEntries(Object.keys(agent.sharedState).map((key) => [key, state[key]]));
}
