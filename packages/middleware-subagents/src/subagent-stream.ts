import { type AgentEvent, type BuiltInState, createToolCallTransformer } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import {
  createMessagesTransformer,
  type GraphRunStream,
  type NativeStreamTransformer,
  type ProtocolEvent,
  StreamChannel,
  type StreamTransformer,
  type ToolCallStream,
} from "@langchain/langgraph";

type Output = Pick<BuiltInState, "messages"> & Partial<BuiltInState> & Record<string, unknown>;

/** One task, as `run.subagents` gives it. */
export interface SubAgentRunStream<Name extends string = string> {
  readonly name: Name;
  /** The call of `task` that started it. */
  readonly cause: { type: "toolCall"; tool_call_id: string };
  readonly messages: GraphRunStream["messages"];
  readonly toolCalls: AsyncIterable<ToolCallStream>;
  /** Its final state, or its state so far if the run is interrupted. Rejects if the subagent fails. */
  readonly output: Promise<Output>;
  /** Its own tasks. A compiled subagent may bring names that the parent never declared. */
  readonly subagents: AsyncIterable<SubAgentRunStream>;
}

export type SubAgentTransformer<Name extends string = string> = NativeStreamTransformer<{
  subagents: AsyncIterable<SubAgentRunStream<Name>>;
}>;

type Follower = Pick<StreamTransformer, "process" | "finalize" | "fail">;

/** Gives a v3 stream its `subagents`: a handle for each task of the graph at `path`. */
export function createSubAgentTransformer(path: readonly string[] = []): SubAgentTransformer {
  const subagents = StreamChannel.local<SubAgentRunStream>();
  const running = new Map<string, { output: Follower; followers: Follower[] }>();

  function end(callId: string, error?: unknown): void {
    for (const follower of running.get(callId)?.followers ?? []) {
      if (error === undefined) void follower.finalize?.();
      else follower.fail?.(error);
    }
    running.delete(callId);
  }

  function start({ subagent: name, callId, namespace }: Extract<AgentEvent, { type: "subagent_started" }>): void {
    const messages = createMessagesTransformer(namespace);
    const toolCalls = createToolCallTransformer(namespace);
    const output = createOutputTransformer(namespace);
    const nested = createSubAgentTransformer(namespace);
    const cause = { type: "toolCall", tool_call_id: callId } as const;
    running.set(callId, { output, followers: [messages, toolCalls, output, nested] });
    subagents.push({ name, cause, ...messages.init(), ...toolCalls.init(), ...output.init(), ...nested.init() });
  }

  return {
    __native: true,
    init: () => ({ subagents }),
    process(event) {
      for (const { followers } of running.values()) for (const follower of followers) follower.process(event);
      if (event.method !== "custom" || !isAt(event, path)) return true;
      // A tool may write anything here, and only our own events have the types that are looked for.
      const emitted = fieldsOf(event.params.data).payload as AgentEvent | undefined;
      if (emitted?.type === "subagent_started") start(emitted);
      if (emitted?.type !== "subagent_ended") return true;
      // The parent goes on after a task fails, and so should a loop over that task's messages.
      if (emitted.error !== undefined) running.get(emitted.callId)?.output.fail?.(new Error(emitted.error));
      end(emitted.callId);
      return true;
    },
    finalize() {
      for (const callId of running.keys()) end(callId);
      subagents.close();
    },
    fail(error) {
      for (const callId of running.keys()) end(callId, error);
      subagents.fail(error);
    },
  };
}

function createOutputTransformer(path: readonly string[]): StreamTransformer<{ output: Promise<Output> }> {
  let state: Output = { messages: [] };
  let settle: { resolve(state: Output): void; reject(error: unknown): void } | undefined;
  const output = new Promise<Output>((resolve, reject) => (settle = { resolve, reject }));
  // Few readers await every handle.
  output.catch(() => {});
  return {
    init: () => ({ output }),
    process(event) {
      if (event.method === "values" && isAt(event, path)) state = { ...state, ...Object(event.params.data) };
      return true;
    },
    finalize: () => settle?.resolve(state),
    fail: (error) => settle?.reject(error),
  };
}

function isAt({ params }: ProtocolEvent, path: readonly string[]): boolean {
  return params.namespace.join("|") === path.join("|");
}
