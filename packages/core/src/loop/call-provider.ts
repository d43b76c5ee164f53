import { AIMessage, SystemMessage } from "@langchain/core/messages";
import { mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import { toSystemMessage, withOneSystemPrompt } from "../middleware/system-prompt.js";
import type { MiddlewareWithHooks, ModelRequest, Runtime } from "../middleware/types.js";
import { invokeModel } from "../model/invoke-model.js";
import { normalizeReply } from "../model/reply.js";
import { answerTools } from "../model/response-format.js";
import { runWrapper } from "./hooks.js";
import type { Task } from "./task.js";

type Handler = (request: ModelRequest) => Promise<AIMessage>;

/** Sends a request to its model through every `wrapProviderCall`. To those, a response format is one more tool. */
export function callProvider(task: Task, given: ModelRequest, config: RunnableConfig): Promise<AIMessage> {
  const tools = [...given.tools, ...answerTools(given.responseFormat).map(({ definition }) => definition)];
  const first = { ...given, tools, responseFormat: undefined };

  const send: Handler = async (request) => {
    const reply = normalizeReply(await invokeModel(request, config), []);
    task.countReply(reply);
    return reply;
  };

  const wrap = (next: Handler, middleware: MiddlewareWithHooks): Handler => {
    return (incoming) => {
      const request = { ...incoming, state: task.state, runtime: task.runtimeFor(middleware) };
      const hook = async (handler: Handler): Promise<AIMessage> => {
        const reply = await middleware.wrapProviderCall?.(request, handler);
        if (AIMessage.isInstance(reply)) return reply;
        throw new Error("It must return an AIMessage.");
      };
      return runWrapper(
        hook,
        (changed) => next(withOneSystemPrompt(changed, incoming)),
        (error, inner) => {
          task.hookFailed(middleware, "wrapProviderCall", error);
          return inner ?? next(incoming);
        },
      );
    };
  };
  return task.plan.middleware.filter(({ wrapProviderCall }) => wrapProviderCall).reduceRight(wrap, send)(first);
}

/** What `runtime.callModel` does. */
export function callModelAside(
  task: Task,
  { model, messages: given, signal }: Parameters<Runtime["callModel"]>[0],
): Promise<AIMessage> {
  const [first, ...rest] = given;
  const [systemMessage, messages] = SystemMessage.isInstance(first) ? [first, rest] : [toSystemMessage(""), given];
  const { state, runtime } = task;
  const request = { model, messages, systemMessage, systemPrompt: systemMessage.text, tools: [], state, runtime };
  return callProvider(task, { ...request, tags: ["nostream"] }, mergeConfigs(task.modelConfig, { signal }));
}
