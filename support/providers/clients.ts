import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { isObject } from "./checks.js";
import type { ProviderOptions } from "./wire.js";

type Fields = Record<string, unknown>;
type Client = (url: string, options: ProviderOptions) => Promise<(fields: Fields) => BaseChatModel>;

const COMMON = { apiKey: "test-key", maxRetries: 0 };

/** Each client is loaded when it is first needed, as loading them all takes seconds. */
export const CLIENTS = {
  async anthropic(url, { thinking }) {
    const { ChatAnthropic } = await import("@langchain/anthropic");
    const model = thinking
      ? { model: "claude-opus-5-5", thinking: { type: "adaptive" as const } }
      : { model: "claude-sonnet-4-6" };
    return (fields) => new ChatAnthropic({ ...COMMON, ...model, maxTokens: 4096, anthropicApiUrl: url, ...fields });
  },

  openai: (url, { thinking }) =>
    openaiClient(url, thinking ? { model: "gpt-5", reasoning: { effort: "medium" } } : { model: "gpt-4o" }),

  "openai-responses": (url, { thinking }) =>
    openaiClient(url, {
      model: "gpt-5",
      useResponsesApi: true,
      ...(thinking && { reasoning: { effort: "medium", summary: "auto" } }),
    }),

  async google(url, { thinking }) {
    const { ChatGoogle } = await import("@langchain/google");
    const model = thinking
      ? { model: "gemini-3-pro-preview", reasoningEffort: "high" as const }
      : { model: "gemini-2.5-flash" };
    return (fields) => new ChatGoogle({ ...COMMON, ...model, endpoint: url, ...fields });
  },

  async "google-genai"(url, { thinking }) {
    const { ChatGoogleGenerativeAI } = await import("@langchain/google-genai");
    const model = thinking
      ? { model: "gemini-3-pro-preview", thinkingConfig: { includeThoughts: true } }
      : { model: "gemini-2.5-flash" };
    return (fields) => new ChatGoogleGenerativeAI({ ...COMMON, ...model, baseUrl: url, ...fields });
  },

  async bedrock(url, { thinking }) {
    const { ChatBedrockConverse } = await import("@langchain/aws");
    const model = thinking
      ? { model: "us.anthropic.claude-opus-5-5", additionalModelRequestFields: { thinking: { type: "adaptive" } } }
      : { model: "us.anthropic.claude-sonnet-4-6" };
    return (fields) =>
      new ChatBedrockConverse({
        ...model,
        maxRetries: 0,
        region: "us-east-1",
        credentials: { accessKeyId: "test-key", secretAccessKey: "test-secret" },
        ...fields,
        clientOptions: {
          maxAttempts: 1,
          // The mode "auto", which the environment can ask for, looks the region up over the network.
          defaultsMode: "legacy",
          ...fieldsIn(fields.clientOptions),
          // The client overwrites `endpoint`, and puts https:// before `endpointHost`.
          endpointProvider: () => ({ url: new URL(url) }),
        },
      });
  },

  async ollama(url, { thinking }) {
    const { ChatOllama } = await import("@langchain/ollama");
    return (fields) => new ChatOllama({ model: "qwen3-vl", maxRetries: 0, think: thinking, baseUrl: url, ...fields });
  },

  async mistral(url, options) {
    const { ChatMistralAI } = await import("@langchain/mistralai");
    return (fields) => new ChatMistralAI({ ...COMMON, model: mistralModel(options), serverURL: url, ...fields });
  },

  "mistral-openai": (url, options) => openaiClient(url, { model: mistralModel(options) }),
} satisfies Record<string, Client>;

async function openaiClient(url: string, defaults: Fields): ReturnType<Client> {
  const { ChatOpenAI } = await import("@langchain/openai");
  return (fields) => {
    const configuration = { baseURL: `${url}/v1`, ...fieldsIn(fields.configuration) };
    return new ChatOpenAI({ ...COMMON, ...defaults, ...fields, configuration });
  };
}

/** Mistral's client has no setting for thinking: the model decides. */
function mistralModel({ thinking }: ProviderOptions): string {
  return thinking ? "magistral-medium-latest" : "mistral-medium-latest";
}

function fieldsIn(value: unknown): Fields {
  return isObject(value) ? value : {};
}
