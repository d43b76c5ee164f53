import type { BaseLanguageModelInput, LanguageModelOutput } from "@langchain/core/language_models/base";
import type { AIMessage, BaseMessage, SystemMessage, ToolCall, ToolMessage } from "@langchain/core/messages";
import type { RunnableInterface } from "@langchain/core/runnables";
import type { ClientTool, ServerTool } from "@langchain/core/tools";
import type { TracePolicy } from "@langchain/core/tracers/tracer_langchain";
import type {
  InferInteropZodInput,
  InferInteropZodOutput,
  InteropZodDefault,
  InteropZodObject,
  InteropZodOptional,
  InteropZodType,
} from "@langchain/core/utils/types";
import type {
  BaseCheckpointSaver,
  BaseStore,
  Command,
  Messages,
  StateDefinitionInit,
  StreamTransformer,
} from "@langchain/langgraph";
import type { Backend, BackendOption } from "../backend/protocol.js";
import type { AgentEvent, EmittedEvent } from "../events.js";
import type { BuiltInState, StopReason, Usage } from "../state/built-in.js";
import type { GrowingValue } from "../state/growing-value.js";
import type { UsageByModel } from "../state/usage-by-model.js";

type Awaitable<Value> = Value | Promise<Value>;

/** A LangChain chat model. */
export type ChatModel = RunnableInterface<BaseLanguageModelInput, LanguageModelOutput>;

/** A LangChain tool, or the plain description of one that the provider runs. */
export type Tool = ClientTool | ServerTool;

/** A Zod object or a LangGraph `StateSchema`. Keys that start with `_` are in neither input nor output. */
export type StateSchemaLike = StateDefinitionInit;

/** A Zod object, which may itself be optional or have a default. */
export type ContextSchemaLike =
  | InteropZodObject
  | InteropZodOptional<InteropZodObject>
  | InteropZodDefault<InteropZodObject>;

export type StateOf<Schema> = Schema extends { State: infer State }
  ? State
  : Schema extends InteropZodType
    ? InferInteropZodOutput<Schema>
    : {};

export type UpdateOf<Schema> = Schema extends { Update: infer Update }
  ? Update
  : Schema extends InteropZodType
    ? Partial<InferInteropZodInput<Schema>>
    : {};

export interface AgentInfo {
  readonly name: string;
  /** Whose `createAgent` built it. */
  readonly loop: "deep" | "langchain";
  /** 0 for the agent that the user called, 1 for its subagents, and so on. */
  readonly depth: number;
  /** Inside LangChain's `createAgent`, known only in `wrapModelCall`. */
  readonly model: ChatModel | undefined;
  /** Its own tools, then its middleware's. */
  readonly tools: readonly Tool[];
  readonly middleware: readonly Middleware[];
  /** As it was given, to hand on to a subagent. To use it, take `runtime.backend`. */
  readonly backend: BackendOption | undefined;
  /** The fields that subagents share. */
  readonly sharedState: Readonly<Record<string, GrowingValue>>;
  /** These two are as they were given, to hand on to a subagent. */
  readonly wholeCheckpoints?: boolean;
  readonly saveTimeoutMs?: number;
}

/** One call of `invoke` or `stream`. Subagents get the same object, so it can key a `WeakMap` of unsaved things. */
export interface Invocation {
  readonly id: string;
  /** For a run that goes on in the background: the call that set it off, which passed itself as `configurable.origin_invocation`. */
  readonly origin?: Invocation;
  /** Runs, and is awaited, when the call ends in any way, an interrupt included. Never inside LangChain's agent. */
  onEnd(listener: (outcome: { error?: unknown; aborted?: true }) => Awaitable<void>): void;
}

/**
 * Text by key that is kept beside a thread, for what is too large to load with the state or must not be rewound with it.
 * The agent, its subagents and all their middleware share the keys, which have 200 characters at most. Records outlast
 * pruning, and are deleted with the thread. If the checkpointer fails, so does the run.
 */
export interface ThreadRecords {
  read(key: string): Promise<string | undefined>;
  /** Saves at once, in the place of the key's earlier text. `undefined` erases that. */
  save(key: string, text: string | undefined): Promise<void>;
}

