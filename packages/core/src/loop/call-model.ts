import { AIMessage, type ToolCall } from "@langchain/core/messages";
import { type Command, isCommand } from "@langchain/langgraph";
import { withOneSystemPrompt } from "../middleware/system-prompt.js";
import type { MiddlewareWithHooks, ModelRequest } from "../middleware/types.js";
import { normalizeReply } from "../model/reply.js";
import { tidyToolCall } from "../tools/define-tool.js";
import { callProvider } from "./call-provider.js";
import { runWrapper } from "./hooks.js";
import type { Task } from "./task.js";

export interface ModelOutcome {
  /** Unset if a hook answered with a `Command` alone. */
  reply: AIMessage | undefined;
  /** The request that last reached the model. */
  sent: ModelRequest;
  commands: Command[];
}

type Handler = (request: ModelRequest) => Promise<AIMessage | Command>;

/** Calls the model through every `wrapModelCall`. */
export async function callModel(task: Task): Promise<ModelOutcome> {
  const { plan, state, runtime } = task;
  const { systemMessage, responseFormat } = plan;
  const first: ModelRequest = {
    model: task.run.agent.model,
    messages: [...state.messages],
    systemMessage,
    systemPrompt: systemMessage.text,
    tools: [...plan.info.tools],
    responseFormat,
    state,
    runtime,
  };
  const outcome: ModelOutcome = { reply: undefined, sent: first, commands: [] };
  const tidy = (call: ToolCall): ToolCall => tidyToolCall(call, plan.clientTools.get(call.name));
  let modelReply: AIMessage | undefined;

  const send: Handler = async (request) => {
    outcome.sent = request;
    const reply = await callProvider(task, request, task.modelConfig);
    modelReply = outcome.reply = normalizeReply(reply, request.messages, tidy);
    return modelReply;
  };

  const wrap = (next: Handler, middleware: MiddlewareWithHooks): Handler => {
    return (incoming) => {
      const request = { ...incoming, state: task.state, runtime: task.runtimeFor(middleware) };
      const hook = async (handler: Handler): Promise<AIMessage | Command> => {
        // As in LangChain, the handler gives a `Command` only if a hook further in never called the model.
        const result = await middleware.wrapModelCall?.(request, handler as (each: ModelRequest) => Promise<AIMessage>);
        if (AIMessage.isInstance(result)) return (outcome.reply = result);
        if (!isCommand(result)) throw new Error("It must return an AIMessage or a Command.");
        if (!outcome.commands.includes(result)) outcome.commands.push(result);
        return outcome.reply ?? result;
      };
      return runWrapper(
        hook,
        async (changed) => {
          // A hook that calls again has turned the earlier reply down.
          outcome.reply = undefined;
          return next(withOneSystemPrompt(changed, incoming));
        },
        (error, inner) => {
          task.hookFailed(middleware, "wrapModelCall", error);
          return inner ?? next(incoming);
        },
      );
    };
  };

  const chain = plan.middleware.filter(({ wrapModelCall }) => wrapModelCall).reduceRight(wrap, send);
  await task.quietly(() => chain(first));

  const { reply } = outcome;
  // A hook may have made the reply, and the request may have shown only part of the log.
  const needsNormalizing = reply && (reply !== modelReply || state.messages.some(({ id }) => id === reply.id));
  return needsNormalizing ? { ...outcome, reply: normalizeReply(reply, state.messages, tidy) } : outcome;
}
