import {
  type AgentEvent,
  type AgentInput,
  type AgentOptions,
  type AgentResult,
  createAgent,
  type Middleware,
} from "@deep/core";
import { ToolMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { type RecordedRequest, scriptedModel, type ScriptStep } from "./scripted-model.js";

export interface RunMiddlewareOptions<Subject> extends Pick<
  AgentOptions,
  "tools" | "backend" | "store" | "systemPrompt"
> {
  /** What the model does. A final "Done." is added. */
  script?: readonly ScriptStep[];
  /** Default `{ messages: "Go." }`. */
  input?: AgentInput<{ middleware: [Subject] }>;
  context?: Record<string, unknown>;
  configurable?: Record<string, unknown>;
}

export interface MiddlewareRun<Subject> {
  result: AgentResult<{ middleware: [Subject] }>;
  /** What the model was sent, call by call. */
  requests: RecordedRequest[];
  /** The result of each tool call, in order. */
  toolResults: ToolMessage[];
  events: AgentEvent[];
}

/** Runs one middleware in the real loop, with a scripted model and a checkpointer, and gives back all that happened. */
export async function runMiddleware<Subject extends Middleware>(
  middleware: Subject,
  { script = [], input, context, configurable, ...options }: RunMiddlewareOptions<Subject> = {},
): Promise<MiddlewareRun<Subject>> {
  const model = scriptedModel([...script, "Done."]);
  const events: AgentEvent[] = [];
  const onEvent = (event: AgentEvent): void => void events.push(event);
  const agent = createAgent<AgentOptions>({
    ...options,
    model,
    middleware: [middleware],
    checkpointer: new MemorySaver(),
    onEvent,
  });
  const config = { context, configurable: { thread_id: "test", ...configurable } };
  const result = await agent.invoke({ messages: "Go.", ...input }, config);
  const toolResults = result.messages.filter((message) => ToolMessage.isInstance(message));
  // The agent was built from this very middleware.
  return {
    result: result as unknown as MiddlewareRun<Subject>["result"],
    requests: model.requests,
    toolResults,
    events,
  };
}
