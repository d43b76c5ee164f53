import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { ModelProfile } from "@langchain/core/language_models/profile";
import { fieldsOf } from "../fields-of.js";
import type { ChatModel, Runtime } from "../middleware/types.js";
import { unwrapModel } from "./unwrap-model.js";

export interface ModelDescription {
  /** The provider's client, without its wrappers. */
  client: ChatModel;
  /** What the client calls its own kind. Unset for a runnable that is no chat model. */
  type?: string;
  /** What it calls its provider. */
  provider?: string;
  /** The model's id. Unset if the client names none. */
  name?: string;
  /** For events, errors and keys: the provider and the model's id, with a colon between them. */
  label: string;
  profile: ModelProfile;
}

/** A client's names never change, and some take long to work out. */
const names = new WeakMap<ChatModel, Omit<ModelDescription, "client" | "profile">>();

/** What the client behind a model says of itself. */
export async function describeModel(
  model: ChatModel,
  { configurable }: Pick<Runtime, "configurable">,
): Promise<ModelDescription> {
  const client = await unwrapModel(model, configurable);
  const named = names.get(client) ?? namesOf(client);
  names.set(client, named);
  // `initChatModel` keeps a profile that the user gave it on its wrapper.
  return { client, ...named, profile: fieldsOf(fieldsOf(model)._profile ?? fieldsOf(client).profile) };
}

function namesOf(client: ChatModel): Omit<ModelDescription, "client" | "profile"> {
  if (!isChatClient(client)) return { label: client.getName?.() ?? "model" };
  const type = client._llmType();
  const { ls_provider: provider = type, ls_model_name: name } = client.getLsParams({});
  return { type, provider, name, label: name ? `${provider}:${name}` : provider };
}

function isChatClient(model: ChatModel): model is BaseChatModel {
  return "getLsParams" in model && "_llmType" in model;
}
