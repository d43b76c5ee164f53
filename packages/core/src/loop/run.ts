import type { SystemMessage } from "@langchain/core/messages";
import type { ClientTool } from "@langchain/core/tools";
import type { AgentEvent } from "../events.js";
import type { AgentInfo, ChatModel, Invocation, MiddlewareWithHooks, Runtime, Tool } from "../middleware/types.js";
import type { Fields } from "../state/fields.js";
import type { SharedStep } from "../state/shared-step.js";
import type { Supervisor } from "../agent/supervisor.js";
import type { GuardedSaver } from "../langgraph/guarded-saver.js";
import type { Meter } from "./meter.js";

/** What is fixed when an agent is built. Every run shares it, so it holds nothing about a thread. */
export interface Plan {
  info: Omit<AgentInfo, "depth" | "model">;
  loadModel(): Promise<ChatModel>;
  systemMessage: SystemMessage;
  middleware: readonly MiddlewareWithHooks[];
  clientTools: ReadonlyMap<string, ClientTool>;
  fields: Fields;
  responseFormat: object | undefined;
  maxTurns: number;
  usesRecursionLimit: boolean;
  hasReview: boolean;
  onEvent: ((event: AgentEvent) => void) | undefined;
}

/** What the tasks of one agent share during one call of `invoke` or `stream`. None of it is saved. */
export interface Run {
  plan: Plan;
  agent: AgentInfo & { model: ChatModel };
  invocation: Invocation;
  /** The context as each middleware's own schema parsed it. */
  contexts: ReadonlyMap<string, unknown>;
  /** The task whose tool started this agent. */
  parent: { run: Run; runtime: Runtime; meter: Meter; closesSubagents: boolean } | undefined;
  supervisor: Supervisor;
  /** Whether the caller reads the custom stream, and so sees warnings. */
  streamsEvents: boolean;
  /** What it is saved through, if it is saved. */
  saver?: GuardedSaver;
  /** Whether it goes on only to end a run that was cut short, before a new message. No hook, model or tool runs then. */
  isClosing?: boolean;
  /** Set if its tasks run one at a time: settles when the latest has ended. */
  latestTask?: Promise<unknown>;
  /** Whether any of its tasks has begun. */
  hasBegun?: boolean;
  /** Whether it starts from an older checkpoint than the newest. */
  isFork?: boolean;
  /** The tools that middleware put into the latest request. A run that was resumed knows only their names. */
  addedTools?: ReadonlyMap<string, Tool>;
  step?: { checkpointId: string | undefined; shared: Promise<SharedStep> };
}
