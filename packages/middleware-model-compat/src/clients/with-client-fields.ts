import type { ChatModel, ModelRequest } from "@deep/core";
import { RunnableBinding } from "@langchain/core/runnables";

/** What `initChatModel` returns. It makes its client only when it is called. */
interface LazyModel extends ChatModel {
  _getModelInstance(config?: unknown): Promise<ChatModel>;
  bindTools(...args: unknown[]): ChatModel;
}

/** The request with a stand-in for its client, which differs in the given fields. The user's own objects do not change. */
export function withClientFields(request: ModelRequest, fieldsFor: (client: ChatModel) => object): ModelRequest {
  const replace = (model: ChatModel): ChatModel => {
    if (RunnableBinding.isRunnableBinding(model)) return derive(model, { bound: replace(model.bound) });
    if (!isLazy(model)) return derive(model, fieldsFor(model));
    return derive(model, {
      _getModelInstance: async (config: unknown) => replace(await model._getModelInstance(config)),
      bindTools: (...args: unknown[]) => replace(model.bindTools(...args)),
    });
  };
  return { ...request, model: replace(request.model) };
}

export function derive<Base extends object>(base: Base, fields: object): Base {
  return Object.assign(Object.create(Object.getPrototypeOf(base)), base, fields);
}

function isLazy(model: ChatModel): model is LazyModel {
  return "_getModelInstance" in model;
}
