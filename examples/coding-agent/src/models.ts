import { type ChatModel, DeepError } from "@deep/core";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";

const OLLAMA_URL = "http://localhost:11434/v1";

/** The models that `DEEP_MODEL` names, as provider:id. Any after the first, behind commas, are for failover. */
export function modelsFrom(env: NodeJS.ProcessEnv): ChatModel[] {
  const names = (env.DEEP_MODEL ?? "").split(",").map((name) => name.trim());
  return names.filter((name) => name !== "").map((name) => createModel(name, env));
}

function createModel(name: string, env: NodeJS.ProcessEnv): ChatModel {
  const [, provider, model] = /^([^:]+):(.+)$/.exec(name) ?? [];
  const key = (variable: string): string =>
    env[variable] || refuse(`${name} needs a key. Run: export ${variable}=your-key`);
  switch (provider) {
    case "anthropic":
      return new ChatAnthropic({ model, apiKey: key("ANTHROPIC_API_KEY"), anthropicApiUrl: env.ANTHROPIC_BASE_URL });
    case "openai": {
      // A server of your own seldom wants a key, but the client always does.
      const apiKey = env.OPENAI_BASE_URL ? env.OPENAI_API_KEY || "none" : key("OPENAI_API_KEY");
      return new ChatOpenAI({ model, apiKey, configuration: { baseURL: env.OPENAI_BASE_URL } });
    }
    case "ollama":
      return new ChatOpenAI({ model, apiKey: "none", configuration: { baseURL: env.OLLAMA_BASE_URL ?? OLLAMA_URL } });
    default:
      return refuse(`DEEP_MODEL has "${name}". Write it as anthropic:ID, openai:ID or ollama:ID.`);
  }
}

function refuse(message: string): never {
  throw new DeepError("invalid_options", message);
}
