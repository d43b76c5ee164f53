import { DeepError } from "@deep/core";
import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatOpenAI } from "@langchain/openai";
import { StrictChatOllama } from "./ollama.js";

const OLLAMA_URL = "http://localhost:11434";
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];
const DEFAULT_CONTEXT_TOKENS = 32_768;

interface Sampling {
  /** Default: the server's. */
  temperature?: number;
}

/** The models that `DEEP_MODEL` names, as provider:id. Any after the first, behind commas, are for failover. */
export function modelsFrom(env: NodeJS.ProcessEnv, sampling: Sampling = {}): BaseChatModel[] {
  const names = (env.DEEP_MODEL ?? "").split(",").map((name) => name.trim());
  return names.filter((name) => name !== "").map((name) => createModel(name, env, sampling));
}

function createModel(name: string, env: NodeJS.ProcessEnv, sampling: Sampling): BaseChatModel {
  const [, provider, model] = /^([^:]+):(.+)$/.exec(name) ?? [];
  const common = { model, ...sampling };
  const key = (variable: string): string =>
    env[variable] || refuse(`${name} needs a key. Run: export ${variable}=your-key`);
  switch (provider) {
    case "anthropic":
      return new ChatAnthropic({
        ...common,
        apiKey: key("ANTHROPIC_API_KEY"),
        anthropicApiUrl: env.ANTHROPIC_BASE_URL,
      });
    case "openai":
      return env.OPENAI_BASE_URL
        ? createCompatibleModel(common, env)
        : new ChatOpenAI({ ...common, apiKey: key("OPENAI_API_KEY") });
    case "ollama": {
      const { contextTokens = DEFAULT_CONTEXT_TOKENS, replyTokens = quarterOf(contextTokens) } = limitsFrom(env);
      // `/v1` is Ollama's copy of OpenAI's API, where the window cannot be set. Its own API is at the root.
      const baseUrl = env.OLLAMA_BASE_URL
        ? urlFrom(env, "OLLAMA_BASE_URL").href.replace(/(\/v1)?\/*$/, "")
        : OLLAMA_URL;
      return new StrictChatOllama({ ...common, baseUrl, numCtx: contextTokens, numPredict: replyTokens });
    }
    default:
      return refuse(`DEEP_MODEL has "${name}". Write it as anthropic:ID, openai:ID or ollama:ID.`);
  }
}

/** A model on another server that speaks OpenAI's API, such as llama.cpp's. */
function createCompatibleModel(common: Sampling & { model?: string }, env: NodeJS.ProcessEnv): BaseChatModel {
  const { contextTokens, replyTokens } = limitsFrom(env);
  // A hosted gateway has a bound of its own, which a guess of ours could only lower.
  const isOwnServer = LOOPBACK_HOSTS.includes(urlFrom(env, "OPENAI_BASE_URL").hostname) || contextTokens !== undefined;
  const model = new ChatOpenAI({
    ...common,
    // A server of your own seldom wants a key, but the client always does.
    apiKey: env.OPENAI_API_KEY || "none",
    configuration: { baseURL: env.OPENAI_BASE_URL },
    maxTokens: replyTokens ?? (isOwnServer ? quarterOf(contextTokens ?? DEFAULT_CONTEXT_TOKENS) : undefined),
  });
  if (contextTokens === undefined) return model;
  // The client looks its profile up among OpenAI's models, and has no option for another.
  return Object.defineProperty(model, "profile", { value: { ...model.profile, maxInputTokens: contextTokens } });
}

function limitsFrom(env: NodeJS.ProcessEnv): { contextTokens?: number; replyTokens?: number } {
  const contextTokens = tokensFrom(env, "DEEP_CONTEXT_TOKENS", 1024);
  const replyTokens = tokensFrom(env, "DEEP_REPLY_TOKENS", 1);
  if (contextTokens && replyTokens && replyTokens >= contextTokens)
    refuse(`DEEP_REPLY_TOKENS is ${replyTokens}, which fills the window. Set it below DEEP_CONTEXT_TOKENS.`);
  return { contextTokens, replyTokens };
}

function tokensFrom(env: NodeJS.ProcessEnv, variable: string, least: number): number | undefined {
  const text = env[variable];
  if (!text) return undefined;
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  return refuse(`${variable} is "${text}". Set it to a whole number of tokens, ${least} or more.`);
}

function urlFrom(env: NodeJS.ProcessEnv, variable: string): URL {
  const text = env[variable] ?? "";
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  return refuse(`${variable} is "${text}". Set it to a URL that starts with http:// or https://.`);
}

function quarterOf(tokens: number): number {
  return Math.floor(tokens / 4);
}

function refuse(message: string): never {
  throw new DeepError("invalid_options", message);
}