/** What a hook or a tool knows of the run. Valid until the hook or tool returns. */
export interface Runtime<Context = unknown> {
  readonly context: Context;
  readonly configurable: Readonly<Record<string, unknown>>;
  readonly store: BaseStore | undefined;
  readonly signal: AbortSignal | undefined;
  readonly writer: ((chunk: unknown) => void) | undefined;
  readonly interrupt: ((value: unknown) => unknown) | undefined;
  readonly threadId: string | undefined;
  /** `configurable.user_id`. */
  readonly userId: string | undefined;
  /** Tells this run of this agent from all others, a parallel subagent's too. A run that is resumed keeps its id. */
  readonly runId: string;
  /** In a subagent: the run that started it. */
  readonly parentRunId: string | undefined;
  /** In a subagent: the runtime of the tool or hook that started it. */
  readonly parent: Runtime | undefined;
  /** In a tool, and in the hooks around it: the call's id. */
  readonly toolCallId: string | undefined;
  /** In a call that code made, whose result the model does not see: the `idempotencyKey` of the hook or tool that made it. */
  readonly callerKey: string | undefined;
  /** What saves this run's thread, if anything does. */
  readonly checkpointer: BaseCheckpointSaver | undefined;
  /** `undefined` if nothing saves the thread, and inside LangChain's agent. */
  readonly records: ThreadRecords | undefined;
  /** Stays the same when this step, or this tool call, runs again after an interrupt or a crash. */
  readonly idempotencyKey: string;
  readonly agent: AgentInfo;
  readonly invocation: Invocation;
  /** The agent's backend, ready for this run. */
  readonly backend: Backend | undefined;
  readonly emit: (event: EmittedEvent) => void;
  /**
   * Calls a model for a hook's or a tool's own ends, such as a summary. The call passes every `wrapProviderCall`, counts
   * in `usage`, and stays out of the log and off the stream. The reply may be refused or cut off: see `classifyReply`.
   */
  readonly callModel: (call: { model: ChatModel; messages: BaseMessage[]; signal?: AbortSignal }) => Promise<AIMessage>;
  /**
   * Runs one of the agent's tools as if the model had called it, through every guard, with no entry in the log. A call
   * that fails or is refused gives a result with `status: "error"`. Calls run one at a time, in order.
   * Inside LangChain's agent, every call is refused.
   */
  readonly callTool: (name: string, args: Record<string, unknown>) => Promise<ToolMessage>;
  /** Whether the latest request offered the model this tool. Always `true` inside LangChain's agent. */
  readonly isOffered: (toolName: string) => boolean;
  /** The latest value of a key of the state, or `undefined` if nobody declared it. */
  readonly readState: (key: string) => unknown;
  /** Updates the state from anywhere. It is visible at once, and saved when the step succeeds. */
  readonly updateState: (update: Record<string, unknown>) => void;
  /**
   * Updates the state, and saves the update before it resolves. If this step or call is cut short and runs again, its
   * state has the update from the start. Inside LangChain's agent, it does what `updateState` does.
   */
  readonly saveState: (update: Record<string, unknown>) => Promise<void>;
  /** Adds tokens that were spent elsewhere, as by a background task, to this run's, as `updateState` would. No `onUsage` hears of them. Does nothing inside LangChain's agent. */
  readonly addUsage: (spent: { usage: Usage; usageByModel: UsageByModel }) => void;
}

export interface ModelRequest<State = BuiltInState, Context = unknown> {
  model: ChatModel;
  /** What the model will see. Changing it leaves the thread's log as it is. */
  messages: BaseMessage[];
  systemMessage: SystemMessage;
  /** The text of `systemMessage`. Change one or the other, or use `appendSystemPrompt`. */
  systemPrompt: string;
  /** A tool that is taken out of this list does not run, even if the model calls it. */
  tools: Tool[];
  toolChoice?: "auto" | "none" | "required" | { type: "function"; function: { name: string } };
  responseFormat?: object;
  /** Call options for the model's client. */
  modelSettings?: Record<string, unknown>;
  /** Tags for the call. With "nostream", the reply is not streamed unless it goes into the log. */
  tags?: string[];
  state: State;
  runtime: Runtime<Context>;
}

export interface ToolCallRequest<State = BuiltInState, Context = unknown> {
  toolCall: ToolCall;
  /** `undefined` if the agent has no tool of that name. */
  tool: Tool | undefined;
  state: State;
  runtime: Runtime<Context>;
}

export type ToolResult = ToolMessage | Command;

export type JumpTarget = "model" | "tools" | "end";

export type HookUpdate<Update = {}> = Update & {
  messages?: Messages;
  /** Skips the rest of this phase's hooks. "end" still runs every `afterAgent`. */
  jumpTo?: JumpTarget;
  stopReason?: StopReason;
};

type HookFunction<State, Update, Context> = (
  state: State,
  runtime: Runtime<Context>,
) => Awaitable<HookUpdate<Update> | undefined | void>;

export type Hook<State = BuiltInState, Update = {}, Context = unknown> =
  | HookFunction<State, Update, Context>
  | { hook: HookFunction<State, Update, Context>; canJumpTo?: JumpTarget[] };

