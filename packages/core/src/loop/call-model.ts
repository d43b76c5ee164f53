import { AIMessage, type ToolCall } from "@langchain/core/messages";
import { type Command, isCommand } from "@langchain/langgraph";
import { withOneSystemPrompt } from "../middleware/system-prompt.js";
import type { ModelRequest } from "../middleware/types.js";
import { normalizeReply } from "../model/reply.js";
import { tidyToolCall } from "../tools/define-tool.js";
import { callProvider } from "./call-provider.js";
import { compose } from "./compose.js";
import type { Task } from "./task.js";

export interface ModelOutcome {
  /** Unset if a hook answered with a `Command` alone. */
  reply: AIMessage | undefined;
  /** The request that last reached the model. */
  sent: ModelRequest;
  commands: Command[];
}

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

  // As in LangChain, a handler gives a `Command` only if a hook further in never called the model.
  const chain = compose<ModelRequest, AIMessage | Command>(task, {
    hook: "wrapModelCall",
    async innermost(request) {
      outcome.sent = request;
      const reply = await callProvider(task, request, task.modelConfig);
      return (modelReply = outcome.reply = normalizeReply(reply, request.messages, tidy));
    },
    accept(returned) {
      if (AIMessage.isInstance(returned)) return (outcome.reply = returned);
      if (!isCommand(returned)) throw new Error("It must return an AIMessage or a Command.");
      if (!outcome.commands.includes(returned)) outcome.commands.push(returned);
      return outcome.reply ?? returned;
    },
    handOn(changed, received) {
      // A hook that calls again has turned the earlier reply down.
      outcome.reply = undefined;
      return withOneSystemPrompt(changed, received);
    },
  });
  await task.withoutStreaming(() => chain(first));

  const { reply } = outcome;
  // A hook may have made the reply, and the request may have shown only part of the log.
  const needsNormalizing = reply && (reply !== modelReply || state.messages.some(({ id }) => id === reply.id));
  return needsNormalizing ? { ...outcome, reply: normalizeReply(reply, state.messages, tidy) } : outcome;
}
