import type { SystemMessage } from "@langchain/core/messages";
import type { InferInteropZodInput, InferInteropZodOutput, InteropZodType } from "@langchain/core/utils/types";
import type {
  BaseCheckpointSaver,
  BaseStore,
  CommandInstance,
  GraphRunStream,
  Interrupt,
  Messages,
  Pregel,
  PregelNode,
  PregelOptions,
  StreamTransformer,
  ToolCallStream,
} from "@langchain/langgraph";
import type { BackendOption } from "../backend/protocol.js";
import type { AgentEvent } from "../events.js";
import type {
  ChatModel,
  ContextSchemaLike,
  Hooks,
  Middleware,
  StateOf,
  StateSchemaLike,
  StreamTransformers,
  Tool,
  UpdateOf,
} from "../middleware/types.js";
import type { BuiltInState } from "../state/built-in.js";
import type { UsageByModel } from "../state/usage-by-model.js";

export interface AgentOptions {
  /** A chat model, or a function that loads one when the first run needs it. */
  model: ChatModel | (() => Promise<ChatModel>);
  tools?: readonly Tool[];
  systemPrompt?: string | SystemMessage;
  /** Outermost first. */
  middleware?: readonly (Middleware | (Middleware & Hooks<BuiltInState, Record<string, unknown>>))[];
  /** For each middleware that has none of its own. */
  backend?: BackendOption;
  /** Saves threads. Interrupts need one. */
  checkpointer?: BaseCheckpointSaver | boolean;
  store?: BaseStore;
  stateSchema?: StateSchemaLike;
  contextSchema?: ContextSchemaLike;
  /** The Zod or JSON Schema of an object. The answer that fits it is the result's `structuredResponse`. */
  responseFormat?: object;
  /** Default "agent". */
  name?: string;
  description?: string;
  /** Model calls in one run. Default 500. */
  maxTurns?: number;
  /** How long a run waits for another on its thread before it fails with `thread_busy`. Default 10 minutes. */
  busyTimeoutMs?: number;
  /** Gets every event, subagents' too. */
  onEvent?: (event: AgentEvent) => void;
  streamTransformers?: StreamTransformers;
}

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Flat<Value> = { [Key in keyof Value]: Value[Key] } & {};
type Public<Value> = { [Key in keyof Value as Key extends `_${string}` ? never : Key]: Value[Key] };
/** Leaves out the schema of a middleware whose type does not say what it is. */
type Known<Value> = ContextSchemaLike extends Value
  ? never
  : StateSchemaLike extends Value
    ? never
    : NonNullable<Value>;
type Get<Owner, Key extends string> = Owner extends unknown
  ? Key extends keyof Owner
    ? Known<Owner[Key]>
    : never
  : never;
type Item<List> = List extends readonly (infer Each)[] ? Each : never;

/** What the agent, its backend and each of its middleware declare under `Key`, as a union. */
type Declared<Options, Key extends string> = Get<
  Options | Get<Options, "backend"> | Item<Get<Options, "middleware">>,
  Key
>;

type ResponseOf<Format> = Format extends InteropZodType
  ? InferInteropZodOutput<Format>
  : Format extends { _schemaType?: infer Value }
    ? unknown extends Value
      ? Record<string, unknown>
      : Value
    : Format extends readonly (infer Each)[]
      ? ResponseOf<Each>
      : Record<string, unknown>;

type StructuredResponse<Format> = [Format] extends [never] ? {} : { structuredResponse?: ResponseOf<Format> };
type ContextInputOf<Schema> = Schema extends InteropZodType ? NonNullable<InferInteropZodInput<Schema>> : {};

export type AgentInput<Options = {}> = Flat<
  { messages?: Messages } & Omit<Public<Intersection<UpdateOf<Declared<Options, "stateSchema">>>>, "messages">
>;

type DeclaredState<Options> = Public<Intersection<StateOf<Declared<Options, "stateSchema">>>>;

export type AgentResult<Options = {}> = Flat<
  BuiltInState &
    DeclaredState<Options> &
    Omit<{ usageByModel: UsageByModel }, keyof DeclaredState<Options>> &
    StructuredResponse<Get<Options, "responseFormat">> & { __interrupt__?: Interrupt[] }
>;

type AgentContext<Options> = Flat<Intersection<ContextInputOf<Declared<Options, "contextSchema">>>>;

type CallOf<Each> = Each extends { name: infer Name extends string; schema: infer Schema }
  ? ToolCallStream<Name, Schema extends InteropZodType ? InferInteropZodInput<Schema> : unknown>
  : never;
type ToolCallHandle<Options> = [CallOf<Item<Declared<Options, "tools">>>] extends [never]
  ? ToolCallStream
  : CallOf<Item<Declared<Options, "tools">>>;

type Projections<Factory, IsNative> = Factory extends () => infer Transformer
  ? (Transformer extends { __native: true } ? true : false) extends IsNative
    ? Transformer extends StreamTransformer<infer Projection>
      ? Projection
      : never
    : never
  : never;
type Factories<Options> = Item<Declared<Options, "streamTransformers">>;

/** What `streamEvents(input, { version: "v3" })` gives. */
export type AgentRunStream<Options = {}> = GraphRunStream<
  AgentResult<Options>,
  Intersection<Projections<Factories<Options>, false>> & Record<string, unknown>
> & { toolCalls: AsyncIterable<ToolCallHandle<Options>> } & Intersection<Projections<Factories<Options>, true>>;

type Nodes = Record<"start" | "model_request" | "review" | "tools" | "finish", PregelNode>;
/** LangGraph types `context` and `configurable` as one, so this must admit any key. */
type Context<Options> = Partial<AgentContext<Options>> & Record<string, unknown>;

/** A compiled LangGraph graph, typed by the options that it was built from. */
export type Agent<Options = {}> = {
  /** What it was built from. */
  readonly options: AgentOptions;
  streamEvents(
    input: AgentInput<Options> | CommandInstance | null,
    options: Partial<PregelOptions<Nodes, {}, Context<Options>>> & { version: "v3"; transformers?: StreamTransformers },
  ): Promise<AgentRunStream<Options>>;
} & Pregel<Nodes, {}, Context<Options>, AgentInput<Options>, AgentResult<Options>, Partial<AgentResult<Options>>>;

/** Makes a mistyped option an error, which inferring the options' own type would otherwise allow. */
export type Exactly<Options, Allowed> = Options & NoInfer<Record<Exclude<keyof Options, keyof Allowed>, never>>;
