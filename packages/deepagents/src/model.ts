import { type AgentOptions, type ChatModel, type Tool, unwrapModel } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { SystemMessage } from "@langchain/core/messages";
import { EMPTY_HARNESS_PROFILE, getHarnessProfile, type HarnessProfile } from "deepagents";
import { initChatModel } from "langchain/chat_models/universal";
import type { Options, Prompt } from "./options.js";

export const DEFAULT_MODEL = "anthropic:claude-sonnet-4-6";

/** The providers under which harness profiles are registered, by the class of the model. */
const PROVIDERS: Record<string, string> = {
  ChatAnthropic: "anthropic",
  ChatOpenAI: "openai",
  ChatGoogleGenerativeAI: "google",
};

export function toModel(model: ChatModel | string): AgentOptions["model"] {
  return typeof model === "string" ? async () => unwrapModel(await initChatModel(model)) : model;
}

/** What `registerHarnessProfile` has for this model, or else for its provider. */
export function profileOf(model: ChatModel | string): HarnessProfile {
  if (typeof model === "string") return getHarnessProfile(model) ?? EMPTY_HARNESS_PROFILE;
  const { _defaultConfig, model_name, modelName } = fieldsOf(model);
  // What `initChatModel` returns has these two.
  const { modelProvider = PROVIDERS[model.getName()], model: id = model_name ?? modelName } = fieldsOf(_defaultConfig);
  const provider = typeof modelProvider === "string" ? modelProvider : "";
  const exact = typeof id === "string" ? getHarnessProfile(id.includes(":") ? id : `${provider}:${id}`) : undefined;
  return exact ?? getHarnessProfile(provider) ?? EMPTY_HARNESS_PROFILE;
}

export function promptOf(given: Options["systemPrompt"] = {}, profile: HarnessProfile): Prompt {
  const parts = typeof given === "string" || SystemMessage.isInstance(given) ? { prefix: given } : given;
  const { prefix, base = profile.baseSystemPrompt, suffix } = parts;
  const all = [prefix, base, suffix, profile.systemPromptSuffix].filter((part): part is Prompt => Boolean(part));
  if (all.every((part) => typeof part === "string")) return all.join("\n\n");
  const blocks = all.flatMap((part, index) => [
    ...(index > 0 ? [{ type: "text", text: "\n\n" } as const] : []),
    ...(typeof part === "string" ? new SystemMessage(part) : part).contentBlocks,
  ]);
  return new SystemMessage({ contentBlocks: blocks });
}

/** Copies those that the profile describes anew, since other agents may have the same tools. */
export function withDescriptions(tools: readonly Tool[], { toolDescriptionOverrides }: HarnessProfile): Tool[] {
  const descriptions = new Map<unknown, string>(Object.entries(toolDescriptionOverrides));
  return tools.map((tool) => {
    const description = descriptions.get(tool.name);
    return description === undefined
      ? tool
      : Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { description });
  });
}
