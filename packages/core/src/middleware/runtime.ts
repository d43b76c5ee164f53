import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { printIfWarning } from "../events.js";
import { checkpointerIn, type Engine, engineOf, isInTask } from "../langgraph/engine.js";
import { NO_GUARDS } from "../loop/prompt.js";
import { askModel } from "../model/invoke-model.js";
import { filesSchema } from "../state/files.js";
import { errorResult } from "../tools/results.js";
import type { AgentInfo, Invocation, Runtime } from "./types.js";
import { unguarded } from "../langgraph/guarded-saver.js";

type HostRuntime = Pick<
  LangGraphRunnableConfig,
  "context" | "configurable" | "store" | "signal" | "writer" | "interrupt"
>;

type RuntimeBase = Pick<Runtime, keyof HostRuntime | "threadId" | "userId" | "idempotencyKey" | "checkpointer">;

/** The part of a runtime that comes straight from LangGraph. */
export function runtimeBase(host: HostRuntime): RuntimeBase {
  const { context = {}, configurable = {}, store, signal, writer, interrupt } = host;
  const ids = { threadId: idOf(configurable.thread_id), userId: idOf(configurable.user_id) };
  const idempotencyKey = engineIn(host)?.taskId ?? crypto.randomUUID();
  return {
    context,
    configurable,
    store,
    signal,
    writer,
    interrupt,
    ...ids,
    idempotencyKey,
    checkpointer: unguarded(checkpointerIn(host)),
  };
}

/** A tool may also be called by itself, outside any graph. */
function engineIn(host: HostRuntime): Engine | undefined {
  return isInTask(host) ? engineOf(host) : undefined;
}

function idOf(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

const invocations = new WeakMap<object, Invocation>();

/** Makes our runtime of the smaller one that LangChain's `createAgent` passes. One of ours is returned as it is. */
export function adoptRuntime(
  host: HostRuntime | Runtime,
  { toolCallId, ...known }: Partial<AgentInfo> & { toolCallId?: string } = {},
): Runtime {
  if ("invocation" in host) return host;
  const base = runtimeBase(host);
  const engine = engineIn(host);
  const readState = (key: string): unknown => engine?.read([key], { withOwnWrites: true })[key];

  // The caller's signal is the one object that all the tasks of a call have in common.
  const call = engine?.callerSignal ?? host;
  const invocation = invocations.get(call) ?? { id: crypto.randomUUID(), onEnd: () => {} };
  invocations.set(call, invocation);

  const agent: AgentInfo = {
    name: "agent",
    loop: "langchain",
    depth: 0,
    model: undefined,
    tools: [],
    middleware: [],
    backend: undefined,
    // Only the identity of the field matters here, not its value's type.
    sharedState: engine?.read(["files"], { withOwnWrites: false }).files
      ? (filesSchema.fields as AgentInfo["sharedState"])
      : {},
    ...known,
  };
  return {
    ...base,
    runId: invocation.id,
    parentRunId: undefined,
    parent: undefined,
    records: undefined,
    toolCallId,
    callerKey: undefined,
    agent,
    invocation,
    backend: undefined,
    callModel: ({ model, messages, signal = base.signal }) => askModel(model, messages, { signal, tags: ["nostream"] }),
    callTool: async (name) => errorResult({ name }, NO_GUARDS),
    isOffered: () => true,
    readState,
    updateState: (update) => engine?.send(Object.entries(update)),
    saveState: async (update) => engine?.send(Object.entries(update)),
    addUsage: () => {},
    emit(event) {
      host.writer?.({ ...event, agent: agent.name, threadId: base.threadId });
      printIfWarning(event);
    },
  };
}

/** The runtime of the hook or tool that was given `config`: a tool's second argument. */
export function runtimeOf(config: HostRuntime & { toolCall?: { id?: string } }): Runtime {
  const task: { id: string; runtime: Runtime } | undefined = config.configurable?.__deep_task?.();
  // A LangChain agent that runs inside one of our tools inherits the key, but has tasks of its own.
  const isOwn = task && task.id === engineIn(config)?.taskId;
  return isOwn ? task.runtime : adoptRuntime(config, { toolCallId: config.toolCall?.id });
}
