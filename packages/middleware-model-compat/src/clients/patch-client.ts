import type { ChatModel, ModelRequest } from "@deep/core";
import { RunnableBinding } from "@langchain/core/runnables";
import type { Target } from "../target.js";

/** What `initChatModel` returns. It makes a client anew for each call. */
interface LazyModel extends ChatModel {
  _getModelInstance(config?: unknown): Promise<ChatModel>;
  bindTools(...args: unknown[]): ChatModel;
}

/**
 * A rule's `request` that runs `patch` once on each client. It changes the client itself, because a copy would break a
 * subclass that has private fields or counts its calls.
 */
export function patchingClient(
  patch: (client: ChatModel) => void,
): (request: ModelRequest, target: Target) => ModelRequest {
  const patched = new WeakSet<ChatModel>();

  function reach(model: ChatModel): ChatModel {
    if (RunnableBinding.isRunnableBinding(model)) {
      const bound = reach(model.bound);
      return bound === model.bound ? model : derive(model, { bound });
    }
    if (isLazy(model)) {
      return derive(model, {
        _getModelInstance: async (config: unknown) => reach(await model._getModelInstance(config)),
        bindTools: (...args: unknown[]) => reach(model.bindTools(...args)),
      });
    }
    if (!patched.has(model) && "getLsParams" in model) patch(model);
    patched.add(model);
    return model;
  }

  return (request, { client }) => {
    reach(client);
    const model = reach(request.model);
    return model === request.model ? request : { ...request, model };
  };
}

/** Gives one object a method of its own, which nothing that lists or copies its fields sees. */
export function override(owner: object, name: string, method: (...args: never[]) => unknown): void {
  Reflect.defineProperty(owner, name, { value: method, configurable: true, writable: true });
}

function derive(wrapper: ChatModel, fields: object): ChatModel {
  return Object.assign(Object.create(Object.getPrototypeOf(wrapper)), wrapper, fields);
}

function isLazy(model: ChatModel): model is LazyModel {
  return "_getModelInstance" in model;
}
