import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { mergeConfigs, type Runnable, type RunnableConfig, RunnableBinding } from "@langchain/core/runnables";
import { DeepError, errorMessage, isControlFlow } from "../errors.js";
import { fieldsOf } from "../fields-of.js";
import type { ChatModel, ModelRequest } from "../middleware/types.js";
import { endingInError } from "./classify-error.js";
import { ReplyListener } from "./reply-listener.js";
import { hasFallbacks, unwrapModel } from "../langgraph/unwrap-model.js";

/** Sends a request to its model. */
export async function invokeModel(request: ModelRequest, config: RunnableConfig): Promise<AIMessage> {
  const { systemMessage, messages, tools, toolChoice, modelSettings, tags = [] } = request;
  const settings = { ...modelSettings, ...(toolChoice && { tool_choice: toolChoice }) };
  const model = tools.length > 0 ? bindTools(request.model, tools, settings) : request.model;
  const prompt = isBlank(systemMessage) ? messages : [systemMessage, ...messages];
  // A client that was made with `streaming: true` streams although nobody listens.
  const { streaming } = fieldsOf(await unwrapModel(request.model, request.runtime.configurable));
  const mayStream = !Array.isArray(config.callbacks) || config.callbacks.length > 0 || streaming === true;
  const options = mergeConfigs(config, { tags }, mayStream ? { callbacks: [new ReplyListener()] } : undefined);
  return askModel(model, prompt, { ...(tools.length === 0 && modelSettings), ...options });
}

/** The model's reply, also where its client throws to say how the reply ended. */
export async function askModel(model: ChatModel, prompt: BaseMessage[], options: RunnableConfig): Promise<AIMessage> {
  try {
    const reply = await model.invoke(prompt, options);
    // A chat model answers with an `AIMessage`, and a completion model with text.
    return typeof reply === "string" ? new AIMessage(reply) : (reply as AIMessage);
  } catch (error) {
    const reason = isControlFlow(error, options.signal) ? undefined : endingInError(error);
    if (reason === undefined) throw error;
    return new AIMessage({ content: "", response_metadata: { finish_reason: reason, error: errorMessage(error) } });
  }
}

/** Some providers refuse a request that has an empty block of text. */
function isBlank({ content }: BaseMessage): boolean {
  return typeof content === "string" ? content === "" : content.every(({ type, text }) => type === "text" && !text);
}

function bindTools(model: ChatModel, tools: unknown[], settings: object): ChatModel {
  if ("bindTools" in model && typeof model.bindTools === "function") return model.bindTools(tools, settings);
  if (hasFallbacks(model)) {
    const bound = (each: Runnable): ChatModel => bindTools(each, tools, settings);
    return changed(model, { runnable: bound(model.runnable), fallbacks: model.fallbacks.map(bound) });
  }
  if (!RunnableBinding.isRunnableBinding(model)) {
    throw new DeepError("invalid_options", "The model cannot call tools. Pass a chat model that has bindTools().");
  }
  return changed(model, { bound: bindTools(model.bound, tools, settings) });
}

/** A copy of a wrapper that is still of its own class, and so still retries or falls back. */
function changed(wrapper: ChatModel, changes: object): ChatModel {
  return Object.assign(Object.create(Object.getPrototypeOf(wrapper)), wrapper, changes);
}
