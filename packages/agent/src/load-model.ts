import { type AgentOptions, type ChatModel, DeepError, errorMessage, unwrapModel } from "@deep/core";

/** What core takes, or a name such as "anthropic:claude-sonnet-4-6". */
export type ModelOption = AgentOptions["model"] | string;

/** Turns a name into a function that loads that model. LangChain infers a provider that is left out. Anything else is handed back. */
export function toModel(option: ModelOption): AgentOptions["model"] {
  if (typeof option !== "string") return option;
  if (/^[^\s:]\S*(?<!:)$/.test(option)) return () => loadModel(option);
  const example = '"anthropic:claude-sonnet-4-6"';
  throw new DeepError("invalid_options", `The model "${option}" must be named as provider:id, such as ${example}.`);
}

async function loadModel(name: string): Promise<ChatModel> {
  const { initChatModel } = await import("langchain/chat_models/universal").catch((cause: unknown) => {
    const fix = "Install `langchain` and the provider's package, or pass a model object.";
    throw new DeepError("invalid_options", `The model "${name}" is given by name. ${fix}`, { cause });
  });
  try {
    // The client itself, so that middleware can read its profile and tell its provider.
    return await unwrapModel(await initChatModel(name));
  } catch (cause) {
    throw new DeepError("invalid_options", `The model "${name}" did not load: ${errorMessage(cause)}`, { cause });
  }
}