export interface Hooks<State = BuiltInState, Update = {}, Context = unknown> {
  /** Once, as the agent is built. Throw to refuse a set-up that cannot work. */
  onBuild?: (agent: Omit<AgentInfo, "depth" | "model">, warn: (message: string) => void) => void;
  /** At the start of a run, first to last. Not again when a run is resumed. */
  beforeAgent?: Hook<State, Update, Context>;
  /** Before each model call, first to last. */
  beforeModel?: Hook<State, Update, Context>;
  /** Around each model call, the first outermost. `handler` may be called again, or not at all. */
  wrapModelCall?: (
    request: ModelRequest<State, Context>,
    handler: (request: ModelRequest<State, Context>) => Promise<AIMessage>,
  ) => Awaitable<AIMessage | Command>;
  /**
   * Around each request to a model's client, inside every `wrapModelCall`, so it sees the model and the request that
   * they chose. It also runs for `runtime.callModel`. `handler` throws what the client throws, and may be called again.
   */
  wrapProviderCall?: (
    request: ModelRequest<State, Context>,
    handler: (request: ModelRequest<State, Context>) => Promise<AIMessage>,
  ) => Awaitable<AIMessage>;
  /** After each reply, last to first, in a step of its own: resuming an interrupt here never calls the model again. */
  afterModel?: Hook<State, Update, Context>;
  /** A guard, just outside this middleware's `wrapToolCall`. `false` or a reason refuses the call. */
  beforeToolCall?: (request: ToolCallRequest<State, Context>) => Awaitable<boolean | string | undefined | void>;
  /** Around each tool call, the first outermost. `handler` throws what the tool throws. */
  wrapToolCall?: (
    request: ToolCallRequest<State, Context>,
    handler: (request: ToolCallRequest<State, Context>) => Promise<ToolResult>,
  ) => Awaitable<ToolResult>;
  /**
   * When a hook or a tool takes a backend, from `runtime.backend` or `backendFor`; the first is outermost. It returns the
   * methods to use in the place of the backend's own. `option` is what the agent or a middleware was given.
   */
  wrapBackend?: (backend: Backend, use: { runtime: Runtime; option: BackendOption }) => Partial<Backend> | undefined;
  /** At the end of a run, last to first. Not after an error, an abort or an interrupt. */
  afterAgent?: Hook<State, Update, Context>;
  /**
   * When earlier messages are taken out of the model's view, as by a summary: text that it must still see. It gets the
   * runtime of the middleware that takes them out. A throw is a warning.
   */
  keepInView?: (runtime: Runtime) => string | undefined;
  /** For each event of this agent. A throw is printed, and the run goes on. */
  onEvent?: (event: AgentEvent, runtime: Runtime<Context>) => void;
  /** For each reply of any model that this agent, its middleware or its tools call. A throw is a warning. */
  onUsage?: (reply: AIMessage, runtime: Runtime<Context>) => void;
  /**
   * When `@deep/runs` deletes a thread, or with no `threadId` a user: erase what you keep of it outside the state. No run
   * is going by then. A throw fails the deletion, which is tried again.
   */
  onErase?: (owner: { userId: string; threadId?: string; store: BaseStore | undefined }) => Awaitable<void>;
}

export type StreamTransformers = readonly (() => StreamTransformer)[];

/** A middleware as an agent takes it: ours or LangChain's. Its hooks are of interest to the loop alone. */
export interface Middleware<
  Schema = StateSchemaLike | undefined,
  ContextSchema = ContextSchemaLike | undefined,
  Tools = readonly Tool[],
  Transformers = StreamTransformers,
> {
  /** Unique within an agent. */
  name: string;
  stateSchema?: Schema;
  contextSchema?: ContextSchema;
  /** Two tools with one name are an error, unless one of them has `isDefault: true`. That one is then left out. */
  tools?: Tools;
  streamTransformers?: Transformers;
  /** The backend that its tools use in the place of the agent's, so that other middleware can reach their files. */
  ownBackend?: BackendOption;
  /**
   * What a throw in a hook does. "throw", the default, fails the run; in a tool hook it refuses that call instead.
   * "warn" emits a warning and goes on without the hook.
   */
  onError?: "throw" | "warn";
  /** Whether subagents run it too. Default `true`, so that guards and logs cannot be side-stepped. */
  inherit?: boolean;
  /** Whether a subagent's own middleware of this name takes its place there. Default `false`, as a guard must stay. */
  replaceable?: boolean;
  /**
   * For a preset to set on middleware that it added with no options. If the agent serves as a subagent and inherits
   * another of this name, this one is left out.
   */
  isDefault?: boolean;
  /** Names of middleware that it needs. Checked when the agent is built. */
  requires?: readonly string[];
  /** For LangChain's `createAgent`, which traces each hook. Our loop does not. */
  tracePolicy?: TracePolicy;
}

export type MiddlewareWithHooks = Middleware & Hooks;
