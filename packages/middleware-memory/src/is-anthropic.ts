import type { ChatModel, Runtime } from "@deep/core";
import type { RunnableConfig } from "@langchain/core/runnables";

/** What a chat model, a `RunnableBinding` and the wrapper from `initChatModel` each show of themselves. */
interface Layer extends ChatModel {
  _llmType?(): string;
  bound?: Layer;
  config?: RunnableConfig;
  _getModelInstance?(config: RunnableConfig): Promise<Layer>;
}

/** Whether a call to `model` goes to Anthropic's own client. */
export async function isAnthropic(model: Layer, configurable: Runtime["configurable"]): Promise<boolean> {
  if (model.bound) return isAnthropic(model.bound, { ...model.config?.configurable, ...configurable });
  if (model._getModelInstance) return isAnthropic(await model._getModelInstance({ configurable }), configurable);
  return model._llmType?.() === "anthropic";
}
