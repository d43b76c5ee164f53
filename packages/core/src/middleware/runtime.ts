import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { printIfWarning } from "../events.js";
import { askModel } from "../model/invoke-model.js";
import { pregelOf } from "../pregel.js";
import { filesSchema } from "../state/files.js";
import type { AgentInfo, Invocation, Runtime } from "./types.js";

type HostRuntime = Pick<
  LangGraphRunnableConfig,
  "context" | "configurable" | "store" | "signal" | "writer" | "interrupt"
>;

/** The part of a runtime that comes straight from LangGraph. */
export function runtimeBase(host: HostRuntime): Omit<Runtime, "agent" | "invocation" | "backend" | RuntimeMethod> {
  const { context = {}, configurable = {}, store, signal, writer, interrupt } = host;
  const threadId = idOf(configurable.thread_id);
  const userId = idOf(configurable.user_id);
  const idempotencyKey = pregelOf(host).__pregel_task_id ?? crypto.randomUUID();
  return { context, configurable, store, signal, writer, interrupt, threadId, userId, idempotencyKey };
}

type RuntimeMethod = "emit" | "callModel" | "isOffered" | "readState" | "updateState";

function idOf(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

const invocations = new WeakMap<object, Invocation>();

/** Makes our runtime of the smaller one that LangChain's `createAgent` passes. One of ours is returned as it is. */
export function adoptRuntime(host: HostRuntime | Runtime, known: Partial<AgentInfo> = {}): Runtime {
  if ("invocation" in host) return host;
  const base = runtimeBase(host);
  const { __pregel_read: read, __pregel_send: send, __pregel_abort_signals: signals } = pregelOf(host);
  const readState = (key: string): unknown => read?.([key], true)[key];

  // The caller's signal is the one object that all the tasks of a call have in common.
  const call = signals?.externalAbortSignal ?? host;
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
    sharedState: read?.(["files"], false).files ? (filesSchema.fields as AgentInfo["sharedState"]) : {},
    ...known,
  };
  return {
    ...base,
    agent,
    invocation,
    backend: undefined,
    callModel: ({ model, messages, signal = base.signal }) => askModel(model, messages, { signal, tags: ["nostream"] }),
    isOffered: () => true,
    readState,
    updateState: (update) => send?.(Object.entries(update)),
    emit(event) {
      host.writer?.({ ...event, agent: agent.name, threadId: base.threadId });
      printIfWarning(event);
    },
  };
}

/** The runtime of the hook or tool that was given `config`: a tool's second argument. */
export function runtimeOf(config: HostRuntime): Runtime {
  const own: Runtime | undefined = config.configurable?.__deep_task?.().runtime;
  // A LangChain agent that runs inside one of our tools inherits the key, but has tasks of its own.
  return own && own.idempotencyKey === pregelOf(config).__pregel_task_id ? own : adoptRuntime(config);
}
