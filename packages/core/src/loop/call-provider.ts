import { AIMessage, SystemMessage } from "@langchain/core/messages";
import { mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import { toSystemMessage, withOneSystemPrompt } from "../middleware/system-prompt.js";
import type { ModelRequest, Runtime } from "../middleware/types.js";
import { invokeModel } from "../model/invoke-model.js";
import { normalizeReply } from "../model/reply.js";
import { answerTools } from "../model/response-format.js";
import { compose } from "./compose.js";
import type { Task } from "./task.js";

/** Sends a request to its model through every `wrapProviderCall`. To those, a response format is one more tool. */
export function callProvider(task: Task, given: ModelRequest, config: RunnableConfig): Promise<AIMessage> {
  const tools = [...given.tools, ...answerTools(given.responseFormat).map(({ definition }) => definition)];
  const first = { ...given, tools, responseFormat: undefined };

  return compose<ModelRequest, AIMessage>(task, {
    hook: "wrapProviderCall",
    async innermost(request) {
      config.signal?.throwIfAborted();
      // An earlier reply in this step, such as a summary, should not have to outlast this call to be counted.
      void task.journal.save();
      const reply = normalizeReply(await invokeModel(request, config), []);
      task.countReply(reply);
      return reply;
    },
    accept(returned) {
      if (AIMessage.isInstance(returned)) return returned;
      throw new Error("It must return an AIMessage.");
    },
    handOn: withOneSystemPrompt,
  })(first);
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
