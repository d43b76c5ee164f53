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
  /**
   * Lets a call's `recursionLimit` bound the steps of the run and of each subagent, as it does in any graph: past it,
   * LangGraph throws `GraphRecursionError`. A call that sets none gets LangGraph's 25 steps. Default `false`.
   */
  useRecursionLimit?: boolean;
  /** How long a run waits for another on its thread before it fails with `thread_busy`. Default 10 minutes. */
  busyTimeoutMs?: number;
  /** How long one call to the checkpointer may take before the run fails with `checkpointer_timeout`. Default 150 seconds. */
  saveTimeoutMs?: number;
  /**
   * Saves the whole state in every checkpoint, and not just its changes. Set it if only the newest checkpoint of a
   * thread is kept. Default `false`.
   */
  wholeCheckpoints?: boolean;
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
type OptionalKeys<Value> = { [Key in keyof Value]-?: {} extends Pick<Value, Key> ? Key : never }[keyof Value];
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

/** A tool may raise an interrupt that nobody declared, so other keys stay as loose as LangGraph has them. */
type InterruptOf<Value> = [Value] extends [never]
  ? Interrupt
  : Omit<Interrupt, "value"> & { value: Value & Record<string, Interrupt["value"]> };

export type AgentResult<Options = {}> = Flat<
  BuiltInState &
    DeclaredState<Options> &
    Omit<{ usageByModel: UsageByModel }, keyof DeclaredState<Options>> &
    StructuredResponse<Get<Options, "responseFormat">> & {
      __interrupt__?: InterruptOf<Declared<Options, "~interrupt">>[];
    }
>;

type AgentContext<Options> = Flat<Intersection<ContextInputOf<Declared<Options, "contextSchema">>>>;

type ArgumentsOf<Each> = "~input" extends keyof Each
  ? Required<Each>["~input"]
  : Each extends { schema: infer Schema extends InteropZodType }
    ? InferInteropZodInput<Schema>
    : unknown;

/** The name and arguments of each tool whose type says what it is called. */
type Named<Each> = Each extends { name: infer Name extends string }
  ? string extends Name
    ? never
    : { name: Name; input: ArgumentsOf<Each> }
  : never;
type Unnamed<Each> = Each extends { name: infer Name } ? (string extends Name ? Each : never) : never;
/** A type such as `Agent<AgentOptions>` leaves its tools open. Its calls stay untyped, so that any agent fits it. */
type Tools<Options> = "tools" extends OptionalKeys<Options> ? Tool : Item<Declared<Options, "tools">>;

type HandleOf<Call> = Call extends { name: infer Name extends string; input: infer Input }
  ? ToolCallStream<Name, Input>
  : never;
/** This matches every name, so an input other than `never` would spoil the type of each named tool's input. */
type OtherHandle<Each> = [Unnamed<Each>] extends [never] ? never : ToolCallStream<string, never>;
type ToolCallHandle<Each> = [Named<Each>] extends [never] ? ToolCallStream : HandleOf<Named<Each>> | OtherHandle<Each>;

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
> & { toolCalls: AsyncIterable<ToolCallHandle<Tools<Options>>> } & Intersection<Projections<Factories<Options>, true>>;

type Nodes = Record<"start" | "model_request" | "review" | "tools" | "finish", PregelNode>;
/** LangGraph types `context` and `configurable` as one, so this must admit any key. */
type Context<Options> = Partial<AgentContext<Options>> & Record<string, unknown>;

/** As much of a Zod schema as LangGraph's SDK reads a type from. */
type SchemaFor<Value> = { _zod: { input: Value } };
/** The SDK drops a tool whose arguments are not an object type. */
type SdkTool<Call> = Call extends { name: infer Name; input: infer Input }
  ? { name: Name; schema: SchemaFor<Input extends object ? Input : Record<string, unknown>> }
  : never;
/** The SDK admits no name but those listed, so the list is withheld if one of the agent's own tools would be missing. */
type SdkTools<Options> = [Unnamed<Item<Get<Options, "tools">>>] extends [never]
  ? [Named<Tools<Options>>] extends [never]
    ? readonly unknown[]
    : readonly SdkTool<Named<Tools<Options>>>[]
  : readonly unknown[];

/** `State` has the keys of the middleware and the response too. The SDK adds `messages`, in its own format. */
type SdkTypes<Options> = {
  State: SchemaFor<Omit<AgentResult<Options>, "messages">>;
  Tools: SdkTools<Options>;
  Context: unknown;
  Middleware: readonly [];
  Response: undefined;
};

/** A compiled LangGraph graph, typed by the options that it was built from. */
export type Agent<Options = {}> = {
  /** What it was built from. */
  readonly options: AgentOptions;
  /** What `useStream<typeof agent>` infers from. It has no value at run time. */
  readonly "~agentTypes": SdkTypes<Options>;
  streamEvents(
    input: AgentInput<Options> | CommandInstance | null,
    options: Partial<PregelOptions<Nodes, {}, Context<Options>>> & { version: "v3"; transformers?: StreamTransformers },
  ): Promise<AgentRunStream<Options>>;
} & Pregel<Nodes, {}, Context<Options>, AgentInput<Options>, AgentResult<Options>, Partial<AgentResult<Options>>>;

/** Makes a mistyped option an error that names it. Inferring the options' own type would otherwise allow any key. */
export type Exactly<Options, Allowed> = Options &
  NoInfer<{ [Key in Exclude<keyof Options, keyof Allowed>]: { "is not an option": Key } }>;
